//! Says why a file is not valid RON, in terms that its author can act on.

use std::fmt::Display;

use ron::Error;
use ron::error::SpannedError;
use unicode_normalization::UnicodeNormalization;

use super::schema::MAX_NESTING;
use super::tokens::{Kind, Token, tokens};
use crate::lang::words::{nearest, quotable};
use crate::lang::{Lang, Msg};
use crate::problem::{Code, Problem, Source};
use crate::say;
use crate::world::Direction;

pub fn diagnose(source: &Source, error: &SpannedError, lang: Lang) -> Problem {
    Diagnosis { source, lang }.explain(error)
}

struct Diagnosis<'a> {
    source: &'a Source,
    lang: Lang,
}

fn closer_of(opener: char) -> Option<char> {
    "([{".find(opener).and_then(|at| ")]}".chars().nth(at))
}

/// The mark that was probably meant, if this one has no place in RON.
fn meant_by(found: char) -> Option<char> {
    Some(match found {
        '“' | '”' | '„' | '‘' | '’' | '「' | '」' | '\'' => '"',
        '、' | ';' | '；' => ',',
        '【' => '[',
        '】' => ']',
        '=' => ':',
        _ if found.is_control() => ' ',
        _ if found.is_ascii() => return None,
        _ => found.nfkc().next().filter(char::is_ascii).unwrap_or(' '),
    })
}

impl<'a> Diagnosis<'a> {
    fn at(&self, offset: usize, length: usize, message: String) -> Problem {
        Problem::new(Code::Syntax, message).at(self.source.locate(offset, length))
    }

    fn on(&self, token: Token, message: String) -> Problem {
        self.at(token.offset, token.text.len(), message)
    }

    fn tokens(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        tokens(&self.source.text)
    }

    fn explain(&self, error: &SpannedError) -> Problem {
        let [start, end] = [error.span.start, error.span.end].map(|at| self.source.offset(at.line, at.col));
        self.mistyped_mark(end)
            .or_else(|| self.open_string(end))
            .or_else(|| self.unbalanced(end))
            .unwrap_or_else(|| self.reworded(&error.code, start, end))
    }

    /// A curly quote, a full-width comma or the like, at or before the place where ron gave up.
    fn mistyped_mark(&self, failed_at: usize) -> Option<Problem> {
        let mut previous: Option<Token> = None;
        for token in self.tokens() {
            if previous.is_some_and(|previous| previous.offset > failed_at) || self.runs_on(previous, token) {
                return None;
            }
            previous = Some(token);
            let Kind::Mark(found) = token.kind else { continue };
            let is_attribute = self.source.text[token.offset..].starts_with("#!");
            if found == '#' && !is_attribute {
                return Some(self.wrong_mark(token.offset, found, "//"));
            }
            let Some(wanted) = meant_by(found) else { continue };
            return Some(self.wrong_mark(token.offset, found, wanted));
        }
        None
    }

    fn wrong_mark(&self, offset: usize, found: char, wanted: impl Display) -> Problem {
        let kind = match found {
            '“' | '”' | '„' | '‘' | '’' => Msg::CurlyQuote,
            '\u{FF01}'..='\u{FF5E}' | '\u{3000}' | '、' | '【' | '】' | '「' | '」' => {
                Msg::FullWidthMark
            }
            _ => Msg::StrayMark,
        };
        let code = format!("U+{:04X}", u32::from(found));
        let message = kind.fill(self.lang, &[("found", &quotable(&found.to_string())), ("code", &code)]);
        self.at(offset, found.len_utf8(), message).with_help(say!(self.lang, TypeInstead, wanted = wanted))
    }

    /// Whether `string` lost its closing quote and swallowed the opening one of the next.
    fn runs_on(&self, string: Option<Token>, next: Token) -> bool {
        string.is_some_and(|string| {
            let may_follow = |mark| ",)]}:".contains(meant_by(mark).unwrap_or(mark));
            let is_glued =
                string.end() == next.offset && !matches!(next.kind, Kind::Mark(mark) if may_follow(mark));
            string.kind == Kind::String && is_glued
        })
    }

    fn open_string(&self, failed_at: usize) -> Option<Problem> {
        let mut previous = None;
        let string = self.tokens().find_map(|token| {
            let culprit = if self.runs_on(previous, token) {
                previous
            } else {
                Some(token).filter(|token| token.kind == Kind::OpenString)
            };
            previous = Some(token);
            culprit
        });
        let string = string.filter(|string| string.offset <= failed_at)?;
        let first_line = string.text.lines().next().unwrap_or_default();
        Some(match first_line.rfind('”').filter(|_| !first_line.contains('“')) {
            Some(at) => self.wrong_mark(string.offset + at, '”', '"'),
            None => self
                .at(string.offset, first_line.len(), say!(self.lang, OpenString))
                .with_help(say!(self.lang, OpenStringHelp)),
        })
    }

