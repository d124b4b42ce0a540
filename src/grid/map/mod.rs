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
use crate::base::lang::say;
use crate::base::lang::{Lang, Msg};
use crate::base::problem::{Advice, Problem, Spelling};
use crate::load::GridOptions;
use crate::world::World;

pub fn read(
    name: &str,
    text: &str,
    options: &GridOptions,
    spell: Spelling,
    lang: Lang,
    notes: &mut Vec<String>,
) -> Result<World, Problem> {
    let (assumed, markers, [may_be_inverted, has_met_wall, has_met_stranger]) = Default::default();
    let mut reader = Reader {
        name,
        options,
        lang,
        assumed,
        markers,
        spell,
        may_be_inverted,
        has_met_wall,
        has_met_stranger,
    };
    // These only choose how the emoji before them is drawn, and are no cells.
    let selectors = ['\u{FE0E}', '\u{FE0F}'];
    let cleaned = (!text.is_ascii() && text.contains(selectors)).then(|| text.replace(selectors, ""));
    let lines = reader.lines(cleaned.as_deref().unwrap_or(text))?;
    let grid = if moving_ai::is_header(&lines) {
        reader.moving_ai(&lines)?
    } else {
        let (rows, style) = reader.rows(&lines)?;
        reader.check_spacing(&rows, style)?;
        reader.cells(&rows, style).map_err(|problem| reader.with_wall_advice(problem, &rows))?
    };
    if let Some(walls) = options.walls.as_deref().filter(|_| !reader.has_met_wall) {
        notes.push(say!(lang, WallsMatchNothing, file = name, walls = spell(Advice::Walls(walls))));
    }
    let (map, what) = (reader.finish(grid)?, reader.assumed.join(Msg::Semicolon.text(lang)));
    notes.extend((!what.is_empty()).then(|| say!(lang, MapAssumed, file = name, what = what)));
    Ok(World::of_grid(map.grid, map.start, map.goal))
}
