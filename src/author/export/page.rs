//! Fills in `web/page/page.html`.

use std::collections::BTreeMap;
use std::io::{self, BufWriter};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use super::assets::{MENU, MODULES, NOTICES, PLAYER, STYLE, TEMPLATE, WORKER, catalogues};
use super::{Export, looks};
use crate::{Bundle, Lang, MoveLog};

impl Export<'_> {
    /// The first of the `languages` is the default.
    pub(super) fn render(&self, bundle: &Bundle, ifid: &str, languages: &[Lang]) -> io::Result<String> {
        let lang = languages[0];
        let strings = languages.iter().map(|&lang| Ok((lang.tag(), strings(lang)?)));
        let strings = strings.collect::<io::Result<BTreeMap<_, _>>>()?;
        let data = json!({
            "ifid": ifid,
            "slug": self.slug,
            "languages": languages.iter().map(|lang| lang.tag()).collect::<Vec<_>>(),
            "followsBrowser": self.forced_lang.is_none(),
            "strings": strings,
            "looks": looks::card(self.world, lang),
            "maxLogBytes": MoveLog::MAX_BYTES,
        });
        let mut packer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
        serde_json::to_writer(&mut packer, bundle)?;
        let slots = BTreeMap::from([
            ("lang", lang.tag().to_owned()),
            ("title", escaped(self.world.title(lang))),
            ("card", self.metadata(ifid, lang)),
            ("worker", WORKER.into()),
            ("style", STYLE.into()),
            ("theme", looks::style_sheet(self.world)),
            ("pictures", looks::picture_elements(self.world)),
            ("needs", escaped(&strings[lang.tag()]["NeedsScript"])),
            ("notices", escaped(NOTICES)),
            // No tag or comment can start inside a script without this character.
            ("data", data.to_string().replace('<', "\\u003c")),
            ("world", BASE64_STANDARD.encode(packer.into_inner()?.finish()?)),
            ("player", BASE64_STANDARD.encode(PLAYER)),
            ("script", without_imports(MODULES)),
        ]);
        // One pass, so that a slot's name in an author's text stays as it is.
        let template = TEMPLATE.replace("{{menu}}", MENU);
        let filled = template.split("{{").flat_map(|piece| match piece.split_once("}}") {
            Some((slot, rest)) => [slots[slot].as_str(), rest],
            None => ["", piece],
        });
        Ok(filled.collect())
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

fn strings(lang: Lang) -> io::Result<BTreeMap<String, String>> {
    let mut strings = BTreeMap::new();
    for text in catalogues(lang) {
        strings.append(&mut ron::from_str(text).map_err(io::Error::other)?);
    }
    Ok(strings)
}

fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(text).into_owned()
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
