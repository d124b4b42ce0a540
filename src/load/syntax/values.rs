//! The values that a schema is made of. The names that start with `$` ask the reader for what plain serde cannot give.

use std::fmt;
use std::ops::Range;

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, Visitor};
use smol_str::SmolStr;

use crate::base::lang::words::nearest;
use crate::base::problem::Span;

/// A value, and where it is written.
#[derive(Default, Deserialize)]
#[serde(rename = "$spanned")]
pub struct Spanned<T> {
    pub span: Span,
    pub value: T,
}

impl<T> std::ops::Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Most strings are ids, short enough to need no allocation.
pub type Str = Spanned<SmolStr>;

impl Str {
    /// These bytes of the string. Escapes hide where they are written, and then the span stays whole.
    pub fn part(&self, range: Range<usize>) -> Str {
        let exact =
            Span { offset: self.span.offset + range.start as u32, length: range.len() as u32, ..self.span };
        let span = if self.span.range().len() == self.len() { exact } else { self.span };
        Spanned { value: self[range].into(), span }
    }

    /// What stands before the first such mark, and after it.
    pub fn cut(&self, mark: char) -> Option<(Str, Str)> {
        let at = self.find(mark)?;
        Some((self.part(0..at), self.part(at + mark.len_utf8()..self.len())))
    }
}

/// A map in file order, with any repeated keys kept so that they can be reported.
#[derive(Deserialize)]
#[serde(transparent, bound = "T: Deserialize<'de>")]
pub struct Entries<T>(#[serde(with = "tuple_vec_map")] pub Vec<(Str, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Entries(Vec::new())
    }
}

/// A value, or a map from language to it.
#[derive(Deserialize)]
#[serde(
    rename = "$form",
    expecting = "text in double quotes, a list of words, or a map from language to these"
)]
pub enum Translated<T> {
    #[serde(rename = "string", alias = "list")]
    One(T),
    #[serde(rename = "map", deserialize_with = "some_languages")]
    Many(Entries<T>),
}

fn some_languages<'de, D: Deserializer<'de>, T: Deserialize<'de>>(map: D) -> Result<Entries<T>, D::Error> {
    let entries = Entries::deserialize(map)?;
    if entries.0.is_empty() { Err(Error::invalid_length(0, &"at least one language")) } else { Ok(entries) }
}

pub struct OneOrMany(pub Vec<Str>);

impl<'de> Deserialize<'de> for OneOrMany {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            rename = "$form",
            rename_all = "lowercase",
            expecting = "a name in double quotes, or a list of them"
        )]
        enum Written {
            String(Str),
            List(Vec<Str>),
        }
        match Written::deserialize(deserializer)? {
            Written::String(name) => Ok(OneOrMany(vec![name])),
            Written::List(names) if names.is_empty() => Err(Error::invalid_length(0, &"at least one name")),
            Written::List(names) => Ok(OneOrMany(names)),
        }
    }
}

/// Something that always holds, never does, or holds while some conditions do.
#[derive(Default, Deserialize)]
#[serde(rename = "$form", expecting = "true, false, or a list of conditions")]
pub enum Toggle<T> {
    #[default]
    #[serde(skip)]
    Unset,
    #[serde(rename = "word")]
    Fixed(bool),
    #[serde(rename = "list")]
    While(Vec<T>),
}

impl<T> Toggle<T> {
    /// `None` if it never holds.
    pub fn conditions(&self) -> Option<&[T]> {
        match self {
            Toggle::Unset | Toggle::Fixed(false) => None,
            Toggle::Fixed(true) => Some(&[]),
            Toggle::While(conditions) => Some(conditions),
        }
    }
}

/// A number, or the name of a counter.
#[derive(Deserialize)]
#[serde(rename = "$form", expecting = "a whole number, or a counter in double quotes")]
pub enum Number<T> {
    #[serde(rename = "word")]
    Literal(T),
    #[serde(rename = "string")]
    Named(Str),
}

/// A constant, or the record `T` of a counter that can change.
#[derive(Deserialize)]
#[serde(rename = "$form", expecting = "a whole number, or `(max: …)`")]
pub enum ConstantOr<T> {
    #[serde(rename = "word")]
    Constant(u32),
    #[serde(rename = "map")]
    Variable(T),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename = "$form", expecting = "a whole number, or the first and the last of a range, as in `(1, 6)`")]
pub enum NumberRange {
    #[serde(rename = "word")]
    One(u32),
    #[serde(rename = "list")]
    Between((u32, u32)),
}

/// A verb's words, alone or with its grammar.
#[derive(Default)]
pub struct VerbEntry {
    pub words: Option<Translated<Vec<Str>>>,
    pub grammar: Option<Translated<Vec<Str>>>,
}

impl<'de> Deserialize<'de> for VerbEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            rename = "$form",
            rename_all = "lowercase",
            expecting = "a list of words, or `(words: […], grammar: […])`"
        )]
        enum Written {
            List(Vec<Str>),
            Map(#[serde(deserialize_with = "fields_or_languages")] VerbEntry),
        }
        Ok(match Written::deserialize(deserializer)? {
            Written::List(words) => VerbEntry { words: Some(Translated::One(words)), grammar: None },
            Written::Map(verb) => verb,
        })
    }
}

fn fields_or_languages<'de, D: Deserializer<'de>>(map: D) -> Result<VerbEntry, D::Error> {
    map.deserialize_map(VerbVisitor)
}

struct VerbVisitor;

impl<'de> Visitor<'de> for VerbVisitor {
    type Value = VerbEntry;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`words`, `grammar` or a language")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<VerbEntry, A::Error> {
        const FIELDS: &[&str] = &["words", "grammar"];
        let mut verb = VerbEntry::default();
        let mut languages = Vec::new();
        while let Some(key) = map.next_key::<Str>()? {
            let has_fields = verb.words.is_some() || verb.grammar.is_some();
            match key.as_str() {
                "words" if verb.words.is_none() && languages.is_empty() => {
                    verb.words = Some(map.next_value()?)
                }
                "grammar" if verb.grammar.is_none() && languages.is_empty() => {
                    verb.grammar = Some(map.next_value()?)
                }
                name if has_fields || nearest(name, FIELDS).is_some() => {
                    return Err(Error::unknown_field(name, FIELDS));
                }
                _ => languages.push((key, map.next_value()?)),
            }
        }
        if !languages.is_empty() {
            verb.words = Some(Translated::Many(Entries(languages)));
        }
        Ok(verb)
    }
}
