//! The files that every page is made of.

use std::collections::BTreeMap;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::parts::{PageParts, Strings};
use crate::Lang;

macro_rules! embedded {
    ($($path:literal),+) => { concat!($(include_str!(concat!("../../../", $path)), "\n"),+) };
}

const PLAYER: &[u8] = include_bytes!("../../../web/player.wasm.gz");
const NOTICES: &str = embedded!("web/notices.txt", "locales/NOTICE.txt");
const TEMPLATE: &str = embedded!("web/page/page.html");
const MENU: &str = embedded!("web/page/menu.html");
const WORKER: &str = embedded!("web/page/worker.js");
const STYLE: &str = embedded!(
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
const MODULES: &str = embedded!(
    "web/page/dom.js",
    "web/page/messages.js",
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
fn catalogues(lang: Lang) -> &'static [&'static str] {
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

pub fn strings(catalogues: fn(Lang) -> &'static [&'static str]) -> io::Result<Strings> {
    let mut strings = Strings::new();
    for lang in Lang::ALL {
        for text in catalogues(lang) {
            let mut messages: BTreeMap<_, _> = ron::from_str(text).map_err(io::Error::other)?;
            strings.entry(lang.tag().into()).or_default().append(&mut messages);
        }
    }
    Ok(strings)
}

impl PageParts {
    pub(crate) fn built_in() -> io::Result<PageParts> {
        Ok(PageParts {
            template: TEMPLATE.replace("{{menu}}", MENU),
            worker: WORKER.into(),
            style: STYLE.into(),
            script: without_imports(MODULES),
            notices: NOTICES.into(),
            player: BASE64_STANDARD.encode(PLAYER),
            strings: strings(catalogues)?,
        })
    }
}

/// Drops each `import` statement. The modules are formatted, so one starts a line and runs to the next `;`.
fn without_imports(modules: &str) -> String {
    let text = format!("\n{modules}");
    let mut pieces = text.split("\nimport ");
    let start = pieces.next();
    start.into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once(';')?.1))).collect()
}

#[cfg(test)]
mod tests {
    use super::without_imports;

    #[test]
    fn imports_are_dropped_and_nothing_else_is() {
        let kept = "\nconst area = a\n  * b;\nconst text = `\n  // two\n\n`;\n";
        let source = format!("import {{ a }} from \"./a.js\";\nimport {{\n  b,\n}} from \"./b.js\";{kept}");
        assert_eq!(without_imports(&source), kept);
    }
}
