//! An author's text and word lists, in one language or several.

use super::amount::Amount;
use super::condition::Condition;
use super::ids::{ItemCounterId, ItemId, PictureId};
use crate::base::lang::Lang;
use crate::base::problem::Span;

#[derive(Clone, Debug)]
pub enum Localized<T> {
    Everywhere(T),
    /// Values by language tag; never empty.
    ByLanguage(Box<[(Box<str>, T)]>),
}

impl<T: Default> Default for Localized<T> {
    fn default() -> Self {
        Localized::Everywhere(T::default())
    }
}

impl<T> Localized<T> {
    /// The value in that language, else in English, else the first one written.
    pub fn get(&self, lang: Lang) -> &T {
        match self {
            Localized::Everywhere(value) => value,
            Localized::ByLanguage(values) => {
                let exact = values.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(lang.tag()));
                let related = |lang| values.iter().find(|(tag, _)| Lang::from_tag(tag) == Some(lang));
                &exact.or_else(|| related(lang)).or_else(|| related(Lang::English)).unwrap_or(&values[0]).1
            }
        }
    }

    /// Whether a value is tagged with that language.
    pub fn has(&self, lang: Lang) -> bool {
        matches!(self, Localized::ByLanguage(values) if values.iter().any(|(tag, _)| Lang::from_tag(tag) == Some(lang)))
    }

    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> Localized<U> {
        match self {
            Localized::Everywhere(value) => Localized::Everywhere(convert(value)),
            Localized::ByLanguage(values) => Localized::ByLanguage(
                values.iter().map(|(tag, value)| (tag.clone(), convert(value))).collect(),
            ),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &T> {
        let (one, many) = match self {
            Localized::Everywhere(value) => (Some(value), &[][..]),
            Localized::ByLanguage(values) => (None, &values[..]),
        };
        one.into_iter().chain(many.iter().map(|(_, value)| value))
    }
}

/// Identifies one of the texts that a world's author wrote. [`World::locate_text`](crate::World::locate_text) finds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextId(pub(crate) Span);

#[derive(Clone, Debug, Default)]
pub struct Text {
    pub wordings: Localized<Wording>,
    pub span: Span,
}

/// Words, and the byte offsets in them at which other things go.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    pub words: Box<str>,
    pub inserts: Box<[(usize, Insert)]>,
}

impl Wording {
    /// Every word that it may show, whichever branches are taken.
    pub fn all_words(&self) -> String {
        let mut words = String::new();
        let mut copied = 0;
        for (offset, insert) in &self.inserts {
            if let Insert::Branch(branch) = insert {
                let (then, otherwise) = (branch.then.all_words(), branch.otherwise.all_words());
                words += &format!("{} {then} {otherwise} ", &self.words[copied..*offset]);
                copied = *offset;
            }
        }
        words + &self.words[copied..]
    }
}

#[derive(Clone, Debug)]
pub enum Insert {
    Number(Quantity),
    /// The time of day after this many steps.
    Time(Amount),
    Branch(Box<Branch>),
    Name {
        of: Subject,
        article: Article,
        is_capital: bool,
    },
    /// The start of an emphasis, or the end of one that is open.
    Emphasis(Emphasis),
    /// The whole text stands for this picture, where that cannot be shown.
    Picture(PictureId),
}

#[derive(Clone, Copy, Debug)]
pub enum Quantity {
    Amount(Amount),
    /// A counter of the command's first (0) or second (1) item.
    OfCommand(usize, ItemCounterId),
    /// The number in the command.
    Typed,
}

/// `{if …}…{else}…{end}`, or `{coins|coin|coins}`.
#[derive(Clone, Debug)]
pub struct Branch {
    pub test: Test,
    pub then: Wording,
    pub otherwise: Wording,
}

#[derive(Clone, Debug)]
pub enum Test {
    Holds(Condition),
    IsOne(Quantity),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The command's first item.
    Item,
    Second,
    This(ItemId),
    Room,
}

#[derive(Clone, Copy, Debug)]
pub enum Article {
    None,
    Definite,
    Indefinite,
}

/// How a part of a text is stressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Emphasis {
    /// `*like this*`, usually in italics.
    Light,
    /// `**like this**`, usually in bold.
    Strong,
}

impl Text {
    pub fn literal(words: &str, span: Span) -> Text {
        Text { wordings: Localized::Everywhere(Wording { words: words.into(), inserts: [].into() }), span }
    }

    /// The words alone, with nothing inserted.
    pub fn plain(&self, lang: Lang) -> &str {
        &self.wordings.get(lang).words
    }
}
