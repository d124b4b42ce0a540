//! Reads maze files as people save them. What has to be assumed is noted; what is ambiguous is refused.

mod cells;
mod lines;
mod moving_ai;
mod preamble;
mod reader;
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
    let lines = reader.lines(text)?;
    let grid = if moving_ai::is_header(&lines) {
        reader.moving_ai(&lines)?
    } else {
        let (rows, style) = reader.rows(&lines)?;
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
