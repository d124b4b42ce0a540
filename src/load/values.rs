//! Values that can be written in more than one way. They have hand-written visitors because
//! serde's `untagged` would throw away ron's errors.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::value::{
    BorrowedStrDeserializer, MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer,
};
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// A string. Unless it has escapes it is a slice of the file, so its address gives its position.
#[derive(Clone, Debug)]
pub struct Str<'a>(pub Cow<'a, str>);

impl std::ops::Deref for Str<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A map in file order, with any repeated keys kept so that they can be reported.
pub struct Entries<'a, T>(pub Vec<(Str<'a>, T)>);

impl<T> Default for Entries<'_, T> {
    fn default() -> Self {
        Entries(Vec::new())
    }
}

/// A value, or a map from language to it.
pub enum Translated<'a, T> {
    One(T),
    Many(Entries<'a, T>),
}

pub struct OneOrMany<'a>(pub Vec<Str<'a>>);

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

visited!(['de: 'a, 'a] Str<'a>, deserialize_str, "a string in double quotes",
    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(Str(text.into()))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Str(text.to_owned().into()))
    }
);

visited!(['de: 'a, 'a, T: Deserialize<'de>] Entries<'a, T>, deserialize_map, "a map in braces",
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
);

visited!(['de: 'a, 'a, T: Deserialize<'de>] Translated<'a, T>, deserialize_any,
    "text in double quotes, a list of words, or a map from language to these",
    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<Self::Value, E> {
        T::deserialize(BorrowedStrDeserializer::new(text)).map(Translated::One)
    }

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

visited!(['de: 'a, 'a] OneOrMany<'a>, deserialize_any, "a name in double quotes, or a list of them",
    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(OneOrMany(vec![Str(text.into())]))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(OneOrMany(vec![Str(text.to_owned().into())]))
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
