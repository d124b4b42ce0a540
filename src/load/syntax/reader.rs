//! A `serde::Deserializer` over the tree, so that every value is read from the node that knows its span. `ron` reads
//! the numbers and escapes, and its error codes name what is wrong.

use std::cell::Cell;

use ron::Error;
use serde::de::value::{SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Unexpected, Visitor};

use super::lexer::Bracket;
use super::tree::{Form, Node, Tree};

/// A struct of this name is given a value's span, and then the value.
const SPANNED: &str = "$spanned";
/// An enum of this name has a variant for each way in which its value can be written: `string`, `word`, `list` or
/// `map`. serde's `untagged` would lose the spans, and the errors from inside the value.
const BY_FORM: &str = "$form";

/// The fields of a struct, or the variants of an enum.
type Names = &'static [&'static str];
type Result<T, E = Error> = std::result::Result<T, E>;

/// Why reading stopped, and at which node.
pub struct ReadError {
    pub error: Error,
    pub node: usize,
    pub is_in_key: bool,
}

/// Reads the root. `path` leads down from it, and along the path the other children are left out.
pub fn read<T: DeserializeOwned>(tree: &Tree, path: &[usize]) -> Result<T, ReadError> {
    let blamed = Cell::new(None);
    let root = Reader { node: tree.node(0), path, is_key: false, is_loose: false, blamed: &blamed };
    T::deserialize(root).map_err(|error| {
        let (node, is_in_key) = blamed.get().unwrap_or_default();
        ReadError { error, node, is_in_key }
    })
}

#[derive(Clone, Copy)]
struct Reader<'t> {
    node: Node<'t>,
    path: &'t [usize],
    /// Whether this reads the node's key, and not its value.
    is_key: bool,
    /// As in RON where any value may stand: round brackets make a list or a map, and its keys need no quotes.
    is_loose: bool,
    /// The innermost node at which an error has been seen, and whether in its key.
    blamed: &'t Cell<Option<(usize, bool)>>,
}

impl<'t> Reader<'t> {
    fn token(self) -> &'t str {
        if self.is_key { self.node.key() } else { self.node.head() }
    }

    fn name(self) -> &'t str {
        self.token().strip_prefix("r#").filter(|name| !name.is_empty()).unwrap_or(self.token())
    }

    fn is_quoted(self) -> bool {
        self.token().trim_end_matches('#').ends_with(['"', '\''])
    }

    fn bracket(self) -> Option<Bracket> {
        match self.node.element().form {
            Form::Group(bracket) if !self.is_key => Some(bracket),
            _ => None,
        }
    }

    fn has_bracket(self, bracket: Bracket) -> bool {
        self.bracket() == Some(bracket) || self.is_loose && self.bracket() == Some(Bracket::Round)
    }

    /// The type's name may stand before them.
    fn expect_round_brackets(self, name: &'static str) -> Result<()> {
        match self.name() {
            _ if self.bracket() != Some(Bracket::Round) => Err(Error::ExpectedStructLike),
            written if written.is_empty() || written == name || self.is_loose => Ok(()),
            written => Err(Error::ExpectedDifferentStructName { expected: name, found: written.into() }),
        }
    }

    fn children(self) -> impl Iterator<Item = Reader<'t>> {
        let path = self.path.get(1..).unwrap_or_default();
        let nodes = self.node.children_or_only(self.path.first().copied());
        nodes.map(move |node| Reader { node, path, is_loose: false, ..self })
    }

    fn read<S: DeserializeSeed<'t>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self).map_err(|error| self.blame(error))
    }

    fn blame(self, error: Error) -> Error {
        self.blamed.set(self.blamed.get().or(Some((self.node.id, self.is_key))));
        error
    }

    fn scalar<T: DeserializeOwned>(self) -> Result<T> {
        ron::from_str(if self.bracket().is_some() { "()" } else { self.token() }).map_err(|error| error.code)
    }

    fn form(self) -> &'static str {
        let has_keys = self.node.children().next().map(|first| !first.key().is_empty());
        match (self.bracket(), has_keys) {
            (None, _) if self.is_quoted() => "string",
            (None, _) => "word",
            (Some(Bracket::Square), _) => "list",
            (Some(Bracket::Round), Some(false)) if self.token().is_empty() => "list",
            (Some(Bracket::Curly), _) | (Some(Bracket::Round), Some(true)) => "map",
            (Some(Bracket::Round), _) => "other",
        }
    }

    fn visit_values<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
        let mut values = ValueAccess(self.children());
        let value = visitor.visit_seq(&mut values)?;
        values.0.next().map_or(Ok(value), |surplus| Err(surplus.blame(Error::ExpectedStructLikeEnd)))
    }

    fn visit_entries<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
        let has_loose_keys = self.bracket() == Some(Bracket::Round);
        let mut entries = EntryAccess { rest: self.children(), current: None, has_loose_keys };
        // An error between a key and its value is the visitor's objection to that key.
        visitor.visit_map(&mut entries).map_err(|error| match entries.current {
            Some(entry) => Reader { is_key: true, ..entry }.blame(error),
            None => error,
        })
    }
}

macro_rules! scalars {
    ($($method:ident: $visit:ident),+) => {$(
        fn $method<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.scalar()?)
        }
    )+};
}

