//! Separates the rows of a map from the title, size and blank lines around them.

use rustc_hash::FxHashSet;

use super::fields::{fields, is_separator, symbol};
use super::labels::unlabelled;
use super::lines::Line;
use super::literal::{is_comment, opens_an_array};
use super::notation::{Notation, Spacing};
use super::reader::{End, MapReader};
use crate::base::lang::say;
use crate::base::lang::words::is_unspaced;
use crate::base::problem::{Code, Problem};

const SAMPLED_ROWS: usize = 8;

/// Words above the map, whose last few rows are `sample`. A line as wide as they are and made of much the same
/// characters is a row, so that a typing slip in the first row is reported and not skipped.
fn is_title(line: Line, last: Line, sample: &[Line]) -> bool {
    let text = line.trimmed();
    let below = || sample.iter().filter(|row| row.text.as_ptr() > line.text.as_ptr()).chain([&last]);
    // A `#` may as well be the first wall of some art.
    let is_unlike_art = || {
        let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        text.split(['x', '×']).skip(1).any(starts_with_digit)
            || starts_with_digit(last.trimmed())
                && (!text.contains('0') || below().any(|row| row.text.contains('1')))
    };
    if text.starts_with("//") || is_comment(text) && is_unlike_art() {
        return true;
    }
    let is_word = |word: &str| {
        let varied = word.chars().any(|c| !word.starts_with(c));
        varied && word.contains(|c| !"SAGEFBX".contains(c)) || word.contains(is_unspaced)
    };
    let marks = || text.chars().filter(|&c| !is_separator(c));
    let looks_like_a_row = || {
        let familiar = marks().take(256).filter(|&c| below().any(|row| row.text.contains(c))).count();
        marks().count() == last.text.chars().filter(|&c| !is_separator(c)).count()
            && familiar * 2 >= marks().take(256).count()
    };
    text.split(|c: char| !c.is_alphabetic()).any(is_word)
        && !looks_like_a_row()
        && (is_comment(text) || !is_spoilt_row(line, last))
}

/// A row with a word in it, such as a spreadsheet's `#N/A`: most of a row's cells are still there.
fn is_spoilt_row(line: Line, last: Line) -> bool {
    let known: FxHashSet<char> = last.text.chars().chain(['0', '1']).collect();
    let is_cell = |c: char| known.contains(&c);
    let (found, width, least) = match fields(last.text).count() {
        1 => {
            let cells_in = |field: &str| field.chars().filter(|&c| is_cell(c)).count();
            // In a narrower map, the `10x10` of a title would pass for a row.
            (fields(line.text).map(cells_in).max().unwrap_or(0), last.trimmed().chars().count(), 8)
        }
        width => (fields(line.text).filter(|field| symbol(field).is_some_and(is_cell)).count(), width, 3),
    };
    width >= least && found * 3 >= width * 2
}

/// The numbers on a line that could give a size or coordinates.
fn numbers(line: Line) -> Option<Vec<usize>> {
    let fields =
        line.text.split(|c| is_separator(c) || matches!(c, 'x' | '×')).filter(|field| !field.is_empty());
    let number = |field: &str| {
        field.parse().ok().filter(|_| field.len() <= 5 && (field == "0" || !field.starts_with('0')))
    };
    fields.take(7).map(number).collect::<Option<Vec<_>>>().filter(|numbers| (1..=6).contains(&numbers.len()))
}

