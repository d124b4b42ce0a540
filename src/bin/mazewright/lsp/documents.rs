//! The texts that the editor has open, and how it names files and counts columns.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use mazewright::unstable::tools::plainest;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub enum Encoding {
    #[serde(rename = "utf-8")]
    Utf8,
    #[default]
    #[serde(rename = "utf-16")]
    Utf16,
    #[serde(rename = "utf-32")]
    Utf32,
}

impl Encoding {
    fn width(self, c: char) -> usize {
        match self {
            Encoding::Utf8 => c.len_utf8(),
            Encoding::Utf16 => c.len_utf16(),
            Encoding::Utf32 => 1,
        }
    }

    /// From characters counted from 1, as the library has it, to units counted from 0.
    pub fn units(self, line: &str, column: usize) -> usize {
        line.chars().take(column.saturating_sub(1)).map(|c| self.width(c)).sum()
    }

    pub fn column(self, line: &str, units: usize) -> usize {
        let ends = line.chars().scan(0, |end, c| {
            *end += self.width(c);
            Some(*end)
        });
        ends.take_while(|&end| end <= units).count() + 1
    }
}

pub struct Document {
    /// As the editor spelt it.
    pub uri: String,
    pub text: String,
}

#[derive(Default)]
pub struct Documents {
    pub open: BTreeMap<PathBuf, Document>,
    pub encoding: Encoding,
}

impl Documents {
    pub fn uri(&self, path: &Path) -> String {
        self.open.get(path).map(|document| document.uri.clone()).unwrap_or_else(|| {
            let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
        })
    }
}

/// A text that is in no file yet goes by its URI.
pub fn path_of(uri: &str) -> PathBuf {
    let Some(rest) = uri.strip_prefix("file:") else { return uri.into() };
    let rest = rest.strip_prefix("//").map_or(rest, |rest| rest.trim_start_matches("localhost"));
    let path = percent_decode_str(rest).decode_utf8_lossy();
    plainest(if cfg!(windows) { path.trim_start_matches('/') } else { &path })
}
