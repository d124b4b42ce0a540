//! Leaves the terminal as it was found when a signal ends the game.

use std::sync::Mutex;

type Listener = Box<dyn FnOnce() -> bool + Send>;

static ON_INTERRUPT: Mutex<Option<Listener>> = Mutex::new(None);

/// Has the next Ctrl-C call this, which returns whether the game will now end itself.
pub fn on_interrupt(listener: impl FnOnce() -> bool + Send + 'static) {
    if let Ok(mut slot) = ON_INTERRUPT.lock() {
        *slot = Some(Box::new(listener));
    }
}

/// The line editor turns echo off while it waits, and a signal would leave it so.
#[cfg(unix)]
pub fn restore_terminal_on_signal() {
    use std::io::{Write, stdin, stdout};

    use nix::sys::termios::{SetArg, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let (Ok(settings), Ok(mut signals)) =
        (tcgetattr(stdin()), signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM]))
    else {
        return;
    };
    std::thread::spawn(move || {
        let is_heard =
            || ON_INTERRUPT.lock().ok().and_then(|mut slot| slot.take()).is_some_and(|tell| tell());
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGINT || !is_heard()) {
            let was_editing = tcgetattr(stdin()).is_ok_and(|now| now.local_flags != settings.local_flags);
            let _ = tcsetattr(stdin(), SetArg::TCSANOW, &settings);
            // The escape code turns bracketed paste off.
            let _ = writeln!(stdout(), "{}", if was_editing { "\x1b[?2004l" } else { "" });
            std::process::exit(if signal == SIGINT { 0 } else { 128 + signal });
        }
    });
}

/// Other platforms' consoles reset themselves.
#[cfg(not(unix))]
pub fn restore_terminal_on_signal() {}