impl MapReader<'_> {
    pub fn rows<'t>(&mut self, lines: &[Line<'t>]) -> Result<(Vec<Line<'t>>, Notation), Problem> {
        let empty = self.whole_file_problem(Code::BadMap, &say!(self.lang, EmptyMap));
        let filled: Vec<Line> = lines.iter().copied().filter(|line| !line.is_blank()).collect();
        let Some(&last) = filled.last() else { return Err(empty) };
        let sample = &filled[filled.len().saturating_sub(SAMPLED_ROWS)..];
        let titles = filled.iter().take_while(|&&line| is_title(line, last, sample)).count();
        // The labels of a table may be words, and so pass for its title.
        let table = [0, titles].into_iter().find_map(|from| Some((from, unlabelled(&filled[from..])?)));
        let titles = table.as_ref().map_or(titles, |(from, _)| *from);
        if titles > 0 {
            self.assumed.push(say!(self.lang, SkippedTitle, count = titles));
        }
        if table.is_some() {
            self.assumed.push(say!(self.lang, SkippedLabels));
        }
        let body = table.as_ref().map_or(&filled[titles..], |(_, rows)| rows);
        if body.is_empty() {
            return Err(empty);
        }
        let numeric =
            body[..body.len() - 1].iter().take(4).take_while(|&&line| numbers(line).is_some()).count();
        let style_from = |first: usize| Notation::of(&body[first..], self.options.walls.as_deref());
        let notation = style_from(numeric);
        let skipped = self.header(body, numeric, notation)?;
        let notation = if skipped == numeric { notation } else { style_from(skipped) };

        let mut rows = body[skipped..].to_vec();
        if notation.spacing == Spacing::SpacesAreCells {
            // Here a line of spaces is a row of floor; at the edge, only if it is as long as the others.
            // The rows of an array literal can share a line number, so the preamble is told by its place in the text.
            let above = filled[..titles + skipped].last().map(|line| line.text.as_ptr());
            let inside = rows[0].number..=last.number;
            let is_row = |line: &Line| {
                inside.contains(&line.number) || line.text.chars().count() == last.text.chars().count()
            };
            rows = lines.to_vec();
            rows.retain(|line| Some(line.text.as_ptr()) > above && is_row(line));
        }
        self.reject_gaps(&rows, lines).map(|()| (rows, notation))
    }

    /// How many lines give the size and coordinates. The first `numeric` lines could.
    fn header(&mut self, body: &[Line], numeric: usize, notation: Notation) -> Result<usize, Problem> {
        let (lang, width) = (self.lang, notation.width(body[body.len() - 1]));
        let could_be_a_row = |line: Line| {
            let has_own_walls = self.options.walls.is_some();
            let is_cell = |cell: &str| cell.len() == 1 && (has_own_walls || "0123".contains(cell));
            notation.width(line) == width && notation.cells(line).all(is_cell)
        };
        let not_rows = body[..numeric].iter().take_while(|&&line| !could_be_a_row(line)).count();
        let stated =
            |lines| Vec::from_iter(body.iter().take(lines).flat_map(|&line| numbers(line)).flatten());
        let fits = |size_lines: usize, skipped: usize| {
            let height = body.len() - skipped;
            match stated(size_lines)[..] {
                [side] => side == height && (side == width || not_rows > 0),
                [a, b] => (a, b) == (height, width) || (b, a) == (height, width),
                _ => false,
            }
        };
        let skipped = not_rows.max(1);
        let Some(size_lines) = (1..=skipped.min(2).min(numeric)).rev().find(|&lines| fits(lines, skipped))
        else {
            let is_short_row = body[0].trimmed().chars().all(|c| matches!(c, '0' | '1') || is_separator(c))
                && (stated(1).len() > 2 || stated(1).contains(&0));
            if not_rows == 0 || is_short_row || notation.width(body[0]) == width {
                return Ok(0);
            }
            let message = say!(lang, SizeMismatch, width = width, height = body.len() - skipped);
            return Err(self.problem(body[0], body[0].trimmed(), message));
        };
        self.assumed.push(say!(lang, SkippedSize, line = body[0].number));
        if let Some(&line) = body[..skipped].get(size_lines) {
            if self.options.start.is_none() || self.options.goal.is_none() {
                let [start, goal] = [End::Start, End::Goal].map(|end| self.advice_for(end));
                let help = say!(lang, CoordinateLinesHelp, start = start, goal = goal);
                return Err(self.problem(line, line.trimmed(), say!(lang, CoordinateLines)).with_help(help));
            }
            self.assumed.push(say!(lang, SkippedCoordinates, line = line.number));
        }
        Ok(skipped)
    }

    /// A blank line between every two rows is only spacing. One here and there may part two mazes.
    fn reject_gaps(&self, rows: &[Line], lines: &[Line]) -> Result<(), Problem> {
        let (lang, first, last) = (self.lang, rows[0], rows[rows.len() - 1]);
        let gap = |pair: &[Line]| pair[1].number - pair[0].number;
        let usual = rows.windows(2).map(gap).min().unwrap_or(1).max(1);
        let is_bare = |row: Line| row.text.len() == row.whole.len();
        let inside =
            lines.iter().filter(|line| is_bare(last) && (first.number..last.number).contains(&line.number));
        let parts_cells = |c| ",;\t".contains(c) && last.trimmed().contains(c);
        let emptied = inside.copied().find(|line| line.is_blank() && line.text.contains(parts_cells));
        let second = rows.iter().copied().skip(1).find(|row| opens_an_array(row.lead()));
        let parted = rows.windows(2).find(|pair| gap(pair) > usual && is_bare(pair[1])).map(|pair| pair[1]);
        let fault = (emptied.map(|row| (row, say!(lang, EmptyRow, line = row.number))))
            .or(second.map(|row| (row, say!(lang, SecondArray))))
            .or(parted.map(|row| (row, say!(lang, GapInMap))));
        fault.map_or(Ok(()), |(row, message)| Err(self.problem(row, row.text, message)))
    }
}
