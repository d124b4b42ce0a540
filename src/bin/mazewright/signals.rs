//! Leaves the terminal as it was found when a signal ends the game.

use std::sync::{Arc, Mutex};

type Listener = Box<dyn FnOnce() -> bool + Send>;

/// Whoever wants to hear of the next Ctrl-C. Clones share one listener.
#[derive(Clone, Default)]
pub struct OnInterrupt(Arc<Mutex<Option<Listener>>>);

impl OnInterrupt {
    /// The listener returns whether the game will now end itself.
    pub fn set(&self, listener: impl FnOnce() -> bool + Send + 'static) {
        if let Ok(mut slot) = self.0.lock() {
            *slot = Some(Box::new(listener));
        }
    }
}

/// The line editor turns echo off while it waits, and a signal would leave it so.
#[cfg(unix)]
pub fn restore_terminal_on_signal(on_interrupt: OnInterrupt) {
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
            || on_interrupt.0.lock().ok().and_then(|mut slot| slot.take()).is_some_and(|tell| tell());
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
pub fn restore_terminal_on_signal(_: OnInterrupt) {}
