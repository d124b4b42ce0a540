//! Fills in `web/page/page.html`.

use std::collections::BTreeMap;
use std::io;

use serde_json::json;

use super::html::{escaped, fill, packed};
use super::{Export, looks};
use crate::{Bundle, Lang, MoveLog};

impl Export<'_> {
    /// The first of the `languages` is the default.
    pub(super) fn render(&self, bundle: &Bundle, ifid: &str, languages: &[Lang]) -> io::Result<String> {
        let (lang, parts) = (languages[0], self.parts);
        let strings: BTreeMap<_, _> =
            languages.iter().map(|lang| (lang.tag(), &parts.strings[lang.tag()])).collect();
        let data = json!({
            "ifid": ifid,
            "slug": self.slug,
            "languages": languages.iter().map(|lang| lang.tag()).collect::<Vec<_>>(),
            "followsBrowser": self.forced_lang.is_none(),
            "strings": strings,
            "looks": looks::card(self.world, lang),
            "maxLogBytes": MoveLog::MAX_BYTES,
        });
        let slots = BTreeMap::from([
            ("lang", lang.tag().to_owned()),
            ("title", escaped(self.world.title(lang))),
            ("card", self.metadata(ifid, lang)),
            ("worker", parts.worker.clone()),
            ("style", parts.style.clone()),
            ("theme", looks::style_sheet(self.world)),
            ("pictures", looks::picture_elements(self.world)),
            ("needs", escaped(&strings[lang.tag()]["NeedsScript"])),
            ("notices", escaped(&parts.notices)),
            // No tag or comment can start inside a script without this character.
            ("data", data.to_string().replace('<', "\\u003c")),
            ("world", packed(bundle)?),
            ("player", parts.player.clone()),
            ("script", parts.script.clone()),
        ]);
        Ok(fill(&parts.template, &slots))
    }

    fn metadata(&self, ifid: &str, lang: Lang) -> String {
        let generator = concat!("Mazewright ", env!("CARGO_PKG_VERSION"));
        let fields = [
            (r#"property="ifiction:ifid""#, Some(ifid)),
            (r#"property="og:title""#, Some(self.world.title(lang))),
            (r#"name="author""#, self.world.author(lang)),
            (r#"name="generator""#, Some(generator)),
        ];
        let tag = |(key, value): (&str, Option<&str>)| {
            Some(format!(r#"<meta {key} content="{}">"#, escaped(value?)))
        };
        fields.into_iter().filter_map(tag).collect::<Vec<_>>().join("\n")
    }
}
