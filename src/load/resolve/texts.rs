//! Resolves texts, word lists and descriptions.

use super::conditions::Usage;
use super::resolver::Resolver;
use super::scope::Subjects;
use crate::base::lang::say;
use crate::base::lang::words::{fold, is_unspaced, printable};
use crate::base::problem::{Code, Span};
use crate::load::symbols::SymbolKind;
use crate::load::syntax::schema;
use crate::load::syntax::{Spanned, Str, Translated};
use crate::world::{Article, Description, Emphasis, Insert, Localized, Subject, Text, Variant, Wording};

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
            if !seen.insert(tag.to_ascii_lowercase()) {
                self.repeated(tag);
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

    pub fn texts(&mut self, written: &[schema::Text]) -> Vec<Text> {
        written.iter().map(|text| self.text(text)).collect()
    }

    pub fn optional_text(&mut self, written: &Option<schema::Text>) -> Option<Text> {
        written.as_ref().map(|text| self.text(text))
    }

    pub fn words(&mut self, written: &Option<schema::Words>) -> Localized<Vec<String>> {
        let Some(words) = written else { return Localized::default() };
        self.localized(words, |_, list| list.iter().map(|word| reflow(word)).collect())
    }

    /// Splits out the counters, names and emphasis.
    fn wording(&mut self, written: &Str) -> Wording {
        let flowed = reflow(written);
        let marks: &[char] =
            if self.world.presentation.options.markup { &['{', '}', '*', '\\'] } else { &['{', '}'] };
        if !flowed.contains(marks) {
            return Wording { words: flowed.into(), ..Wording::default() };
        }
        let mut words = String::new();
        let mut inserts = Vec::new();
        let mut open = Vec::new();
        let (mut rest, mut unread) = (flowed.as_str(), written.span);
        let after_last_star = flowed.rsplit('*').next().map_or(0, str::len);
        while let Some(at) = rest.find(marks) {
            words.push_str(&rest[..at]);
            let is_double = rest[at..].starts_with("**") && open.last() != Some(&Emphasis::Light);
            let (mark, after) = rest[at..].split_at(if is_double { 2 } else { 1 });
            let emphasis = if is_double { Emphasis::Strong } else { Emphasis::Light };
            let can_open = after.len() > after_last_star && !after.starts_with(char::is_whitespace);
            rest = after;
            match mark {
                "*" | "**" if open.pop_if(|last| *last == emphasis).is_some() => {
                    inserts.push((words.len(), Insert::Emphasis(emphasis)))
                }
                "*" | "**" if can_open && open.len() < 2 => {
                    open.push(emphasis);
                    inserts.push((words.len(), Insert::Emphasis(emphasis)));
                }
                "\\" if after.starts_with('*') => {
                    words.push('*');
                    rest = &after[1..];
                }
                "{" if !after.starts_with('{') => {
                    let Some((name, tail)) = after.split_once('}') else {
                        self.fault(Code::BadValue, written.span, say!(self.lang, OpenBrace));
                        break;
                    };
                    let name = Spanned { value: name.into(), span: self.placeholder(name, &mut unread) };
                    inserts.extend(self.insert(&name).map(|insert| (words.len(), insert)));
                    rest = tail;
                }
                "{" | "}" => {
                    words.push_str(mark);
                    rest = after.strip_prefix(mark).unwrap_or(after);
                }
                _ => words.push_str(mark),
            }
        }
        Wording { words: (words + rest).into(), inserts: inserts.into() }
    }

    /// A counter's value, or else a name such as `{the item}`.
    fn insert(&mut self, written: &Str) -> Option<Insert> {
        let folded = fold(written);
        let (article, noun) = match folded.split_once(' ') {
            Some(("the", noun)) => (Article::Definite, noun),
            Some(("a" | "an", noun)) => (Article::Indefinite, noun),
            _ => (Article::None, &*folded),
        };
        let is_name = ["item", "second", "each", "room"].contains(&noun);
        if !is_name || self.lookup(written, SymbolKind::Counter).is_some() {
            return self.counter(written).map(Insert::Counter);
        }
        let of = match (noun, self.scope.subjects, self.scope.each) {
            (_, Subjects::Name, _) => None,
            ("room", ..) => Some(Subject::Room),
            ("each", _, each) => each.map(Subject::This),
            ("item", Subjects::This(item), _) => Some(Subject::This(item)),
            ("item", Subjects::Command(1..), _) => Some(Subject::Item),
            ("second", Subjects::Command(2..), _) => Some(Subject::Second),
            _ => None,
        };
        match of {
            Some(Subject::Item) => self.scope.named_in_text = self.scope.named_in_text.max(1),
            Some(Subject::Second) => self.scope.named_in_text = 2,
            Some(Subject::This(_) | Subject::Room) => {}
            None => self.fault(Code::UnknownName, written.span, say!(self.lang, NothingToName, name = noun)),
        }
        Some(Insert::Name { of: of?, article, is_capital: written.starts_with(char::is_uppercase) })
    }

    /// A text in which `{item}` and `{second}` mean these.
    pub fn text_about(&mut self, subjects: Subjects, written: &Option<schema::Text>) -> Option<Text> {
        let outer = std::mem::replace(&mut self.scope.subjects, subjects);
        let text = self.optional_text(written);
        self.scope.subjects = outer;
        text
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

    pub fn description(
        &mut self,
        id: &Str,
        [name, text]: [&Option<schema::Text>; 2],
        picture: &Option<Box<schema::Picture>>,
        variants: &[schema::Variant],
        also: &[schema::Also],
    ) -> Description {
        let name = self.text_about(Subjects::Name, name).unwrap_or_else(|| Text::literal(id, id.span));
        let text = self.optional_text(text);
        let picture = self.optional_picture(picture);
        let variants = variants.iter().map(|variant| Variant {
            when: self.conditions(&variant.when, Usage::Elsewhere),
            name: self.text_about(Subjects::Name, &variant.name),
            text: self.optional_text(&variant.text),
            picture: self.optional_picture(&variant.picture),
        });
        let variants = variants.collect();
        let also =
            also.iter().map(|also| (self.conditions(&also.when, Usage::Elsewhere), self.text(&also.text)));
        Description { name, text, picture, variants, also: also.collect() }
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
