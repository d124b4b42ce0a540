//! How messages are filled in. `build.rs` makes `Msg`, `slots` and the tables from `locales/`.

use std::fmt::{Display, Write};

use super::{ENGLISH, Lang, Msg, TRADITIONAL_CHINESE};

/// `say!(lang, Key, name = value, …)` is the message `Key` in that language. It compiles only if the names are just
/// those that the message has.
macro_rules! say {
    ($lang:expr, $key:ident $(, $name:ident = $value:expr)* $(,)?) => {{
        let _ = $crate::base::lang::slots::$key { $($name: ()),* };
        $crate::base::lang::Msg::$key.fill($lang, &[$((stringify!($name), &$value)),*])
    }};
}
pub(crate) use say;

/// `split_once` for an ASCII mark. Its general search costs more to set up than these short texts take to scan.
fn cut(text: &str, mark: u8) -> Option<(&str, &str)> {
    text.bytes().position(|byte| byte == mark).map(|at| (&text[..at], &text[at + 1..]))
}

impl Msg {
    pub fn text(self, lang: Lang) -> &'static str {
        (if lang == Lang::TraditionalChinese { &TRADITIONAL_CHINESE } else { &ENGLISH })[self as usize]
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
                None if name.starts_with('^') => {
                    let words = value.to_string();
                    let mut chars = words.chars();
                    out.extend(chars.next().into_iter().flat_map(char::to_uppercase).chain(chars));
                }
                None => drop(write!(out, "{value}")),
            }
            rest = tail;
        }
        out + rest
    }
}