    /// The bracket that is never closed, or that closes nothing.
    fn unbalanced(&self, failed_at: usize) -> Option<Problem> {
        let mut open: Vec<(Token, char)> = Vec::new();
        let mut open_at_failure = None;
        let mut stray = None;
        for token in self.tokens() {
            let Kind::Mark(mark) = token.kind else { continue };
            if token.offset >= failed_at {
                open_at_failure.get_or_insert(open.last().copied());
            }
            if let Some(closer) = closer_of(mark) {
                open.push((token, closer));
            } else if ")]}".contains(mark) && open.pop_if(|(_, closer)| *closer == mark).is_none() {
                stray = Some(token);
                break;
            }
        }
        let count = |wanted| self.tokens().filter(|token| token.kind == Kind::Mark(wanted)).count();
        let is_surplus = |token: &Token| {
            "([{".chars().any(|opener| {
                closer_of(opener)
                    .is_some_and(|closer| token.kind == Kind::Mark(closer) && count(closer) > count(opener))
            })
        };
        if let Some(stray) = stray.filter(is_surplus) {
            let wanted = open.last().map(|(_, closer)| *closer).filter(|_| stray.offset <= failed_at + 1)?;
            return Some(self.on(stray, say!(self.lang, StrayBracket, found = stray.text, wanted = wanted)));
        }
        let (_, lacking) = open.last().copied()?;
        let (opener, closer) =
            open_at_failure.flatten().filter(|(_, closer)| *closer == lacking).or(open.last().copied())?;
        let line = self.source.locate(failed_at, 0).line();
        let problem = self.on(opener, say!(self.lang, OpenBracket, found = opener.text));
        Some(problem.with_help(say!(self.lang, OpenBracketHelp, wanted = closer, line = line)))
    }

    fn reworded(&self, error: &Error, start: usize, end: usize) -> Problem {
        let lang = self.lang;
        let before = self.tokens().take_while(|token| token.offset < end).last();
        let after = self.tokens().find(|token| token.offset >= end);
        let on_word = |word: &str, message| {
            let named = self
                .tokens()
                .take_while(|token| token.offset <= end)
                .filter(|token| token.text == word)
                .last();
            named.map_or_else(
                || self.at(start, 0, String::clone(&message)),
                |token| self.on(token, String::clone(&message)),
            )
        };
        let on_next = |message| {
            self.at(
                after.map_or(end, |token| token.offset),
                after.map_or(0, |token| token.text.len()),
                message,
            )
        };
        let on_last = |message| {
            self.at(
                before.map_or(end, |token| token.offset),
                before.map_or(0, |token| token.text.len()),
                message,
            )
        };
        let in_gap = |message| self.at(before.map_or(end, Token::end), 0, message);
        match error {
            Error::NoSuchStructField { expected, found, .. } => {
                on_word(found, say!(lang, UnknownField, name = quotable(found)))
                    .with_help(self.choices(found, expected))
            }
            Error::NoSuchEnumVariant { expected, found, .. } => {
                on_word(found, say!(lang, UnknownWord, name = quotable(found)))
                    .with_help(self.choices(found, expected))
            }
            Error::DuplicateStructField { field, .. } => {
                on_word(field, say!(lang, RepeatedField, name = field))
            }
            Error::MissingStructField { field, .. } => {
                self.at(self.opener_around(end), 1, say!(lang, MissingField, name = field))
            }
            Error::ExpectedComma => in_gap(say!(lang, MissingComma)),
            Error::ExpectedMapColon => in_gap(say!(lang, MissingColon)),
            Error::ExceededRecursionLimit => on_last(say!(lang, TooDeep, limit = MAX_NESTING)),
            Error::ExpectedIdentifier if after.is_some_and(|token| token.kind == Kind::String) => {
                on_next(say!(lang, NeedlessQuotes))
            }
            Error::ExpectedString => on_next(say!(lang, NeedsQuotes)),
            Error::ExpectedInteger => on_next(say!(lang, NeedsNumber)),
            Error::IntegerOutOfBounds => on_last(say!(lang, NumberOutOfRange)),
            Error::ExpectedBoolean => on_next(say!(lang, NeedsBoolean)),
            Error::ExpectedArray => on_next(say!(lang, NeedsList)),
            Error::ExpectedMap => on_next(say!(lang, NeedsMap)),
            Error::ExpectedNamedStructLike(_) | Error::ExpectedStructLike => {
                on_next(say!(lang, NeedsBrackets))
            }
            Error::InvalidValueForType { expected, .. } | Error::ExpectedDifferentLength { expected, .. } => {
                let expected = expected.replace("a sequence", "a list in square brackets");
                on_last(say!(lang, WrongKindOfValue, expected = expected))
            }
            other => on_next(say!(lang, NotRon, reason = quotable(&other.to_string()))),
        }
    }

    /// The `(` that matches the `)` at which ron stopped.
    fn opener_around(&self, end: usize) -> usize {
        let mut open = Vec::new();
        for token in self.tokens().take_while(|token| token.offset < end) {
            match token.kind {
                Kind::Mark('(') => open.push(token.offset),
                Kind::Mark(')') => drop(open.pop()),
                _ => {}
            }
        }
        open.pop().unwrap_or(0)
    }

    fn choices(&self, found: &str, expected: &[&str]) -> String {
        let abbreviated =
            Direction::from_letters(&found.to_lowercase()).map(|direction| format!("{direction:?}"));
        let meant = abbreviated
            .as_deref()
            .filter(|name| expected.contains(name))
            .or(nearest(found, expected).copied());
        match meant {
            Some(name) => say!(self.lang, DidYouMean, name = name),
            None => say!(
                self.lang,
                ExpectedOneOf,
                names =
                    Msg::OrBetweenLetters.join(self.lang, expected.iter().map(|name| format!("`{name}`")))
            ),
        }
    }
}
