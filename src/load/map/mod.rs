//! Reads maze files as people save them. What has to be assumed is noted; what is ambiguous is refused.

mod cells;
mod fields;
mod labels;
mod lines;
mod literal;
mod moving_ai;
mod preamble;
mod reader;
mod spacing;
mod style;

use self::reader::Reader;
pub use self::reader::{GridOptions, Map};
use crate::lang::{Lang, Msg};
use crate::problem::Problem;
use crate::say;

pub fn read(
    name: &str,
    text: &str,
    options: &GridOptions,
    lang: Lang,
    notes: &mut Vec<String>,
) -> Result<Map, Problem> {
    let mut reader = Reader::new(name, options, lang);
    // These only choose how the emoji before them is drawn, and are no cells.
    let selectors = ['\u{FE0E}', '\u{FE0F}'];
    let cleaned = (!text.is_ascii() && text.contains(selectors)).then(|| text.replace(selectors, ""));
    let lines = reader.lines(cleaned.as_deref().unwrap_or(text))?;
    let grid = if moving_ai::is_header(&lines) {
        reader.moving_ai(&lines)?
    } else {
        let unlabelled = labels::unlabelled(&lines);
        reader.assumed.extend(unlabelled.is_some().then(|| say!(lang, SkippedLabels)));
        let (rows, style) = reader.rows(&unlabelled.unwrap_or(lines))?;
        reader.cells(&rows, style)?
    };
    let map = reader.finish(grid)?;
    if !reader.assumed.is_empty() {
        notes.push(say!(
            lang,
            MapAssumed,
            file = name,
            what = reader.assumed.join(Msg::Semicolon.text(lang))
        ));
    }
    Ok(map)
}
