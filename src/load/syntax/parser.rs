//! Tokens to a tree. It cannot fail: each mistake is reported, and the rest is read as it was probably meant.

use std::ops::Range;

use super::lexer::{Bracket, Kind, Lexer, Slip, Token};
use super::schema::MAX_NESTING;
use super::tree::{Element, Form, Tree};
use crate::base::lang::words::quotable;
use crate::base::lang::{Lang, Msg, say};
use crate::base::problem::{Code, Problem, Source};
use crate::load::diagnostics::Diagnostics;

/// A level of conditions takes two brackets, and a few more stand around the outermost.
const MAX_DEPTH: usize = 2 * MAX_NESTING + 12;

struct Parser<'a> {
    source: &'a Source,
    lang: Lang,
    lexer: Lexer<'a>,
    previous: Token,
    current: Token,
    next: Token,
    tree: Tree<'a>,
    diagnostics: Diagnostics,
    /// For each kind of bracket, how many more open than close. Counted only when something does not fit.
    unclosed: Option<[isize; 3]>,
    /// What follows a string with no end may be its own words, so nothing is reported until the next key.
    is_lost: bool,
}

pub fn parse(source: &Source, file: u32, lang: Lang) -> (Tree<'_>, Diagnostics) {
    let start = Token { kind: Kind::Noise, range: 0..0, slip: None };
    let mut parser = Parser {
        source,
        lang,
        lexer: Lexer::new(&source.text),
        previous: start.clone(),
        current: start.clone(),
        next: start,
        tree: Tree { text: &source.text, file, elements: Vec::new(), respelt: Default::default() },
        diagnostics: Diagnostics::default(),
        unclosed: None,
        is_lost: false,
    };
    parser.advance();
    parser.advance();
    parser.value(0..0, 0);
    if parser.current.kind != Kind::End {
        parser.report(parser.current.range.clone(), say!(lang, AfterTheEnd), None, None);
    }
    (parser.tree, parser.diagnostics)
}

fn narrow(range: &Range<usize>) -> Range<u32> {
    range.start as u32..range.end as u32
}

