//! Where the cursor stands in the grammar. Only the text before it counts, so half-written text is no obstacle.

use std::ops::Range;

use super::grammar::{Slot, fields, variants};
use super::{Cursor, kind_of};
use crate::lang::words::is_in_id;
use crate::load::syntax::FileKind;
use crate::load::syntax::lexer::{Bracket, Kind, Lexer, Slip, Token};
use crate::load::syntax::schema::Parts;

#[derive(Clone, Copy)]
enum Group {
    Record(&'static str),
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
        match self.group {
            Group::Record(record) => {
                let field = fields(record).into_iter().find(|field| Some(field.0) == self.key)?;
                Some(Slot::new(record, field))
            }
            Group::Arguments(variant, parts) => Some(Slot::new(variant, *parts.get(self.position)?)),
            Group::Map if self.key.is_none() => None,
            Group::Values | Group::Map => Some(self.slot),
        }
    }
}

pub enum Expected<'a> {
    Field { record: &'static str, holder: Slot, written: Vec<&'a str> },
    Value(Slot),
    Nothing,
}

pub struct Position<'a> {
    pub expected: Expected<'a>,
    /// The word that the cursor touches, or the inside of the string that it is in.
    pub range: Range<usize>,
    pub is_in_string: bool,
}

fn open<'a>(bracket: Bracket, head: &str, slot: Slot) -> Frame<'a> {
    let group = match bracket {
        Bracket::Square => Group::Values,
        Bracket::Curly => Group::Map,
        Bracket::Round if head == "Some" => Group::Values,
        Bracket::Round => match variants(slot.core).into_iter().find(|variant| variant.0 == head) {
            Some((variant, parts)) => Group::Arguments(variant, parts),
            None => Group::Record(slot.core),
        },
    };
    let slot = Slot { needs_bracket: slot.needs_bracket && bracket == Bracket::Round, ..slot };
    Frame { group, slot, key: None, earlier_keys: Vec::new(), position: 0 }
}

impl<'a> Cursor<'a> {
    pub(super) fn position(self) -> Position<'a> {
        let (text, offset) = (&*self.source().text, self.offset);
        let core = match kind_of(self.source()) {
            Some(FileKind::Rooms) => "RoomsFile",
            Some(FileKind::Grid) => "GridFile",
            Some(FileKind::Part) => "Part",
            None => "",
        };
        let (mut lexer, mut stack, mut last) = (Lexer::new(text), Vec::<Frame>::new(), (Kind::Noise, 0..0));
        let token = loop {
            let token = lexer.token();
            let is_open_ended = token.kind == Kind::Word || token.slip == Some(Slip::OpenString);
            if token.kind == Kind::End || token.range.end + usize::from(is_open_ended) > offset {
                break token;
            }
            let previous = &text[last.1.clone()];
            match (token.kind, stack.last_mut()) {
                (Kind::Open(bracket), frame) => {
                    let slot =
                        frame.map_or(Some(Slot { core, ..Slot::default() }), |frame| frame.value_slot());
                    stack.push(open(bracket, previous, slot.unwrap_or_default()));
                }
                (Kind::Close(_), _) => drop(stack.pop()),
                (Kind::Colon, Some(frame)) => {
                    frame.key = Some(previous);
                    frame.earlier_keys.push(previous);
                }
                (Kind::Comma, Some(frame)) => (frame.key, frame.position) = (None, frame.position + 1),
                _ => {}
            }
            last = (token.kind, token.range);
        };
        let gap = text.get(last.1.end..offset.min(token.range.start)).unwrap_or("");
        let is_in_comment = gap.rsplit('\n').next().is_some_and(|line| line.contains("//"))
            || gap.rfind("/*") > gap.rfind("*/");
        let expected = match stack.pop().filter(|_| !is_in_comment) {
            Some(Frame { group: Group::Record(record), key: None, slot, earlier_keys, .. }) => {
                Expected::Field { record, holder: slot, written: earlier_keys }
            }
            Some(frame) => frame.value_slot().map_or(Expected::Nothing, Expected::Value),
            None => Expected::Nothing,
        };
        let (range, is_in_string) = touched(text, &token, offset);
        Position { expected, range, is_in_string }
    }

    /// Just inside the bracket of the file's own field of that name, and just inside the file's own bracket.
    pub(super) fn inside_field(self, name: &str) -> [Option<usize>; 2] {
        let text = &*self.source().text;
        let (mut lexer, mut depth, mut root, mut is_wanted) = (Lexer::new(text), 0, None, false);
        loop {
            let Token { kind, range, .. } = lexer.token();
            match kind {
                Kind::Open(_) if is_wanted => return [Some(range.end), root],
                Kind::Open(_) => (depth, root) = (depth + 1, root.or(Some(range.end))),
                Kind::Close(_) => depth -= 1,
                Kind::Word => is_wanted = depth == 1 && &text[range] == name,
                Kind::End => return [None, root],
                _ => {}
            }
        }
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
