//! Languages, their message catalogues, and helpers for human words.

mod catalogue;
pub mod words;

use std::fmt;

pub use catalogue::Msg;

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
