//! Turns rows into floor and walls.

use super::fields::{is_packed_binary, symbol};
use super::lines::Line;
use super::reader::{End, Reader};
use super::style::{ART_WALLS, Spacing, Style};
use crate::lang::words::quotable;
use crate::problem::Problem;
use crate::say;
use crate::world::{Cell, Grid, MAX_SIDE};

enum Meaning {
    Floor,
    Wall,
    Marker(End),
}

fn meaning(symbol: char, is_art: bool, walls: Option<&str>) -> Option<Meaning> {
    Some(match symbol {
        _ if walls.is_some_and(|walls| walls.contains(symbol)) => Meaning::Wall,
        'S' | 'A' | 's' => Meaning::Marker(End::Start),
        'G' | 'E' | 'F' | 'B' | 'g' | 'e' | 'f' => Meaning::Marker(End::Goal),
        '2' if !is_art => Meaning::Marker(End::Start),
        '3' if !is_art => Meaning::Marker(End::Goal),
        _ if walls.is_some() => Meaning::Floor,
        '0' => Meaning::Floor,
        '1' if !is_art => Meaning::Wall,
        '.' | ' ' if is_art => Meaning::Floor,
        _ if is_art && ART_WALLS.contains(symbol) => Meaning::Wall,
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

impl Reader<'_> {
    pub fn cells(&mut self, rows: &[Line], style: Style) -> Result<Grid, Problem> {
        self.check_spacing(rows, style)?;
        let width = self.width(rows, style)?;
        if style.is_art {
            self.floor_character = if rows.iter().any(|row| row.text.contains('0')) { '0' } else { '.' };
        }
        let row_words = width.div_ceil(64);
        let mut floor = vec![0; row_words * rows.len()];
        for ((&row, words), y) in rows.iter().zip(floor.chunks_mut(row_words)).zip(1..) {
            if self.options.walls.is_none()
                && !style.is_art
                && style.spacing == Spacing::Packed
                && is_packed_binary(row.text)
            {
                pack_binary(row.text.as_bytes(), words);
                continue;
            }

            for (x, text) in style.cells(row).take(width).enumerate() {
                let is_floor = self.is_floor(row, text, style, Cell { x: x as u32 + 1, y })?;
                words[x / 64] |= u64::from(is_floor) << (x % 64);
            }
        }
        Ok(Grid::from_words(width as u32, floor))
    }

    fn is_floor(&mut self, row: Line, text: &str, style: Style, cell: Cell) -> Result<bool, Problem> {
        let (lang, walls) = (self.lang, self.options.walls.as_deref());
        match symbol(text).and_then(|symbol| meaning(symbol, style.is_art, walls)) {
            Some(Meaning::Floor) => Ok(true),
            Some(Meaning::Wall) => Ok(false),
            Some(Meaning::Marker(end)) => match self.markers[end as usize].replace(cell) {
                Some(first) if self.given(end).is_none() => {
                    let problem = self.problem(
                        row,
                        text,
                        say!(lang, SecondMarker, end = end.noun().text(lang), first = first),
                    );
                    Err(problem.with_help(say!(lang, SecondMarkerHelp, option = end.option())))
                }
                _ => Ok(true),
            },
            None => {
                let usual_walls = if style.is_art { "#" } else { "1" };
                let help = symbol(text)
                    .map(|_| say!(lang, UnknownCellHelp, walls = usual_walls, found = quotable(text)));
                Err(self.problem(row, text, say!(lang, UnknownCell, found = quotable(text))).with_help(help))
            }
        }
    }

    fn width(&mut self, rows: &[Line], style: Style) -> Result<usize, Problem> {
        let widths: Vec<usize> = rows.iter().map(|&row| style.width(row)).collect();
        let mut sorted = widths.clone();
        sorted.sort_unstable();
        let (usual, widest) = (sorted[sorted.len() / 2], sorted[sorted.len() - 1]);
        let width = match style.spacing {
            Spacing::SpacesAreCells => self.width_with_spaces(rows, &widths, widest),
            Spacing::Packed if style.is_art => widest,
            _ => usual,
        };
        if width.max(rows.len()) > MAX_SIDE as usize {
            return Err(self.too_large());
        }
        if style.spacing == Spacing::SpacesAreCells || style.spacing == Spacing::Packed && style.is_art {
            if rows.iter().any(|&row| style.cells(row).count() < width) {
                self.assumed.push(say!(self.lang, PaddedRows));
            }
        } else if let Some((&row, found)) =
            rows.iter().zip(widths).find(|&(_, found)| found != width || found == 0)
        {
            for text in style.cells(row) {
                self.is_floor(row, text, style, Cell { x: 1, y: 1 })?;
            }
            return Err(self.problem(
                row,
                row.trimmed(),
                say!(self.lang, WrongRowLength, line = row.number, found = found, width = width),
            ));
        }
        Ok(width)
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
        self.assumed.push(if is_floor {
            say!(self.lang, TrailingSpacesAreFloor)
        } else {
            say!(self.lang, TrailingSpacesIgnored)
        });
        if is_floor { longest } else { widest }
    }
}
