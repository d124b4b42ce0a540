//! Turns rows into floor and walls.

use std::collections::BTreeSet;

use super::fields::{is_packed_binary, is_separator, symbol};
use super::lines::Line;
use super::notation::Alphabet::{self, Art, Digits, MovingAi};
use super::notation::{ART_WALLS, MARKER_LETTERS, Notation, Spacing};
use super::reader::{End, MapReader};
use crate::base::lang::words::quotable;
use crate::base::lang::{Msg, say};
use crate::base::problem::{Advice, Problem};
use crate::world::{Cell, Grid, MAX_SIDE};

enum CellKind {
    Floor,
    Wall,
    Marker(End),
}

fn meaning(symbol: char, alphabet: Alphabet, walls: Option<&str>) -> Option<CellKind> {
    Some(match (alphabet, symbol) {
        _ if walls.is_some_and(|walls| walls.contains(symbol)) => CellKind::Wall,
        (Digits | Art, 'S' | 'A' | 's') | (Digits, '2') => CellKind::Marker(End::Start),
        (Digits | Art, 'G' | 'E' | 'F' | 'B' | 'g' | 'e' | 'f') | (Digits, '3') => {
            CellKind::Marker(End::Goal)
        }
        _ if walls.is_some() => CellKind::Floor,
        (Digits, '0') | (Art, '0' | '.' | ' ') | (MovingAi, '.' | 'G' | 'S') => CellKind::Floor,
        (Digits, '1') | (MovingAi, '@' | 'O' | 'T' | 'W') => CellKind::Wall,
        (Art, _) if ART_WALLS.contains(symbol) => CellKind::Wall,
        _ => return None,
    })
}

/// Sets a bit for each `0` of a packed row, eight cells at a time.
fn pack_binary(row: &[u8], words: &mut [u64]) {
    for (cells, word) in row.chunks(64).zip(words) {
        let mut padded = [b'1'; 64];
        padded[..cells.len()].copy_from_slice(cells);
        for (byte, eight) in padded.as_chunks::<8>().0.iter().enumerate() {
            let zeros = !u64::from_le_bytes(*eight) & 0x0101_0101_0101_0101;
            // The multiplication gathers the low bit of each byte into the top byte.
            *word |= (zeros.wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * byte);
        }
    }
}

impl MapReader<'_> {
    pub fn cells(&mut self, rows: &[Line], notation: Notation) -> Result<Grid, Problem> {
        let width = self.width(rows, notation)?;
        let is_plain = notation.alphabet == Digits && self.options.walls.is_none();
        self.seen.may_be_inverted = is_plain && rows.iter().any(|row| row.text.contains('0'));
        let row_words = width.div_ceil(64);
        let mut floor = vec![0; row_words * rows.len()];
        for ((&row, words), y) in rows.iter().zip(floor.chunks_mut(row_words)).zip(1..) {
            if is_plain && notation.spacing == Spacing::Packed && is_packed_binary(row.text) {
                pack_binary(row.text.as_bytes(), words);
                continue;
            }

            for (x, text) in notation.cells(row).take(width).enumerate() {
                let is_floor = self.is_floor(row, text, notation, Cell { x: x as u32 + 1, y })?;
                words[x / 64] |= u64::from(is_floor) << (x % 64);
            }
        }
        Ok(Grid::from_words(width as u32, floor))
    }

    fn is_floor(&mut self, row: Line, text: &str, notation: Notation, cell: Cell) -> Result<bool, Problem> {
        let (lang, walls) = (self.lang, self.options.walls.as_deref());
        let Some(meaning) = symbol(text).and_then(|symbol| meaning(symbol, notation.alphabet, walls)) else {
            self.seen.has_unknown_symbol = symbol(text).is_some() || !text.contains(char::is_alphanumeric);
            return Err(self.problem(row, text, say!(lang, UnknownCell, found = quotable(text))));
        };
        if let CellKind::Marker(end) = meaning
            && let (Some(first), None) = (self.seen.markers[end as usize].replace(cell), self.given(end))
        {
            let message = say!(lang, SecondMarker, end = end.noun().text(lang), first = first);
            let help = say!(lang, SecondMarkerHelp, option = self.advice_for(end));
            return Err(self.problem(row, text, message).with_help(help));
        }
        self.seen.has_wall |= matches!(meaning, CellKind::Wall);
        Ok(!matches!(meaning, CellKind::Wall))
    }

    /// Names the walls only if the file leaves no doubt, since whatever is not named becomes floor.
    pub fn with_wall_advice(&self, problem: Problem, rows: &[Line]) -> Problem {
        let is_terrain = |&c: &char| !is_separator(c) && !MARKER_LETTERS.contains(c) && c != '"';
        let found: BTreeSet<char> = rows.iter().flat_map(|row| row.text.chars()).filter(is_terrain).collect();
        let shown = Vec::from_iter(found.iter().take(40).map(|c| quotable(&c.to_string())));
        let has_spaces = rows.iter().any(|row| row.trimmed().contains(' '));
        let (lang, spell) = (self.lang, |walls| (self.spell)(Advice::Walls(walls)));
        match &shown[..] {
            _ if problem.help().is_some() || self.options.walls.is_some() => problem,
            [only] if has_spaces => problem.with_help(say!(lang, OnlyOneSymbol, walls = spell(only))),
            _ if !self.seen.has_unknown_symbol => problem,
            _ => problem.with_help(say!(lang, UnknownCellHelp, list = shown.join(" "), walls = spell("…"))),
        }
    }

    fn width(&mut self, rows: &[Line], notation: Notation) -> Result<usize, Problem> {
        let widths: Vec<usize> = rows.iter().map(|&row| notation.width(row)).collect();
        let mut sorted = widths.clone();
        sorted.sort_unstable();
        let (usual, widest) = (sorted[sorted.len() / 2], sorted[sorted.len() - 1]);
        let (width, is_padded) = match notation.spacing {
            Spacing::SpacesAreCells => (self.width_with_spaces(rows, &widths, widest), true),
            Spacing::Packed if notation.alphabet == Art => (widest, true),
            _ => (usual, false),
        };
        if width.max(rows.len()) > MAX_SIDE as usize {
            return Err(self.too_large());
        }
        let is_short = |&row: &Line| notation.cells(row).count() < width;
        if is_padded && rows.iter().any(is_short) {
            self.assumed.push(say!(self.lang, PaddedRows));
        }
        let odd = rows.iter().zip(widths).find(|&(_, found)| !is_padded && (found != width || found == 0));
        let Some((&row, found)) = odd else { return Ok(width) };
        for text in notation.cells(row) {
            self.is_floor(row, text, notation, Cell { x: 1, y: 1 })?;
        }
        let message = say!(self.lang, WrongRowLength, line = row.number, found = found, width = width);
        Err(self.problem(row, row.trimmed(), message))
    }

    /// Spaces at the end of every row are a column of floor, unless they are ragged or lie beyond a border.
    fn width_with_spaces(&mut self, rows: &[Line], widths: &[usize], widest: usize) -> usize {
        let length = |row: &Line| row.text.chars().count();
        let longest = rows.iter().map(length).max().unwrap_or(0);
        if longest == widest {
            return widest;
        }
        let has_border = widths.iter().filter(|&&width| width == widest).count() * 3 >= rows.len() * 2;
        let is_floor = !has_border && rows.iter().all(|row| length(row) == longest);
        let note = if is_floor { Msg::TrailingSpacesAreFloor } else { Msg::TrailingSpacesIgnored };
        self.assumed.push(note.text(self.lang).into());
        if is_floor { longest } else { widest }
    }
}
