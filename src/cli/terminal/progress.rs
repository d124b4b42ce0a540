//! A progress line for long work, and the Ctrl-C that stops the work.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts::SIGINT;

use super::screen::Capabilities;

/// One line on standard error that is rewritten in place. Where that cannot be done, a new line now and then.
pub struct Progress {
    pub started: Instant,
    next: Duration,
    rewrites: bool,
    is_showing: bool,
}

impl Progress {
    pub fn new(capabilities: Capabilities) -> Progress {
        let rewrites = io::stderr().is_terminal() && capabilities.obeys_escapes;
        Progress {
            started: Instant::now(),
            next: Duration::from_millis(if rewrites { 500 } else { 2000 }),
            rewrites,
            is_showing: false,
        }
    }

    pub fn show(&mut self, text: impl FnOnce(Duration) -> String) {
        let elapsed = self.started.elapsed();
        if elapsed < self.next {
            return;
        }
        self.next = elapsed + Duration::from_millis(if self.rewrites { 200 } else { 5000 });
        self.is_showing = self.rewrites;
        let (before, after) = if self.rewrites { ("\r", "\x1b[K") } else { ("", "\n") };
        let _ = write!(io::stderr(), "{before}{}{after}", text(elapsed));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_showing {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}

/// While this lives, Ctrl-C only asks the search to stop.
pub struct Interruption {
    is_requested: Arc<AtomicBool>,
    is_over: Arc<AtomicBool>,
}

impl Interruption {
    pub fn catch() -> Interruption {
        let interruption = Interruption { is_requested: Arc::default(), is_over: Arc::default() };
        // If these fail, Ctrl-C ends the program as usual.
        let _ = signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&interruption.is_over))
            .and_then(|_| signal_hook::flag::register(SIGINT, Arc::clone(&interruption.is_requested)));
        interruption
    }

    pub fn is_requested(&self) -> bool {
        self.is_requested.load(Ordering::Relaxed)
    }
}

impl Drop for Interruption {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
    }
}
