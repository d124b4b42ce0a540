//! Languages, their message catalogues, and helpers for human words.

mod catalogue;
pub mod words;

use std::fmt::{self, Display, Write};

pub(crate) use self::catalogue::say;

include!(concat!(env!("OUT_DIR"), "/messages.rs"));

/// A language that the engine speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lang {
    /// English, `en`.
    #[default]
    English,
    /// Traditional Chinese, `zh-TW`.
    TraditionalChinese,
}

impl Lang {
    pub(crate) const ALL: [Lang; 2] = [Lang::English, Lang::TraditionalChinese];

    /// The tag that worlds and `--lang` use for this language.
    pub fn tag(self) -> &'static str {
        match self {
            Lang::English => "en",
            Lang::TraditionalChinese => "zh-TW",
        }
    }

    /// Reads a language tag or a locale name, such as `zh-TW` or `en_GB.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Lang> {
        let primary = tag.split(['-', '_', '.', '@']).next()?;
        Lang::ALL.into_iter().find(|lang| lang.tag()[..2].eq_ignore_ascii_case(primary))
    }
}

impl fmt::Display for Lang {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.tag())
    }
}

impl Msg {
    /// Joins `a, b and c`, where this message is the last joint.
    pub fn join(self, lang: Lang, parts: impl IntoIterator<Item = impl Display>) -> String {
        let mut parts = parts.into_iter().enumerate().peekable();
        let mut out = String::with_capacity(64);
        while let Some((index, part)) = parts.next() {
            if index > 0 {
                out.push_str(if parts.peek().is_some() { Msg::Comma } else { self }.text(lang));
            }
            let _ = write!(out, "{part}");
        }
        out
    }
}
