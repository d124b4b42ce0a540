//! The values that a schema is made of. Those that can be written in more than one way have hand-written
//! visitors, because serde's `untagged` would throw away ron's errors.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use smol_str::SmolStr;

use super::tree::{Form, Node};
use crate::lang::words::nearest;
use crate::problem::Span;

/// A value, and where it is written.
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct Spanned<T> {
    pub value: T,
    #[serde(skip)]
    pub span: Span,
}

impl<T> std::ops::Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Most strings are ids, short enough to need no allocation.
pub type Str = Spanned<SmolStr>;

/// A map in file order, with any repeated keys kept so that they can be reported.
pub struct Entries<T>(pub Vec<(Str, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Entries(Vec::new())
    }
}

/// A value, or a map from language to it.
pub enum Translated<T> {
    One(T),
    Many(Entries<T>),
}

pub struct OneOrMany(pub Vec<Str>);

/// A verb's words, alone or with its grammar.
#[derive(Default)]
pub struct VerbEntry {
    pub words: Option<Translated<Vec<Str>>>,
    pub grammar: Option<Translated<Vec<Str>>>,
}

/// A field's name, or a string.
struct Key(SmolStr);

/// `false` is `None`, `true` is no conditions, and a list is those conditions.
pub struct Toggle<T>(pub Option<Vec<T>>);

impl<T> Default for Toggle<T> {
    fn default() -> Self {
        Toggle(None)
    }
}

/// Implements `Deserialize` through a visitor with the given methods.
macro_rules! visited {
    ([$($bounds:tt)*] $target:ty, $entry:ident, $expected:literal, $($methods:tt)+) => {
        impl<$($bounds)*> Deserialize<'de> for $target {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Reader<T>(PhantomData<T>);
                impl<$($bounds)*> Visitor<'de> for Reader<$target> {
                    type Value = $target;

                    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                        f.write_str($expected)
                    }

                    $($methods)+
                }
                deserializer.$entry(Reader::<$target>(PhantomData))
            }
        }
    };
}

visited!(['de, T: Deserialize<'de>] Entries<T>, deserialize_map, "a map in braces",
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
);

visited!(['de, T: Deserialize<'de>] Translated<T>, deserialize_any,
    "text in double quotes, a list of words, or a map from language to these",
    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        T::deserialize(StrDeserializer::new(text)).map(Translated::One)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(list)).map(Translated::One)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let entries = Entries::deserialize(MapAccessDeserializer::new(map))?;
        if entries.0.is_empty() { Err(Error::invalid_length(0, &"at least one language")) } else { Ok(Translated::Many(entries)) }
    }
);

visited!(['de] OneOrMany, deserialize_any, "a name in double quotes, or a list of them",
    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(OneOrMany(vec![Spanned { value: text.into(), span: Span::default() }]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        let names = Vec::deserialize(SeqAccessDeserializer::new(list))?;
        if names.is_empty() { Err(Error::invalid_length(0, &"at least one name")) } else { Ok(OneOrMany(names)) }
    }
);

visited!(['de, T: Deserialize<'de>] Toggle<T>, deserialize_any, "true, false, or a list of conditions",
    fn visit_bool<E: Error>(self, on: bool) -> Result<Self::Value, E> {
        Ok(Toggle(on.then(Vec::new)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(|conditions| Toggle(Some(conditions)))
    }
);

visited!(['de] Key, deserialize_any, "`words`, `grammar` or a language",
    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Key(text.into()))
    }
);

visited!(['de] VerbEntry, deserialize_any, "a list of words, or `(words: […], grammar: […])`",
    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        let words = Vec::deserialize(SeqAccessDeserializer::new(list))?;
        Ok(VerbEntry { words: Some(Translated::One(words)), grammar: None })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        const FIELDS: &[&str] = &["words", "grammar"];
        let (mut verb, mut languages) = (VerbEntry::default(), Vec::new());
        while let Some(Key(value)) = map.next_key()? {
            let has_fields = verb.words.is_some() || verb.grammar.is_some();
            match &*value {
                "words" if verb.words.is_none() && languages.is_empty() => verb.words = Some(map.next_value()?),
                "grammar" if verb.grammar.is_none() && languages.is_empty() => verb.grammar = Some(map.next_value()?),
                name if has_fields || nearest(name, FIELDS).is_some() => return Err(Error::unknown_field(name, FIELDS)),
                _ => languages.push((Spanned { value, span: Span::default() }, map.next_value()?)),
            }
        }
        Ok(VerbEntry { words: verb.words.or((!languages.is_empty()).then_some(Translated::Many(Entries(languages)))), ..verb })
    }
);

/// Takes its spans from the node that it was deserialised from.
pub trait Locate {
    fn locate(&mut self, _: Node) {}
}

impl<T: Locate> Locate for Spanned<T> {
    fn locate(&mut self, node: Node) {
        self.span = node.span();
        self.value.locate(node);
    }
}

impl<T: Locate> Locate for Box<T> {
    fn locate(&mut self, node: Node) {
        T::locate(self, node);
    }
}

impl<T: Locate> Locate for Option<T> {
    fn locate(&mut self, node: Node) {
        if let Some(value) = self {
            value.locate(node.children().next().filter(|_| node.head() == "Some").unwrap_or(node));
        }
    }
}

/// The values in a group; or the node itself, where one value stands for a list or has been respelt as one.
pub fn parts(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.children().chain((!matches!(node.element().form, Form::Group(_))).then_some(node))
}

impl<T: Locate> Locate for Vec<T> {
    fn locate(&mut self, node: Node) {
        self.iter_mut().zip(parts(node)).for_each(|(value, child)| value.locate(child));
    }
}

impl<T: Locate> Locate for Entries<T> {
    fn locate(&mut self, node: Node) {
        for ((key, value), child) in self.0.iter_mut().zip(node.children()) {
            key.span = child.key_span();
            value.locate(child);
        }
    }
}

impl<T: Locate> Locate for Translated<T> {
    fn locate(&mut self, node: Node) {
        match self {
            Translated::One(value) => value.locate(node),
            Translated::Many(entries) => entries.locate(node),
        }
    }
}

impl Locate for OneOrMany {
    fn locate(&mut self, node: Node) {
        self.0.locate(node);
    }
}

impl<T: Locate> Locate for Toggle<T> {
    fn locate(&mut self, node: Node) {
        self.0.locate(node);
    }
}

impl Locate for VerbEntry {
    fn locate(&mut self, node: Node) {
        self.words.locate(node.field("words").unwrap_or(node));
        self.grammar.locate(node.field("grammar").unwrap_or(node));
    }
}
