//! What every command needs: the language, the screen and the shared options.

use mazewright::Lang;

use crate::args::Shared;
use crate::screen::{Screen, WhenUnread};
use crate::signals::OnInterrupt;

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

fn locale_lang() -> Option<Lang> {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale =
        ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable).or_else(sys_locale::get_locale)?;
    Lang::from_tag(&locale)
}
