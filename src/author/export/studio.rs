//! Fills in `web/studio/studio.html`. Only the script and the engines are built ahead, so that an edit to the docs, the
//! words, the style or the page needs no `web/build.js`.

use std::collections::BTreeMap;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::json;
use uuid::Uuid;

use super::assets::strings;
use super::html::{escaped, fill, packed};
use super::parts::PageParts;
use crate::Lang;

macro_rules! embedded {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../../", $folder, "/", $name)))),+]
    };
}

const TEMPLATE: &str = include_str!("../../../web/studio/studio.html");
const SCRIPT: &[u8] = include_bytes!("../../../web/studio.js.gz");
const ENGINES: &str = include_str!("../../../web/studio-engines.b85");
const NOTICES: &str =
    concat!(include_str!("../../../web/studio-packages.txt"), include_str!("../../../web/studio-crates.txt"));
const STYLES: &[(&str, &str)] = embedded!("web/studio/style":
    "base.css", "frame.css", "editor.css", "findings.css", "panes.css", "dialogs.css"
);
const GUIDE: &[(&str, &str)] = embedded!("docs":
    "studio.md", "tutorial.md", "worlds.md", "rules.md", "people.md", "story.md", "looks.md", "recipes.md",
    "checking.md", "playing.md", "sharing.md"
);
/// The whole files to which the tutorial links.
const STEPS: &[(&str, &str)] = embedded!("docs":
    "tutorial/1-rooms.ron", "tutorial/2-mirror.ron", "tutorial/3-door.ron", "tutorial/4-rule.ron",
    "tutorial/5-dead-end.ron", "tutorial/6-fix.ron"
);

/// A world's files, from which the studio makes a project.
#[derive(Serialize)]
pub struct Seed {
    pub name: String,
    pub title: String,
    /// By path from the project's folder.
    pub files: BTreeMap<String, Contents>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Contents {
    Text(String),
    Bytes { base64: String },
}

impl Contents {
    pub fn bytes(bytes: &[u8]) -> Contents {
        Contents::Bytes { base64: BASE64_STANDARD.encode(bytes) }
    }
}

/// The studio, and what it has to offer.
pub struct StudioPage {
    /// What it opens on, if not the template.
    pub world: Option<Seed>,
    pub template: Seed,
    pub examples: Vec<Seed>,
    /// The language that it opens in, whatever the browser's is.
    pub forced_lang: Option<Lang>,
}

impl StudioPage {
    pub fn to_html(&self) -> io::Result<String> {
        // The player is among the engines.
        let parts = PageParts { player: String::new(), ..PageParts::built_in()? };
        let strings = strings(|lang| match lang {
            Lang::English => &[include_str!("../../../locales/en/studio/studio.ron")],
            Lang::TraditionalChinese => &[include_str!("../../../locales/zh-TW/studio/studio.ron")],
        })?;
        let tag = self.forced_lang.unwrap_or_default().tag();
        let pages = |files: &[(&str, &str)]| {
            files.iter().map(|(name, text)| json!({"name": name, "text": text})).collect::<Vec<_>>()
        };
        let data = json!({
            "key": Uuid::new_v5(&Uuid::NAMESPACE_OID, &serde_json::to_vec(&self.world)?).to_string(),
            "world": self.world,
            "template": self.template,
            "examples": self.examples,
            "language": self.forced_lang.map(Lang::tag),
            "strings": strings,
            "guide": pages(GUIDE),
            "steps": pages(STEPS),
            "notices": NOTICES,
            "parts": parts,
        });
        let slots = BTreeMap::from([
            ("lang", tag.to_owned()),
            ("needs", escaped(&strings[tag]["NeedsScript"])),
            ("style", STYLES.iter().map(|(_, text)| *text).collect()),
            ("data", packed(&data)?),
            ("engines", ENGINES.into()),
            ("script", BASE64_STANDARD.encode(SCRIPT)),
        ]);
        Ok(fill(TEMPLATE, &slots))
    }
}
