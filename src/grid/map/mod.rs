//! Reads maze files as people save them. What has to be assumed is noted; what is ambiguous is refused.

mod cells;
mod fields;
mod labels;
mod lines;
mod literal;
mod moving_ai;
mod notation;
mod preamble;
mod reader;
mod spacing;

use self::reader::{MapReader, Seen};
use crate::base::lang::{Msg, say};
use crate::base::problem::{Advice, Problem};
use crate::load::Options;
use crate::world::World;

pub fn read(name: &str, text: &str, loading: &Options, notes: &mut Vec<String>) -> Result<World, Problem> {
    let Options { grid: ref options, lang, spelling: spell, .. } = *loading;
    let mut reader = MapReader { name, options, lang, spell, assumed: Vec::new(), seen: Seen::default() };
    // These only choose how the emoji before them is drawn, and are no cells.
    let selectors = ['\u{FE0E}', '\u{FE0F}'];
    let cleaned = (!text.is_ascii() && text.contains(selectors)).then(|| text.replace(selectors, ""));
    let lines = reader.lines(cleaned.as_deref().unwrap_or(text))?;
    let grid = if moving_ai::is_header(&lines) {
        reader.moving_ai(&lines)?
    } else {
        let (rows, notation) = reader.rows(&lines)?;
        reader.check_spacing(&rows, notation)?;
        reader.cells(&rows, notation).map_err(|problem| reader.with_wall_advice(problem, &rows))?
    };
    if let Some(walls) = options.walls.as_deref().filter(|_| !reader.seen.has_wall) {
        notes.push(say!(lang, WallsMatchNothing, file = name, walls = spell(Advice::Walls(walls))));
    }
    let world = reader.finish(grid)?;
    if !reader.assumed.is_empty() {
        notes.push(say!(
            lang,
            MapAssumed,
            file = name,
            what = reader.assumed.join(Msg::Semicolon.text(lang))
        ));
    }
    Ok(world)
}
