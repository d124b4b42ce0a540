//! Message templates, compiled from `locales/*/messages.ron`, and how they are filled in.

use std::fmt::{Display, Write};

use super::Lang;
use super::words::capitalised;

include!(concat!(env!("OUT_DIR"), "/messages.rs"));

/// `say!(lang, Key, name = value, …)` is the message `Key` in that language.
#[doc(hidden)]
#[macro_export]
macro_rules! __say {
    ($lang:expr, $key:ident $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::__Msg::$key.fill($lang, &[$((stringify!($name), &$value)),*])
    };
}

/// `split_once` for an ASCII mark. Its general search costs more to set up than these short texts take to scan.
fn cut(text: &str, mark: u8) -> Option<(&str, &str)> {
    text.bytes().position(|byte| byte == mark).map(|at| (&text[..at], &text[at + 1..]))
}

impl Msg {
    pub fn text(self, lang: Lang) -> &'static str {
        match lang {
            Lang::English => ENGLISH[self as usize],
            Lang::TraditionalChinese => TRADITIONAL_CHINESE[self as usize],
        }
    }

    /// `{x}` is a value, `{^x}` the same with a capital, and `{x|one|many}` a word that agrees with it.
    /// Braces around anything else stay as they are.
    pub fn fill(self, lang: Lang, values: &[(&str, &dyn Display)]) -> String {
        let mut rest = self.text(lang);
        let mut out = String::with_capacity(rest.len() + 64);
        while let Some((before, after)) = cut(rest, b'{') {
            out.push_str(before);
            let (slot, tail) = cut(after, b'}').unwrap_or((after, ""));
            let (name, forms) = cut(slot, b'|').unwrap_or((slot, ""));
            let bare_name = name.strip_prefix('^').unwrap_or(name);
            let Some((_, value)) = values.iter().find(|(key, _)| *key == bare_name) else {
                out.push('{');
                rest = after;
                continue;
            };
            match cut(forms, b'|') {
                Some((one, many)) => out.push_str(if value.to_string() == "1" { one } else { many }),
                None if name.starts_with('^') => out.push_str(&capitalised(&value.to_string())),
                None => drop(write!(out, "{value}")),
            }
            rest = tail;
        }
        out + rest
    }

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
