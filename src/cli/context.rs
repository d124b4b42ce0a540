//! What every command needs: the language, the screen and the shared options.

use crate::Lang;

use crate::cli::args::Shared;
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
        Context {
            lang,
            screen: Screen::new(options.plain, when_unread),
            options,
            on_interrupt: OnInterrupt::default(),
        }
    }
}

/// The first of the user's languages that we speak. The C locale asks for no translation.
fn locale_lang() -> Option<Lang> {
    let mut locales = sys_locale::get_locales().take_while(|locale| !matches!(&**locale, "C" | "POSIX"));
    locales.find_map(|locale| Lang::from_tag(&locale))
}