impl<'t> Deserializer<'t> for Reader<'t> {
    type Error = Error;

    scalars!(deserialize_bool: visit_bool, deserialize_u32: visit_u32, deserialize_i32: visit_i32, deserialize_i64: visit_i64);

    serde::forward_to_deserialize_any! {
        <V: Visitor<'t>> i8 i16 u8 u16 u64 f32 f64 char bytes byte_buf unit unit_struct newtype_struct tuple_struct ignored_any
    }

    /// No part of the schema asks for these.
    fn deserialize_any<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
        Err(de::Error::invalid_type(Unexpected::Other(self.form()), &visitor))
    }

    fn deserialize_str<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
        match self.token().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(plain) if !plain.contains('\\') => visitor.visit_str(plain),
            _ if self.is_key && self.is_loose && !self.is_quoted() => visitor.visit_str(self.name()),
            _ if self.token().starts_with('\'') => visitor.visit_char(self.scalar()?),
            _ if self.is_quoted() => visitor.visit_string(self.scalar()?),
            _ => Err(Error::ExpectedString),
        }
    }

    fn deserialize_string<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
        if self.is_quoted() && self.is_key {
            Err(Error::ExpectedIdentifier)
        } else {
            visitor.visit_str(self.name())
        }
    }

    fn deserialize_option<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
        match (self.token(), self.bracket()) {
            ("None", None) => visitor.visit_none(),
            ("Some", Some(Bracket::Round)) => {
                let mut inside = self.children();
                match (inside.next(), inside.next()) {
                    (Some(only), None) if only.node.key().is_empty() => {
                        visitor.visit_some(only).map_err(|error| only.blame(error))
                    }
                    // RON's `unwrap_variant_newtypes` lets a record share the brackets of `Some`.
                    _ => visitor.visit_some(Reader { is_loose: true, ..self }),
                }
            }
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
        if self.has_bracket(Bracket::Square) { self.visit_values(visitor) } else { Err(Error::ExpectedArray) }
    }

    fn deserialize_tuple<V: Visitor<'t>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.expect_round_brackets("")?;
        self.visit_values(visitor)
    }

    fn deserialize_map<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value> {
        if self.has_bracket(Bracket::Curly) { self.visit_entries(visitor) } else { Err(Error::ExpectedMap) }
    }

    fn deserialize_struct<V: Visitor<'t>>(
        self,
        name: &'static str,
        _: Names,
        visitor: V,
    ) -> Result<V::Value> {
        if name == SPANNED {
            return visitor.visit_seq(SpanThenValue { reader: self, has_given_span: false });
        }
        self.expect_round_brackets(name)?;
        self.visit_entries(visitor)
    }

    fn deserialize_enum<V: Visitor<'t>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value> {
        let is_by_form = name == BY_FORM;
        if is_by_form && !variants.contains(&self.form()) {
            return self.deserialize_any(visitor);
        }
        visitor.visit_enum(VariantReader { reader: self, is_by_form })
    }
}

struct ValueAccess<I>(I);

impl<'t, I: Iterator<Item = Reader<'t>>> de::SeqAccess<'t> for ValueAccess<I> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'t>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(value) = self.0.next() else { return Ok(None) };
        if !value.node.key().is_empty() {
            return Err(Reader { is_key: true, ..value }.blame(Error::ExpectedComma));
        }
        value.read(seed).map(Some)
    }
}

struct EntryAccess<'t, I> {
    rest: I,
    /// The entry whose key has been read, and whose value has not.
    current: Option<Reader<'t>>,
    has_loose_keys: bool,
}

impl<'t, I: Iterator<Item = Reader<'t>>> de::MapAccess<'t> for EntryAccess<'t, I> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'t>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.current = self.rest.next();
        let Some(entry) = self.current else { return Ok(None) };
        if entry.node.key().is_empty() {
            return Err(entry.blame(Error::ExpectedMapColon));
        }
        Reader { is_key: true, is_loose: self.has_loose_keys, ..entry }.read(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'t>>(&mut self, seed: S) -> Result<S::Value> {
        self.current.take().ok_or(Error::ExpectedMapColon)?.read(seed)
    }
}

struct SpanThenValue<'t> {
    reader: Reader<'t>,
    has_given_span: bool,
}

impl<'t> de::SeqAccess<'t> for SpanThenValue<'t> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'t>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Reader { node, is_key, .. } = self.reader;
        if std::mem::replace(&mut self.has_given_span, true) {
            return seed.deserialize(self.reader).map(Some);
        }
        let span = if is_key { node.key_span() } else { node.span() };
        seed.deserialize(SeqDeserializer::new([span.file, span.offset, span.length].into_iter())).map(Some)
    }
}

struct VariantReader<'t> {
    reader: Reader<'t>,
    is_by_form: bool,
}

impl<'t> de::EnumAccess<'t> for VariantReader<'t> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'t>>(self, seed: S) -> Result<(S::Value, Self)> {
        let name = if self.is_by_form { self.reader.form() } else { self.reader.name() };
        seed.deserialize(StrDeserializer::new(name)).map(|variant| (variant, self))
    }
}

impl<'t> de::VariantAccess<'t> for VariantReader<'t> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        if self.reader.bracket().is_none() { Ok(()) } else { Err(Error::ExpectedComma) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'t>>(self, seed: S) -> Result<S::Value> {
        if self.is_by_form {
            return seed.deserialize(Reader { is_loose: true, ..self.reader });
        }
        self.reader.bracket().ok_or(Error::ExpectedStructLike)?;
        let mut values = ValueAccess(self.reader.children());
        let value = de::SeqAccess::next_element_seed(&mut values, seed)?
            .ok_or_else(|| <Error as de::Error>::invalid_length(0, &"one value"))?;
        values.0.next().map_or(Ok(value), |surplus| Err(surplus.blame(Error::ExpectedStructLikeEnd)))
    }

    fn tuple_variant<V: Visitor<'t>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.reader.bracket().ok_or(Error::ExpectedStructLike)?;
        self.reader.visit_values(visitor)
    }

    fn struct_variant<V: Visitor<'t>>(self, _: Names, visitor: V) -> Result<V::Value> {
        self.reader.deserialize_any(visitor)
    }
}

#[cfg(test)]
mod tests;
