//! What every command needs: the language, the screen and the shared options.

use crate::Budget;
use crate::base::lang::{Lang, say};
use crate::cli::args::Shared;
use crate::cli::terminal::progress::{Interruption, Progress};
use crate::cli::terminal::screen::{Screen, WhenUnread};
use crate::cli::terminal::signals::OnInterrupt;

pub struct Context {
    pub lang: Lang,
    pub screen: Screen,
    pub options: Shared,
    pub on_interrupt: OnInterrupt,
}

impl Context {
    pub fn new(options: Shared, when_unread: WhenUnread) -> Context {
        let lang = options.lang.or_else(locale_lang).unwrap_or_default();
        let screen = Screen::new(options.plain, when_unread);
        Context { lang, screen, options, on_interrupt: OnInterrupt::default() }
    }

    /// The budget that the shared options ask for. It shows a progress line, so drop it before printing the answer.
    pub fn budget(&self) -> Budget<'static> {
        let (lang, (time, memory)) = (self.lang, self.options.search_limits());
        let (mut progress, interruption) = (Progress::new(self.screen.capabilities), Interruption::catch());
        let keep_going = move |positions| {
            progress.show(|elapsed| say!(lang, Searching, n = positions, seconds = elapsed.as_secs()));
            progress.started.elapsed() < time && !interruption.is_requested()
        };
        // With a win in hand, a fraction of the time goes on looking for a shorter one.
        let optimality = (time.as_secs_f64() * 100_000.0) as u64;
        Budget::new(keep_going).with_optimality(optimality).with_memory(memory)
    }
}

/// The first of the user's languages that we speak. The C locale asks for no translation.
fn locale_lang() -> Option<Lang> {
    let mut locales = sys_locale::get_locales().take_while(|locale| !matches!(&**locale, "C" | "POSIX"));
    locales.find_map(|locale| Lang::from_tag(&locale))
}
