//! Finds every value that does not fit, though serde stops at the first. Each entry is read alone; what it objects
//! to is reported, respelt or dropped, and the entry is read again.

use std::ops::Range;

use ron::Error;
use rustc_hash::FxHashSet;

use super::Document;
use super::lexer::Bracket;
use super::reader::ReadError;
use super::tree::{Form, Node, Tree};
use crate::base::lang::words::{nearest, quotable};
use crate::base::lang::{Lang, Msg, say};
use crate::base::problem::{Code, Problem};
use crate::world::Direction;

/// Reads the file's type from the tree, along a path.
type FindError = fn(&Tree, &[usize]) -> Option<ReadError>;
/// The nodes that have been reported, and whether for their keys.
type Reported = FxHashSet<(usize, bool)>;

#[derive(Default)]
struct Finding {
    /// Where in the source the mistake is.
    range: Range<u32>,
    message: String,
    help: Option<String>,
    /// What should stand in that range.
    fix: Option<String>,
}

impl Document<'_> {
    /// Reports every mistake, and takes it out of the tree.
    pub(super) fn recover(&mut self, find_error: FindError) {
        let mut paths = Vec::new();
        for field in self.tree.node(0).children() {
            let is_list = matches!(field.element().form, Form::Group(Bracket::Square | Bracket::Curly));
            let before = paths.len();
            paths.extend(field.children().filter(|_| is_list).map(|entry| vec![field.id, entry.id]));
            if paths.len() == before {
                paths.push(vec![field.id]);
            }
        }
        for path in paths.into_iter().chain([Vec::new()]) {
            let mut reported = FxHashSet::default();
            while !self.mistakes.is_full() && self.mend_one(find_error, &path, &mut reported).is_some() {}
        }
        for field in self.tree.node(0).all_children() {
            for entry in field.all_children().chain(field.element().is_dropped.then_some(field)) {
                let inside = (entry.id..entry.element().next as usize).map(|id| self.tree.node(id));
                let dropped = inside.filter(|node| node.element().is_dropped).map(Node::whole_span);
                let texts = dropped.map(|span| &self.source.text[span.range()]);
                self.mistakes.note_damage(entry.whole_span(), texts);
            }
        }
    }

    /// `None` when there is no more to be done along this path.
    fn mend_one(&mut self, find_error: FindError, path: &[usize], reported: &mut Reported) -> Option<()> {
        let ReadError { error, node: id, is_in_key: in_key } = find_error(&self.tree, path)?;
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
            self.mistakes.add(self.source, self.tree.span(range.clone()), problem, fix.as_deref());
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
        let value = element.head.start..element.head.end.max(element.head.start + 1);
        let range = if in_key { element.key.clone() } else { value };
        let written = self.source.text.get(self.tree.span(range.clone()).range()).unwrap_or_default();
        let is_scalar = in_key || !matches!(element.form, Form::Group(_));
        let is_string = element.form == Form::String;
        let unquoted = &self.source.text[node.span().range()];
        let mut finding = Finding { range: range.clone(), ..Finding::default() };
        finding.message = match error {
            Error::NoSuchStructField { expected, found, .. } => {
                finding.suggest(lang, found, expected);
                say!(lang, UnknownField, name = quotable(found))
            }
            Error::NoSuchEnumVariant { expected, .. } if is_string && expected.contains(&"Say") => {
                finding.fix = Some(format!("Say({written})"));
                say!(lang, NeedsSay)
            }
            Error::NoSuchEnumVariant { expected, .. }
                if is_string && let Some(name) = meant(unquoted, expected) =>
            {
                finding.fix = Some(name.into());
                say!(lang, NeedlessQuotes)
            }
            Error::NoSuchEnumVariant { expected, found, .. } => {
                finding.suggest(lang, if is_string { unquoted } else { found }, expected);
                say!(lang, UnknownWord, name = quotable(written))
            }
            Error::MissingStructField { field, .. } => {
                finding.range = element.head.end..element.head.end + 1;
                say!(lang, MissingField, name = field)
            }
            Error::InvalidEscape(_) if let Some(escape) = bad_escape(written) => {
                finding.range = range.start + escape.start as u32..range.start + escape.end as u32;
                finding.help = Some(say!(lang, BadEscapeHelp));
                finding.fix = Some(format!("\\{}", &written[escape.clone()]));
                say!(lang, BadEscape, found = quotable(&written[escape]))
            }
            Error::ExpectedIdentifier if in_key => {
                finding.fix = Some(written.trim_matches('"').into());
                say!(lang, NeedlessQuotes)
            }
            Error::ExpectedString => {
                finding.fix = is_scalar.then(|| format!("{written:?}"));
                say!(lang, NeedsQuotes)
            }
            Error::ExpectedArray => {
                finding.fix = is_scalar.then(|| format!("[{written}]"));
                say!(lang, NeedsList)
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
                let expected = expected.replace("a sequence", "a list in square brackets");
                say!(lang, WrongKindOfValue, expected = expected)
            }
            Error::ExpectedComma | Error::ExpectedStructLikeEnd => say!(lang, SurplusValue),
            other => say!(lang, NotRon, reason = quotable(&other.to_string())),
        };
        finding
    }
}

impl Finding {
    /// Offers the expected word that was probably meant, or else lists them all.
    fn suggest(&mut self, lang: Lang, found: &str, expected: &[&str]) {
        self.fix = meant(found, expected).map(String::from);
        let names = || Msg::OrBetweenLetters.join(lang, expected.iter().map(|name| format!("`{name}`")));
        self.help = Some(match &self.fix {
            Some(name) => say!(lang, DidYouMean, name = name),
            None => say!(lang, ExpectedOneOf, names = names()),
        });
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