impl Parser<'_> {
    fn report(&mut self, range: Range<usize>, message: String, help: Option<String>, fix: Option<&str>) {
        if !self.is_lost {
            let problem = Problem::new(Code::Syntax, message).with_help(help);
            self.diagnostics.add(self.source, self.tree.span(narrow(&range)), problem, fix);
        }
    }

    fn advance(&mut self) {
        let mut new = self.lexer.token();
        while matches!(new.kind, Kind::Noise | Kind::Attribute) {
            self.report_slip(&new);
            new = self.lexer.token();
        }
        self.previous = std::mem::replace(&mut self.current, std::mem::replace(&mut self.next, new));
        if self.current.slip.is_some() {
            self.report_slip(&self.current.clone());
        }
    }

    fn report_slip(&mut self, token: &Token) {
        let (lang, text) = (self.lang, self.tree.text);
        match token.slip {
            None => {}
            Some(Slip::OpenComment(at)) => {
                self.report(at..at + 2, say!(lang, OpenComment), Some(say!(lang, OpenCommentHelp)), None);
            }
            Some(Slip::OpenString) => {
                let help = Some(say!(lang, OpenStringHelp));
                self.report(token.range.clone(), say!(lang, OpenString), help, None);
                self.is_lost = true;
            }
            Some(Slip::Mark(at, wanted)) => {
                let mark = text[at..].chars().next().unwrap_or_default();
                let kind = match mark {
                    '“' | '”' | '„' | '‘' | '’' => Msg::CurlyQuote,
                    '\u{FF01}'..='\u{FF5E}' | '\u{3000}'..='\u{3011}' => Msg::FullWidthMark,
                    _ => Msg::StrayMark,
                };
                let (found, code) = (quotable(&mark.to_string()), format!("U+{:04X}", u32::from(mark)));
                let message = kind.fill(lang, &[("found", &found), ("code", &code)]);
                let help = Some(say!(lang, TypeInstead, wanted = wanted));
                self.report(at..at + mark.len_utf8(), message, help, Some(wanted));
                if token.kind == Kind::String {
                    let mut inside = text[token.range.clone()].chars();
                    let _quotes = (inside.next(), inside.next_back());
                    self.tree.respelt.insert(token.range.start as u32, format!("{:?}", inside.as_str()));
                }
            }
        }
    }

    fn unclosed(&mut self, bracket: Bracket) -> &mut isize {
        let count = || {
            let (mut lexer, mut counts) = (Lexer::new(self.tree.text), [0; 3]);
            loop {
                match lexer.token().kind {
                    Kind::Open(bracket) => counts[bracket as usize] += 1,
                    Kind::Close(bracket) => counts[bracket as usize] -= 1,
                    Kind::End => return counts,
                    _ => {}
                }
            }
        };
        &mut self.unclosed.get_or_insert_with(count)[bracket as usize]
    }

    /// The kind of the current token, if it is a key.
    fn key_kind(&self) -> Option<Kind> {
        Some(self.current.kind)
            .filter(|kind| matches!(kind, Kind::Word | Kind::String) && self.next.kind == Kind::Colon)
    }

    fn lacks_colon(&self, within: Bracket) -> bool {
        let word = &self.tree.text[self.current.range.clone()];
        let is_call =
            self.next.kind == Kind::Open(Bracket::Round) && self.next.range.start == self.current.range.end;
        let is_key = match (within, self.current.kind) {
            (Bracket::Curly, Kind::String) => true,
            (Bracket::Round, Kind::Word) => {
                word.starts_with(char::is_lowercase) && !matches!(word, "true" | "false") && !is_call
            }
            _ => false,
        };
        is_key && matches!(self.next.kind, Kind::Word | Kind::String | Kind::Open(_))
    }

    fn element(&mut self, within: Bracket, depth: usize) {
        let mut key = 0..0;
        if self.key_kind().is_some() || self.lacks_colon(within) {
            key = self.current.range.clone();
            self.is_lost &= self.key_kind().is_none() || self.current.slip.is_some();
            self.advance();
            if self.current.kind == Kind::Colon {
                self.advance();
            } else {
                self.report(key.end..key.end, say!(self.lang, MissingColon), None, Some(":"));
            }
        }
        self.value(narrow(&key), depth);
    }

    fn value(&mut self, key: Range<u32>, depth: usize) {
        let (id, first, was_lost) = (self.tree.elements.len(), self.current.clone(), self.is_lost);
        let is_scalar = matches!(first.kind, Kind::Word | Kind::String) && self.key_kind().is_none();
        let is_missing = !is_scalar && !matches!(first.kind, Kind::Open(_));
        let start = if is_missing { self.previous.range.end } else { first.range.start };
        let head = narrow(&if is_scalar { first.range } else { start..start });
        let form = if first.kind == Kind::String { Form::String } else { Form::Word };
        let is_dropped = is_missing || was_lost;
        self.tree.elements.push(Element { key, head, end: 0, next: 0, form, is_dropped });
        if is_scalar {
            self.advance();
        } else if is_missing {
            self.report(start..start, say!(self.lang, MissingValue), None, None);
        }
        if let Kind::Open(bracket) = self.current.kind
            && (!is_scalar || first.kind == Kind::Word && bracket == Bracket::Round)
        {
            self.tree.elements[id].form = Form::Group(bracket);
            if depth < MAX_DEPTH {
                self.group(bracket, depth + 1);
            } else {
                self.tree.elements[id].is_dropped = true;
                self.skip_deep_group();
            }
        }
        let next = self.tree.elements.len() as u32;
        (self.tree.elements[id].end, self.tree.elements[id].next) = (self.previous.range.end as u32, next);
    }

    fn skip_deep_group(&mut self) {
        self.report(self.current.range.clone(), say!(self.lang, TooDeep, limit = MAX_NESTING), None, None);
        let mut depth = 0;
        while self.current.kind != Kind::End {
            depth += i32::from(matches!(self.current.kind, Kind::Open(_)));
            depth -= i32::from(matches!(self.current.kind, Kind::Close(_)));
            self.advance();
            if depth == 0 {
                break;
            }
        }
    }

    fn group(&mut self, bracket: Bracket, depth: usize) {
        let (opener, [found, wanted]) = (self.current.range.clone(), bracket.marks());
        self.advance();
        // An element with another kind of key belongs further out, if a bracket is missing.
        let keys = match bracket {
            Bracket::Round => self.key_kind(),
            Bracket::Square => None,
            Bracket::Curly => Some(Kind::String),
        };
        loop {
            let (range, kind) = (self.current.range.clone(), self.current.kind);
            match kind {
                Kind::Close(closer) if closer == bracket => return self.advance(),
                Kind::Close(closer) if *self.unclosed(closer) < 0 || *self.unclosed(bracket) <= 0 => {
                    let is_mistyped = *self.unclosed(bracket) > 0;
                    let message = say!(self.lang, StrayBracket, found = closer.marks()[1], wanted = wanted);
                    self.report(range, message, None, Some(&wanted.to_string().repeat(is_mistyped.into())));
                    *self.unclosed(closer) += 1;
                    self.advance();
                    if is_mistyped {
                        return *self.unclosed(bracket) -= 1;
                    }
                }
                Kind::Close(_) | Kind::End => break,
                Kind::Comma | Kind::Colon => {
                    let is_joint = !matches!(self.previous.kind, Kind::Comma | Kind::Open(_));
                    if !is_joint || self.current.kind == Kind::Colon {
                        let found = &self.tree.text[range.clone()];
                        self.report(range, say!(self.lang, SurplusMark, found = found), None, Some(""));
                    }
                    self.advance();
                }
                _ if self.key_kind() != keys && *self.unclosed(bracket) > 0 => break,
                _ => {
                    let is_parted = matches!(self.previous.kind, Kind::Comma | Kind::Colon | Kind::Open(_));
                    if !is_parted && self.tree.elements.last().is_some_and(|last| !last.is_dropped) {
                        let gap = self.previous.range.end;
                        self.report(gap..gap, say!(self.lang, MissingComma), None, Some(","));
                    }
                    self.element(bracket, depth);
                }
            }
        }
        *self.unclosed(bracket) -= 1;
        let line = self.source.locate(self.current.range.start, 0).line();
        let help = say!(self.lang, OpenBracketHelp, wanted = wanted, line = line);
        self.report(opener, say!(self.lang, OpenBracket, found = found), Some(help), None);
        // A file that is cut short leaves many open, for one reason.
        self.is_lost |= self.current.kind == Kind::End;
    }
}
