//! What a page holds of the world's files.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use crate::load::decode;
use crate::{Header, Lang};

/// What `web/binding` opens. It holds no path of the author's machine.
#[derive(Serialize)]
pub struct Bundle {
    main: String,
    files: BTreeMap<String, String>,
    /// How each save starts.
    header: String,
}

impl Bundle {
    pub fn new(files: &[(String, Vec<u8>)], header: &Header, lang: Lang) -> Bundle {
        let folder = files.first().and_then(|(main, _)| Path::new(main).parent()).unwrap_or(Path::new(""));
        let name = |path: &str| {
            Path::new(path)
                .strip_prefix(folder)
                .map_or(path.into(), |name| name.to_string_lossy().into_owned())
        };
        let main = files.first().map(|(main, _)| name(main)).unwrap_or_default();
        let texts = files.iter().filter_map(|(path, bytes)| {
            // Only a walkthrough can fail here, and the game plays without it.
            let text = decode(&name(path), bytes, lang, &mut Vec::new()).ok()?;
            let is_private = |line: &&str| Header::starts(text.as_bytes()) && line.starts_with("# world-");
            Some((name(path), text.split_inclusive('\n').filter(|line| !is_private(line)).collect()))
        });
        Bundle { files: texts.collect(), main, header: header.to_string() }
    }
}
