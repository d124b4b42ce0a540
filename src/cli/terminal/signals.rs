//! Leaves the terminal as it was found when a signal ends the game.

use std::sync::{Arc, Mutex};

use super::screen::Capabilities;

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
pub fn restore_terminal_on_signal(on_interrupt: OnInterrupt, capabilities: Capabilities) {
    use std::io::{Write, stdin, stdout};
    use std::sync::atomic::{AtomicBool, Ordering};

    use nix::sys::termios::{SetArg, tcgetattr, tcsetattr};
    use nix::unistd::{getpgrp, getsid, tcgetpgrp};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::flag;

    let endings =
        if capabilities.can_edit_lines() { &[SIGHUP, SIGINT, SIGQUIT, SIGTERM][..] } else { &[SIGINT] };
    let is_in_background = || tcgetpgrp(stdin()).is_ok_and(|group| group != getpgrp());
    // A background process is suspended if it changes the terminal, so there signals keep their default action.
    let is_away = Arc::new(AtomicBool::new(is_in_background()));
    for &signal in endings {
        let _ = flag::register_conditional_default(signal, Arc::clone(&is_away));
    }
    // With no shell to resume it, as under `ssh -t`, Ctrl-Z must go on doing nothing.
    if getsid(None) != Ok(getpgrp()) {
        let _ = flag::register(SIGTSTP, Arc::clone(&is_away))
            .and_then(|_| flag::register_conditional_default(SIGTSTP, Arc::clone(&is_away)));
    }
    let (Ok(settings), Ok(mut signals)) =
        (tcgetattr(stdin()), signal_hook::iterator::Signals::new(endings.iter().chain(&[SIGCONT])))
    else {
        return;
    };
    spawn_with_signals_blocked(move || {
        let is_heard =
            || on_interrupt.0.lock().ok().and_then(|mut slot| slot.take()).is_some_and(|tell| tell());
        for signal in signals.forever() {
            if signal == SIGCONT {
                is_away.store(is_in_background(), Ordering::SeqCst);
            } else if signal != SIGINT || !is_heard() {
                let was_editing = tcgetattr(stdin()).is_ok_and(|now| now.local_flags != settings.local_flags);
                let _ = tcsetattr(stdin(), SetArg::TCSANOW, &settings);
                // The escape code turns bracketed paste off.
                let _ = writeln!(stdout(), "{}", if was_editing { "\x1b[?2004l" } else { "" });
                std::process::exit(if signal == SIGINT { 0 } else { 128 + signal });
            }
        }
    });
}

/// Other platforms' consoles reset themselves.
#[cfg(not(unix))]
pub fn restore_terminal_on_signal(_: OnInterrupt, _: Capabilities) {}

/// Starts a thread that leaves signals to the main one, which must hear of an ending before it touches the terminal.
pub fn spawn_with_signals_blocked(work: impl FnOnce() + Send + 'static) {
    // The thread inherits the mask. If it set the mask itself, a signal could arrive first.
    #[cfg(unix)]
    let mask = nix::sys::signal::SigSet::all().thread_swap_mask(nix::sys::signal::SigmaskHow::SIG_BLOCK);
    std::thread::spawn(work);
    #[cfg(unix)]
    let _ = mask.and_then(|mask| mask.thread_set_mask());
}
