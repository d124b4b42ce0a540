//! Fills in `web/page/page.html`.

use std::collections::BTreeMap;
use std::io::{self, BufWriter};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde_json::json;

use super::assets::{MENU, MODULES, NOTICES, PLAYER, STYLE, TEMPLATE, WORKER, catalogues};
use super::looks;
use crate::{Lang, MoveLog, World};

pub struct Page<'a> {
    pub world: &'a World,
    pub ifid: &'a str,
    pub slug: &'a str,
    /// The first is the default.
    pub languages: &'a [Lang],
    pub follows_browser: bool,
}

impl Page<'_> {
    pub fn render(&self, bundle: &impl Serialize) -> io::Result<String> {
        let lang = self.languages[0];
        let strings = self.languages.iter().map(|&lang| Ok((lang.tag(), strings(lang)?)));
        let strings = strings.collect::<io::Result<BTreeMap<_, _>>>()?;
        let data = json!({
            "ifid": self.ifid,
            "slug": self.slug,
            "languages": self.languages.iter().map(|lang| lang.tag()).collect::<Vec<_>>(),
            "followsBrowser": self.follows_browser,
            "strings": strings,
            "looks": looks::card(self.world, lang),
            "maxLogBytes": MoveLog::MAX_BYTES,
        });
        let mut packer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
        serde_json::to_writer(&mut packer, bundle)?;
        let slots = BTreeMap::from([
            ("lang", lang.tag().to_owned()),
            ("title", escaped(self.world.title(lang))),
            ("card", self.metadata(lang)),
            ("worker", compact(WORKER)),
            ("style", compact(STYLE)),
            ("theme", looks::style_sheet(self.world)),
            ("pictures", looks::picture_elements(self.world)),
            ("needs", escaped(&strings[lang.tag()]["NeedsScript"])),
            ("notices", escaped(NOTICES)),
            // No tag or comment can start inside a script without this character.
            ("data", data.to_string().replace('<', "\\u003c")),
            ("world", BASE64_STANDARD.encode(packer.into_inner()?.finish()?)),
            ("player", BASE64_STANDARD.encode(PLAYER)),
            ("script", compact(MODULES)),
        ]);
        // One pass, so that a slot's name in an author's text stays as it is.
        let template = compact(&TEMPLATE.replace("{{menu}}", MENU));
        let filled = template.split("{{").flat_map(|piece| match piece.split_once("}}") {
            Some((slot, rest)) => [slots[slot].as_str(), rest],
            None => ["", piece],
        });
        Ok(filled.collect())
    }

    fn metadata(&self, lang: Lang) -> String {
        let generator = concat!("Mazewright ", env!("CARGO_PKG_VERSION"));
        let fields = [
            (r#"property="ifiction:ifid""#, Some(self.ifid)),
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

/// Without indentation, imports and whole lines of comment.
fn compact(source: &str) -> String {
    let is_needed = |line: &&str| {
        let is_comment = ["//", "* @", "*/"].iter().any(|start| line.starts_with(start))
            || line.starts_with("/*") && line.find("*/").is_none_or(|end| end + 2 == line.len())
            || line.starts_with("* ") && !line.ends_with('{');
        !(line.is_empty() || is_comment || line.starts_with("import ") || line.starts_with("<!--"))
    };
    source.lines().map(str::trim).filter(is_needed).flat_map(|line| [line, "\n"]).collect()
}
