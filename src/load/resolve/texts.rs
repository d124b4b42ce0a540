//! Resolves texts, word lists and descriptions.

use super::conditions::Usage;
use super::resolver::Resolver;
use crate::lang::words::{is_unspaced, printable, quotable};
use crate::load::syntax::schema;
use crate::load::syntax::{Spanned, Str, Translated};
use crate::problem::{Code, Span};
use crate::say;
use crate::world::{Description, Localized, Text, Variant, Wording};

impl Resolver<'_> {
    pub fn localized<T, U>(
        &mut self,
        written: &Translated<T>,
        mut convert: impl FnMut(&mut Self, &T) -> U,
    ) -> Localized<U> {
        let entries = match written {
            Translated::One(value) => return Localized::Everywhere(convert(self, value)),
            Translated::Many(entries) => &entries.0,
        };
        let mut seen = rustc_hash::FxHashSet::default();
        let values = entries.iter().map(|(tag, value)| {
            let span = tag.span;
            if !seen.insert(tag.to_ascii_lowercase()) {
                self.fault(Code::Duplicate, span, say!(self.lang, RepeatedField, name = quotable(tag)));
            }
            (tag.as_str().into(), convert(self, value))
        });
        Localized::ByLanguage(values.collect())
    }

    pub fn text(&mut self, written: &schema::Text) -> Text {
        let mut first = None;
        let wordings = self.localized(written, |resolver, words| {
            first.get_or_insert(words.span);
            resolver.wording(words)
        });
        Text { wordings, span: first.unwrap_or_default() }
    }

    pub fn optional_text(&mut self, written: &Option<schema::Text>) -> Option<Text> {
        written.as_ref().map(|text| self.text(text))
    }

    pub fn words(&mut self, written: Option<&schema::Words>) -> Localized<Vec<String>> {
        written.map_or(Localized::Everywhere(Vec::new()), |words| {
            self.localized(words, |_, list| list.iter().map(|word| reflow(word)).collect())
        })
    }

    /// Splits the counters out of a text.
    fn wording(&mut self, written: &Str) -> Wording {
        let flowed = reflow(written);
        if !flowed.contains(['{', '}']) {
            return Wording { words: flowed.into(), ..Wording::default() };
        }
        let (mut words, mut counters) = (String::new(), Vec::new());
        let (mut rest, mut unread) = (flowed.as_str(), written.span);
        while let Some(at) = rest.find(['{', '}']) {
            let (brace, after) = rest[at..].split_at(1);
            words.push_str(&rest[..at]);
            if brace == "}" || after.starts_with('{') {
                words.push_str(brace);
                rest = after.strip_prefix(brace).unwrap_or(after);
            } else if let Some((name, tail)) = after.split_once('}') {
                let name = Spanned { value: name.into(), span: self.placeholder(name, &mut unread) };
                counters.extend(self.counter(&name).map(|counter| (words.len(), counter)));
                rest = tail;
            } else {
                self.fault(Code::BadValue, written.span, say!(self.lang, OpenBrace));
                rest = "";
            }
        }
        Wording { words: (words + rest).into(), counters: counters.into() }
    }

    /// Where the next `{name}` stands in the source of a string, which has escapes and line breaks that its value
    /// has lost. `unread` is the rest of that source.
    fn placeholder(&self, name: &str, unread: &mut Span) -> Span {
        let (source, slot) =
            (&self.sources[unread.file as usize].text[unread.range()], format!("{{{name}}}"));
        let is_unescaped =
            |&at: &usize| source[..at].bytes().rev().take_while(|&byte| byte == b'{').count() % 2 == 0;
        let Some(at) = source.match_indices(&slot).map(|(at, _)| at).find(is_unescaped) else {
            return *unread;
        };
        let (found, read) = (unread.offset + at as u32 + 1, (at + slot.len()) as u32);
        (unread.offset, unread.length) = (unread.offset + read, unread.length - read);
        Span { offset: found, length: name.len() as u32, ..*unread }
    }

    /// What a thing is called before its description has been read.
    pub fn unnamed(id: &str, span: Span) -> Description {
        Description { name: Text::literal(id, span), text: None, variants: [].into(), also: [].into() }
    }

    pub fn description(
        &mut self,
        id: &Str,
        [name, text]: [&Option<schema::Text>; 2],
        variants: &[schema::Variant],
        also: &[schema::Also],
    ) -> Description {
        let span = id.span;
        let name = self.optional_text(name).unwrap_or_else(|| Text::literal(id, span));
        let text = self.optional_text(text);
        let variants = variants.iter().map(|variant| Variant {
            when: self.conditions(&variant.when, Usage::Elsewhere),
            name: self.optional_text(&variant.name),
            text: self.optional_text(&variant.text),
        });
        let variants = variants.collect();
        let also =
            also.iter().map(|also| (self.conditions(&also.when, Usage::Elsewhere), self.text(&also.text)));
        Description { name, text, variants, also: also.collect() }
    }
}

/// Joins the indented lines of a string that spans several. A blank line parts paragraphs, and a
/// line that is not indented, as after `\n`, stays a line.
fn reflow(written: &str) -> String {
    let clean = printable(written);
    let mut out = String::with_capacity(clean.len());
    let mut after_blank = false;
    for line in clean.split('\n') {
        let words = line.trim_matches(' ');
        if words.is_empty() {
            after_blank = true;
            continue;
        }
        let joint = if out.is_empty() {
            ""
        } else if after_blank {
            "\n\n"
        } else if !line.starts_with(' ') {
            "\n"
        } else if out.ends_with(is_unspaced) && words.starts_with(is_unspaced) {
            ""
        } else {
            " "
        };
        out.push_str(joint);
        out.push_str(words);
        after_blank = false;
    }
    out
}

#[cfg(test)]
mod tests {
    use super::reflow;

    #[test]
    fn indented_lines_join_and_blank_lines_part_paragraphs() {
        assert_eq!(reflow("\n  One\n  two.\n\n  Three\nfour\n  "), "One two.\n\nThree\nfour");
        assert_eq!(reflow("大廳，\n    很暗。"), "大廳，很暗。");
    }
}
