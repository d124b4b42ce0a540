//! Reads one string of a text: its lines, its emphasis, and the branches of `{if …}`.

use super::resolver::Resolver;
use crate::base::lang::say;
use crate::base::lang::words::{fold, is_unspaced, printable};
use crate::base::problem::{Code, Span};
use crate::load::syntax::{Spanned, Str};
use crate::world::{Branch, Emphasis, Insert, Test, Wording};

/// A wording that is being read.
#[derive(Default)]
struct Draft {
    words: String,
    inserts: Vec<(usize, Insert)>,
}

impl Draft {
    fn insert(&mut self, insert: Insert) {
        self.inserts.push((self.words.len(), insert));
    }

    fn take(&mut self) -> Wording {
        let Draft { words, inserts } = std::mem::take(self);
        Wording { words: words.into(), inserts: inserts.into() }
    }
}

/// An `{if …}` whose `{end}` is still to come.
struct OpenBranch {
    span: Span,
    /// `None` after a mistake.
    test: Option<Test>,
    /// What stands before it.
    outer: Draft,
    /// The first branch, once `{else}` has been met.
    then: Option<Wording>,
}

impl Resolver<'_> {
    /// Splits out what stands in braces, and the emphasis.
    pub fn wording(&mut self, written: &Str) -> Wording {
        let flowed = reflow(written);
        let marks: &[char] =
            if self.world.presentation.options.markup { &['{', '}', '*', '\\'] } else { &['{', '}'] };
        if !flowed.contains(marks) {
            return Wording { words: flowed.into(), ..Wording::default() };
        }
        let mut draft = Draft::default();
        let mut open = Vec::new();
        let mut branches = Vec::new();
        let (mut rest, mut unread) = (flowed.as_str(), written.span);
        let after_last_star = flowed.rsplit('*').next().map_or(0, str::len);
        while let Some(at) = rest.find(marks) {
            draft.words.push_str(&rest[..at]);
            let is_double = rest[at..].starts_with("**") && open.last() != Some(&Emphasis::Light);
            let (mark, after) = rest[at..].split_at(if is_double { 2 } else { 1 });
            let emphasis = if is_double { Emphasis::Strong } else { Emphasis::Light };
            let can_open = after.len() > after_last_star && !after.starts_with(char::is_whitespace);
            rest = after;
            match mark {
                "*" | "**" if open.pop_if(|last| *last == emphasis).is_some() => {
                    draft.insert(Insert::Emphasis(emphasis))
                }
                "*" | "**" if can_open && open.len() < 2 => {
                    open.push(emphasis);
                    draft.insert(Insert::Emphasis(emphasis));
                }
                "\\" if after.starts_with('*') => {
                    draft.words.push('*');
                    rest = &after[1..];
                }
                "{" if !after.starts_with('{') => {
                    let Some((name, tail)) = after.split_once('}') else {
                        self.fault(Code::BadValue, written.span, say!(self.lang, OpenBrace));
                        break;
                    };
                    let name = Spanned { value: name.into(), span: self.placeholder(name, &mut unread) };
                    if self.read_braces(&name, &mut draft, &mut branches).is_none() {
                        return Wording::default();
                    }
                    rest = tail;
                }
                "{" | "}" => {
                    draft.words.push_str(mark);
                    rest = after.strip_prefix(mark).unwrap_or(after);
                }
                _ => draft.words.push_str(mark),
            }
        }
        if let Some(branch) = branches.last() {
            self.fault(Code::BadValue, branch.span, say!(self.lang, OpenIf, word = "{end}"));
        }
        draft.words.push_str(rest);
        draft.take()
    }

    /// `None` if the branches nest too deeply to go on.
    fn read_braces(&mut self, name: &Str, draft: &mut Draft, branches: &mut Vec<OpenBranch>) -> Option<()> {
        if let Some((_, test)) = name.cut(' ').filter(|(word, _)| fold(word) == "if") {
            self.deeper(branches.len(), name.span)?;
            let test = self.test(&test).map(Test::Holds);
            branches.push(OpenBranch { span: name.span, test, outer: std::mem::take(draft), then: None });
            return Some(());
        }
        match (&*fold(name), branches.last_mut()) {
            ("else", Some(OpenBranch { then: then @ None, .. })) => *then = Some(draft.take()),
            ("end", Some(_)) => {
                let OpenBranch { test, outer, then, .. } = branches.pop()?;
                let (then, otherwise) = (then.unwrap_or_else(|| draft.take()), draft.take());
                *draft = outer;
                if let Some(test) = test {
                    draft.insert(Insert::Branch(Box::new(Branch { test, then, otherwise })));
                }
            }
            (word @ ("else" | "end"), _) if !self.is_counter(name) => {
                self.fault(
                    Code::BadValue,
                    name.span,
                    say!(self.lang, StrayBranchWord, word = format!("{{{word}}}")),
                );
            }
            _ => {
                if let Some(insert) = self.insert(name) {
                    draft.insert(insert);
                }
            }
        }
        Some(())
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
}

/// Joins the indented lines of a string that spans several. A blank line parts paragraphs, and a
/// line that is not indented, as after `\n`, stays a line.
pub fn reflow(written: &str) -> String {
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
