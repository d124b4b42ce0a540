//! Removes the column and row numbers that pandas and R write around a table.

use super::fields::{fields, is_separator, symbol};
use super::lines::Line;

/// From 0 or 1, as in `0 1 2` or `"V1" "V2" "V3"`.
fn count_up<'t>(labels: impl Iterator<Item = &'t str>) -> bool {
    let is_prefix = |c: char| c.is_alphabetic() || c == '_';
    let mut numbers =
        labels.map(|label| label.trim_matches('"').trim_start_matches(is_prefix).parse::<usize>().ok());
    let Some(Some(first @ (0 | 1))) = numbers.next() else { return false };
    numbers.zip(first + 1..).all(|(number, expected)| number == Some(expected))
}

fn after_first_field(line: Line) -> Option<Line> {
    let (_, rest) = line.text.trim_start_matches(is_separator).split_once(is_separator)?;
    Some(Line { text: rest.trim_start_matches(is_separator), ..line })
}

/// The rows alone, if the first line numbers the columns and cannot be a row itself.
pub fn unlabelled<'t>(lines: &[Line<'t>]) -> Option<Vec<Line<'t>>> {
    let (header, rows) = lines.split_first()?;
    let labels = || fields(header.text).skip_while(|&label| label == "\"\"");
    if !count_up(labels()) {
        return None;
    }
    let (width, mut rows): (usize, Vec<Line>) = (labels().count(), rows.to_vec());
    let is_cell = |field: &str| matches!(symbol(field), Some('0'..='3'));
    let has_row_labels = fields(rows.last()?.text).count() == width + 1;
    // Up to `0 1 2 3`, it could be a row with both markers; and `1 2` could be a size.
    if width < 3 || !has_row_labels && labels().all(is_cell) {
        return None;
    }
    if has_row_labels && count_up(rows.iter().filter_map(|row| fields(row.text).next())) {
        rows = rows.into_iter().map(after_first_field).collect::<Option<_>>()?;
    }
    // Among other digits, as with `--walls 9`, a line that counts up may well be a row.
    let is_plain = |row: &Line| fields(row.text).count() == width && fields(row.text).all(is_cell);
    rows.iter().all(is_plain).then_some(rows)
}
