//! Finds every value that does not fit, though serde stops at the first. Each entry is read alone; what it objects
//! to is reported, respelt or dropped, and the entry is read again.

use std::ops::Range;

use ron::Error;
use rustc_hash::FxHashSet;

use super::lexer::Bracket;
use super::reader::Misfit;
use super::tree::{Form, Node, Tree};
use crate::base::lang::say;
use crate::base::lang::words::{nearest, quotable};
use crate::base::lang::{Lang, Msg};
use crate::base::problem::{Code, Problem, Source};
use crate::load::diagnostics::Diagnostics;
use crate::world::Direction;

/// Reads the file's type from the tree, along a path.
pub type FindMisfit = fn(&Tree, &[usize]) -> Option<Misfit>;

pub struct Recovery<'a, 't> {
    pub source: &'a Source,
    pub lang: Lang,
    pub tree: &'a mut Tree<'t>,
    pub diagnostics: &'a mut Diagnostics,
    pub misfit: FindMisfit,
}

struct Finding {
    /// Of the source.
    range: Range<u32>,
    message: String,
    help: Option<String>,
    /// What should stand in that range.
    fix: Option<String>,
}

impl Recovery<'_, '_> {
    pub fn run(&mut self) {
        let mut paths = Vec::new();
        for field in self.tree.node(0).children() {
            let is_list = matches!(field.element().form, Form::Group(Bracket::Square | Bracket::Curly));
            let before = paths.len();
            paths.extend(field.children().filter(|_| is_list).map(|entry| vec![field.id, entry.id]));
            paths.extend((paths.len() == before).then(|| vec![field.id]));
        }
        for path in paths.into_iter().chain([Vec::new()]) {
            let mut reported = FxHashSet::default();
            while !self.diagnostics.is_full() && self.mend_one(&path, &mut reported).is_some() {}
        }
    }

    /// `None` when there is no more to be done along this path.
    fn mend_one(&mut self, path: &[usize], reported: &mut FxHashSet<(usize, bool)>) -> Option<()> {
        let Misfit { error, node: id, is_in_key: in_key } = (self.misfit)(self.tree, path)?;
        let node = self.tree.node(id);
        if id == 0 && !path.is_empty() {
            return None;
        }
        let Finding { range, message, help, fix } = self.explain(&error, node, in_key);
        let is_incomplete = matches!(
            error,
            Error::MissingStructField { .. }
                | Error::ExpectedDifferentLength { .. }
                | Error::InvalidValueForType { .. }
        );
        let is_explained = is_incomplete && node.all_children().any(|child| child.element().is_dropped);
        let is_token = [&node.element().key, &node.element().head].contains(&&range);
        let is_new = reported.insert((id, in_key)) && !is_explained;
        if is_new {
            let problem = Problem::new(Code::Syntax, message).with_help(help);
            self.diagnostics.add(self.source, self.tree.span(range.clone()), problem, fix.as_deref());
        }
        // A fix that adds brackets cannot stand in the place of one token.
        match fix.filter(|fix| is_new && is_token && !fix.ends_with([')', ']'])) {
            Some(fix) => drop(self.tree.respelt.insert(range.start, fix)),
            None => self.tree.elements[id].is_dropped = true,
        }
        (id != 0).then_some(())
    }

