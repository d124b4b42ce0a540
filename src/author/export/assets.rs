//! The files that every page is made of.

use crate::Lang;

macro_rules! embedded {
    ($($path:literal),+) => { concat!($(include_str!(concat!("../../../", $path)), "\n"),+) };
}

pub const PLAYER: &[u8] = include_bytes!("../../../web/player.wasm.gz");
pub const NOTICES: &str = embedded!("web/notices.txt", "locales/NOTICE.txt");
pub const TEMPLATE: &str = embedded!("web/page/page.html");
pub const MENU: &str = embedded!("web/page/menu.html");
pub const WORKER: &str = embedded!("web/page/worker.js");
pub const STYLE: &str = embedded!(
    "web/page/base.css",
    "web/page/frame.css",
    "web/page/story.css",
    "web/page/controls.css",
    "web/page/maps.css",
    "web/page/dialogs.css",
    "web/page/menu.css",
    "web/page/wide.css",
    "web/page/looks.css"
);
/// Each module comes after those that it imports, so with the imports left out they are one module.
pub const MODULES: &str = embedded!(
    "web/page/dom.js",
    "web/page/card.js",
    "web/page/looks.js",
    "web/page/engine.js",
    "web/page/storage.js",
    "web/page/story.js",
    "web/page/prompt.js",
    "web/page/touch.js",
    "web/page/actions.js",
    "web/page/controls.js",
    "web/page/map.js",
    "web/page/settings.js",
    "web/page/database.js",
    "web/page/record.js",
    "web/page/inherit.js",
    "web/page/store.js",
    "web/page/download.js",
    "web/page/saves.js",
    "web/page/game.js",
    "web/page/menu.js",
    "web/page/main.js"
);

/// The page's own words.
pub fn catalogues(lang: Lang) -> &'static [&'static str] {
    macro_rules! catalogue {
        ($tag:literal) => {
            catalogue!($tag: "controls", "saves", "settings")
        };
        ($tag:literal: $($name:literal),+) => {
            &[$(include_str!(concat!("../../../locales/", $tag, "/page/", $name, ".ron"))),+]
        };
    }
    if lang == Lang::TraditionalChinese { catalogue!("zh-TW") } else { catalogue!("en") }
}
