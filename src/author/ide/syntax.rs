//! Where the cursor stands in the grammar. Only the text before it counts, so half-written text is no obstacle.

use std::ops::Range;

use super::grammar::Slot;
use super::{Cursor, kind_of};
use crate::base::lang::words::is_in_id;
use crate::base::problem::Source;
use crate::load::syntax::FileKind;
use crate::load::syntax::lexer::{Bracket, Kind, Lexer, Slip, Token};
use crate::load::syntax::schema::{GridFile, Part, RoomsFile};
use crate::load::syntax::shape::{Parts, Shape, Shaped};

enum Group {
    Record,
    Arguments(&'static str, Parts),
    /// A list, or `Some(…)`.
    Values,
    Map,
}

struct Frame<'a> {
    group: Group,
    /// What the group itself fills.
    slot: Slot,
    key: Option<&'a str>,
    earlier_keys: Vec<&'a str>,
    position: usize,
}

impl Frame<'_> {
    fn value_slot(&self) -> Option<Slot> {
        match &self.group {
            Group::Record => {
                let field = (self.slot.shape.fields)().into_iter().find(|field| Some(field.0) == self.key)?;
                Some(Slot::new(self.slot.shape.name, field))
            }
            Group::Arguments(variant, parts) => Some(Slot::new(variant, *parts.get(self.position)?)),
            Group::Map if self.key.is_none() => None,
            Group::Values | Group::Map => Some(self.slot),
        }
    }
}

pub enum Expected<'a> {
    Field { holder: Slot, written: Vec<&'a str> },
    Value(Slot),
    Nothing,
}

pub struct GrammarPosition<'a> {
    pub expected: Expected<'a>,
    /// The word that the cursor touches, or the inside of the string that it is in.
    pub range: Range<usize>,
    pub is_in_string: bool,
}

fn open<'a>(bracket: Bracket, head: &str, mut slot: Slot) -> Frame<'a> {
    let group = match bracket {
        Bracket::Square => Group::Values,
        Bracket::Curly => Group::Map,
        Bracket::Round if head == "Some" => Group::Values,
        Bracket::Round => match (slot.shape.variants)().into_iter().find(|variant| variant.0 == head) {
            Some((variant, parts)) => Group::Arguments(variant, parts),
            None => Group::Record,
        },
    };
    slot.shape.needs_bracket &= bracket == Bracket::Round;
    Frame { group, slot, key: None, earlier_keys: Vec::new(), position: 0 }
}

