//! The author's map, with where each room is written.

use serde_json::{Value, json};

use crate::grid::draw::GridPicture;
use crate::play::chart::Chart;
use crate::{Lang, Report, World};

/// The map is drawn after each pause in typing, so it must stay quick for a browser to lay out.
const MOST_ROOMS: usize = 2000;
const MOST_CELLS: usize = 250_000;

/// The `Drawing` of `web/studio/protocol.d.ts`, or null if the world is too large.
pub fn draw(world: &World, report: Option<&Report>, lang: Lang) -> Value {
    if let Some(grid) = world.grid() {
        let is_small = grid.width() as usize * grid.height() as usize <= MOST_CELLS;
        let picture = is_small.then(|| GridPicture::of(world)).flatten();
        return json!(picture.map(|picture| json!({"svg": picture.svg(), "rooms": []})));
    }
    let chart = (world.rooms().len() <= MOST_ROOMS).then(|| Chart::of_world(world, lang)).flatten();
    let Some(mut chart) = chart else { return Value::Null };
    if let Some(report) = report {
        chart.add_findings(report);
    }
    let rooms = chart.nodes.iter().filter_map(|node| node.room).map(|room| {
        let room = &world.rooms()[room];
        json!({"id": room.id, "at": room.span.locate_in(&world.sources[room.span.file as usize])})
    });
    json!({"svg": chart.svg(), "rooms": rooms.collect::<Vec<_>>()})
}