    fn explain(&self, error: &Error, node: Node, in_key: bool) -> Finding {
        let (lang, element) = (self.lang, node.element());
        let value = if element.head.is_empty() {
            element.head.start..element.head.start + 1
        } else {
            element.head.clone()
        };
        let range = if in_key { element.key.clone() } else { value };
        let written = self.source.text.get(self.tree.span(range.clone()).range()).unwrap_or_default();
        let is_scalar = in_key || !matches!(element.form, Form::Group(_));
        let finding =
            |message, fix: Option<String>| Finding { range: range.clone(), message, help: None, fix };
        let message = match error {
            Error::NoSuchStructField { expected, found, .. } => {
                return self.choosing(
                    finding(say!(lang, UnknownField, name = quotable(found)), None),
                    found,
                    expected,
                );
            }
            Error::NoSuchEnumVariant { expected, .. } if element.form == Form::String => {
                let word = &self.source.text[node.span().range()];
                return match meant(word, expected) {
                    _ if expected.contains(&"Say") => {
                        finding(say!(lang, NeedsSay), Some(format!("Say({written})")))
                    }
                    Some(name) => finding(say!(lang, NeedlessQuotes), Some(name.into())),
                    None => self.choosing(
                        finding(say!(lang, UnknownWord, name = quotable(written)), None),
                        word,
                        expected,
                    ),
                };
            }
            Error::NoSuchEnumVariant { expected, found, .. } => {
                return self.choosing(
                    finding(say!(lang, UnknownWord, name = quotable(written)), None),
                    found,
                    expected,
                );
            }
            Error::MissingStructField { field, .. } => {
                let opener = element.head.end..element.head.end + 1;
                return Finding { range: opener, ..finding(say!(lang, MissingField, name = field), None) };
            }
            Error::InvalidEscape(_) if let Some(escape) = bad_escape(written) => {
                let start = range.start + (escape.start as u32);
                let (found, range) = (&written[escape.clone()], start..start + escape.len() as u32);
                let help = Some(say!(lang, BadEscapeHelp));
                return Finding {
                    range,
                    help,
                    ..finding(say!(lang, BadEscape, found = quotable(found)), Some(format!("\\{found}")))
                };
            }
            Error::ExpectedIdentifier if in_key => {
                return finding(say!(lang, NeedlessQuotes), Some(written.trim_matches('"').into()));
            }
            Error::ExpectedString => {
                return finding(say!(lang, NeedsQuotes), is_scalar.then(|| format!("{written:?}")));
            }
            Error::ExpectedArray => {
                return finding(say!(lang, NeedsList), is_scalar.then(|| format!("[{written}]")));
            }
            Error::ExpectedDifferentStructName { found, .. } => {
                say!(lang, UnknownWord, name = quotable(found))
            }
            Error::DuplicateStructField { field, .. } => say!(lang, RepeatedField, name = field),
            Error::ExpectedMapColon => say!(lang, NeedsKey),
            Error::ExpectedInteger => say!(lang, NeedsNumber),
            Error::IntegerOutOfBounds => say!(lang, NumberOutOfRange),
            Error::ExpectedBoolean => say!(lang, NeedsBoolean),
            Error::ExpectedMap => say!(lang, NeedsMap),
            Error::ExpectedStructLike => say!(lang, NeedsBrackets),
            Error::InvalidValueForType { expected, .. } | Error::ExpectedDifferentLength { expected, .. } => {
                say!(
                    lang,
                    WrongKindOfValue,
                    expected = expected.replace("a sequence", "a list in square brackets")
                )
            }
            Error::ExpectedComma | Error::ExpectedStructLikeEnd => say!(lang, SurplusValue),
            other => say!(lang, NotRon, reason = quotable(&other.to_string())),
        };
        finding(message, None)
    }

    fn choosing(&self, finding: Finding, found: &str, expected: &[&str]) -> Finding {
        let (lang, meant) = (self.lang, meant(found, expected));
        let help = match meant {
            Some(name) => say!(lang, DidYouMean, name = name),
            None => {
                let names = Msg::OrBetweenLetters.join(lang, expected.iter().map(|name| format!("`{name}`")));
                say!(lang, ExpectedOneOf, names = names)
            }
        };
        Finding { help: Some(help), fix: meant.map(String::from), ..finding }
    }
}

fn meant<'e>(found: &str, expected: &[&'e str]) -> Option<&'e str> {
    let direction = Direction::from_letters(&found.to_lowercase()).map(|direction| format!("{direction:?}"));
    expected.iter().find(|&&name| Some(name) == direction.as_deref()).or(nearest(found, expected)).copied()
}

/// The backslash, and the character after it, of the first escape that `ron` does not know.
fn bad_escape(literal: &str) -> Option<Range<usize>> {
    let mut chars = literal.char_indices();
    loop {
        let (start, _) = chars.find(|&(_, c)| c == '\\')?;
        let (at, letter) = chars.next()?;
        let longest =
            literal[at..].char_indices().skip(1).take(10).map(|(length, _)| &literal[start..at + length]);
        if !longest.into_iter().any(|escape| ron::from_str::<String>(&format!("\"{escape}\"")).is_ok()) {
            return Some(start..at + letter.len_utf8());
        }
    }
}