/// Reads a file from its start, and can go on from one offset to a later one.
pub struct Scanner<'a> {
    source: &'a Source,
    root: Slot,
    lexer: Lexer<'a>,
    stack: Vec<Frame<'a>>,
    /// The last token that has been taken into `stack`, and the one after it.
    last: Range<usize>,
    next: Token,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a Source) -> Scanner<'a> {
        let shape = match kind_of(source) {
            Some(FileKind::Rooms) => RoomsFile::SHAPE,
            Some(FileKind::Grid) => GridFile::SHAPE,
            Some(FileKind::Part) => Part::SHAPE,
            None => Shape::NONE,
        };
        let mut lexer = Lexer::new(&source.text);
        let next = lexer.token();
        Scanner { source, root: Slot { shape, ..Slot::NONE }, lexer, stack: Vec::new(), last: 0..0, next }
    }

    fn advance(&mut self) {
        let token = std::mem::replace(&mut self.next, self.lexer.token());
        let previous = &self.source.text[std::mem::replace(&mut self.last, token.range)];
        match (token.kind, self.stack.last_mut()) {
            (Kind::Open(bracket), frame) => {
                let slot = frame.map_or(Some(self.root), |frame| frame.value_slot());
                self.stack.push(open(bracket, previous, slot.unwrap_or(Slot::NONE)));
            }
            (Kind::Close(_), _) => drop(self.stack.pop()),
            (Kind::Colon, Some(frame)) => {
                frame.key = Some(previous);
                frame.earlier_keys.push(previous);
            }
            (Kind::Comma, Some(frame)) => (frame.key, frame.position) = (None, frame.position + 1),
            _ => {}
        }
    }

    pub fn position(&mut self, offset: usize) -> GrammarPosition<'a> {
        if offset < self.last.end {
            *self = Scanner::new(self.source);
        }
        let is_passed = |token: &Token| {
            let is_open_ended = token.kind == Kind::Word || token.slip == Some(Slip::OpenString);
            token.kind != Kind::End && token.range.end + usize::from(is_open_ended) <= offset
        };
        while is_passed(&self.next) {
            self.advance();
        }
        let text = &self.source.text;
        let gap = text.get(self.last.end..offset.min(self.next.range.start)).unwrap_or("");
        let is_in_comment = gap.rsplit('\n').next().is_some_and(|line| line.contains("//"))
            || gap.rfind("/*") > gap.rfind("*/");
        let expected = match self.stack.last().filter(|_| !is_in_comment) {
            Some(Frame { group: Group::Record, key: None, slot, earlier_keys, .. }) => {
                Expected::Field { holder: *slot, written: earlier_keys.clone() }
            }
            Some(frame) => frame.value_slot().map_or(Expected::Nothing, Expected::Value),
            None => Expected::Nothing,
        };
        let (range, is_in_string) = touched(text, &self.next, offset);
        GrammarPosition { expected, range, is_in_string }
    }
}

impl<'a> Cursor<'a> {
    pub(super) fn position(self) -> GrammarPosition<'a> {
        Scanner::new(self.source()).position(self.offset)
    }
}

/// The tokens of the first group at or after `start`, from its opening bracket, each with its depth in the group.
pub fn tokens_in_group(text: &str, start: usize) -> impl Iterator<Item = (usize, Token)> {
    let mut lexer = Lexer::new(&text[start..]);
    let tokens = std::iter::from_fn(move || Some(lexer.token()).filter(|token| token.kind != Kind::End));
    tokens.skip_while(|token| !matches!(token.kind, Kind::Open(_))).scan(0, move |depth, token| {
        match token.kind {
            Kind::Open(_) => *depth += 1,
            Kind::Close(_) => *depth -= 1,
            _ => {}
        }
        let range = start + token.range.start..start + token.range.end;
        (*depth > 0).then_some((*depth, Token { range, ..token }))
    })
}

/// The offsets just inside a group's bracket, and just inside that of one of its fields.
#[derive(Clone, Copy)]
pub struct BracketOffsets {
    pub group: usize,
    pub field: Option<usize>,
}

impl BracketOffsets {
    /// Of the first group at or after `start`.
    pub fn find(text: &str, start: usize, field: &str) -> Option<BracketOffsets> {
        let mut tokens = tokens_in_group(text, start);
        let group = tokens.next()?.1.range.end;
        let mut from_key =
            tokens.skip_while(|(depth, token)| *depth > 1 || &text[token.range.clone()] != field);
        let bracket = from_key.find(|(_, token)| matches!(token.kind, Kind::Open(_)));
        Some(BracketOffsets { group, field: bracket.map(|(_, token)| token.range.end) })
    }
}

fn touched(text: &str, token: &Token, offset: usize) -> (Range<usize>, bool) {
    let Range { start, end } = token.range;
    match token.kind {
        Kind::Word if start <= offset => (start..end, false),
        Kind::String if start < offset => {
            let first = text[start..offset].find('"').map_or(offset, |quote| start + quote + 1);
            // A string with no end has swallowed what follows, so it reaches only as far as an id could.
            let rest =
                text[offset..].find(|c| !is_in_id(c) && !"#$".contains(c)).unwrap_or(text.len() - offset);
            (first..offset + rest, true)
        }
        _ => (offset..offset, false),
    }
}
