//! Refuses, or notes, spaces and separators that could mean more than one thing.

use super::fields::empty_field;
use super::lines::Line;
use super::literal::rows_between_semicolons;
use super::notation::{ART_WALLS, Alphabet, Notation, Spacing};
use super::reader::MapReader;
use crate::base::lang::say;
use crate::base::problem::{Advice, Problem};

impl MapReader<'_> {
    pub fn check_spacing(&mut self, rows: &[Line], notation: Notation) -> Result<(), Problem> {
        let has = |marks: &[char]| rows.iter().any(|row| row.trimmed().contains(marks));
        let is_drawn = notation.alphabet == Alphabet::Art && has(&[' ']) && !has(&['.', '0']);
        let mut tabs = rows.iter().filter_map(|&row| Some((row, row.text.trim_end().matches('\t').next()?)));
        if let Some((row, tab)) = tabs.find(|_| is_drawn || notation.spacing == Spacing::SpacesAreCells) {
            return Err(self.problem(row, tab, say!(self.lang, TabInArt)));
        }
        match notation.spacing {
            Spacing::Packed => Ok(()),
            Spacing::Separated => self.check_separators(rows),
            Spacing::SpacesAreCells => self.check_spaces(rows),
        }
    }

    /// A spreadsheet's empty cell may be floor or a slip; dropping it would shift the row. A whole empty column
    /// before the map shifts nothing.
    fn check_separators(&self, rows: &[Line]) -> Result<(), Problem> {
        let starts_empty = |row: &Line| row.text.trim_start_matches(' ').starts_with([',', ';']);
        let has_empty_column = rows.iter().all(starts_empty);
        for &row in rows {
            let first = (starts_empty(&row) && !has_empty_column).then(|| &row.text[..=row.indent()]);
            if let Some(empty) = first.or_else(|| empty_field(row.trimmed())) {
                return Err(self.problem(row, empty, say!(self.lang, EmptyCell)));
            } else if row.text.contains(';') && rows_between_semicolons(row.text).is_some() {
                return Err(self.problem(row, row.trimmed(), say!(self.lang, MixedSeparators)));
            }
        }
        Ok(())
    }

    fn check_spaces(&mut self, rows: &[Line]) -> Result<(), Problem> {
        // Fewer marks in a row may well be the walls of corridors.
        const MARKS_OF_A_SPACED_WALL: usize = 4;
        let is_spaced = |row: &Line| row.text.chars().skip(1).step_by(2).all(|c| c == ' ');
        let is_long = |row: &&Line| row.text.split_whitespace().count() >= MARKS_OF_A_SPACED_WALL;
        let is_solid = |row: &&Line| row.indent() == 0 && !row.trimmed().contains("  ");
        if self.options.walls.is_none()
            && rows.iter().all(is_spaced)
            && let Some(&row) = rows.iter().filter(is_solid).find(is_long)
        {
            let walls = ART_WALLS.replace(|c| !rows.iter().any(|row| row.text.contains(c)), "");
            let help = say!(self.lang, SpacedArtHelp, walls = (self.spell)(Advice::Walls(&walls)));
            return Err(self.problem(row, row.trimmed(), say!(self.lang, SpacedArt)).with_help(help));
        }
        if rows.iter().all(|row| row.indent() > 0) {
            self.assumed.push(say!(self.lang, LeadingSpacesAreFloor));
        }
        Ok(())
    }
}
