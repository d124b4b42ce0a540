//! Fills in a template.

use std::collections::BTreeMap;
use std::io::{self, BufWriter};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

/// Replaces each `{{slot}}`. It makes one pass, so that a slot's name in an author's text stays as it is.
pub fn fill(template: &str, slots: &BTreeMap<&str, String>) -> String {
    let pieces = template.split("{{").flat_map(|piece| match piece.split_once("}}") {
        Some((slot, rest)) => [slots[slot].as_str(), rest],
        None => ["", piece],
    });
    pieces.collect()
}

pub fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(text).into_owned()
}

/// As JSON, gzipped, in base64.
pub fn packed(value: &impl Serialize) -> io::Result<String> {
    let mut packer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
    serde_json::to_writer(&mut packer, value)?;
    Ok(BASE64_STANDARD.encode(packer.into_inner()?.finish()?))
}
