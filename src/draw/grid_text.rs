//! Grids in a terminal.

use super::grid_picture::{GridPicture, Mark};
use crate::world::{Cell, Grid};

impl GridPicture<'_> {
    fn cell_width(&self) -> usize {
        // A number needs room for a star that marks the route, and for a gap.
        if self.highest_number == 0 { 2 } else { self.highest_number.ilog10() as usize + 3 }
    }

    /// The columns that [`GridPicture::text`] takes.
    pub fn text_width(&self) -> usize {
        self.size().0 * self.cell_width()
    }

    /// `paint` may wrap each cell in colour; it is also told how far along the numbers the cell is, from 0 to 1.
    pub fn text(&self, paint: &dyn Fn(Mark, f32, &str) -> String) -> String {
        let width = self.cell_width();
        let mut out = String::new();
        for y in 1..=self.grid.height() {
            for cell in (1..=self.grid.width()).map(|x| Cell { x, y }) {
                let (mark, number) = (self.mark(cell), self.number(cell));
                let glyph = match mark {
                    Mark::Wall => "#".repeat(width),
                    Mark::Floor => ".".into(),
                    Mark::Start => "S".into(),
                    Mark::Goal => "G".into(),
                    Mark::Route => number.map_or("*".into(), |number| format!("*{number}")),
                    Mark::Abandoned => "x".into(),
                    Mark::Number(number) => number.to_string(),
                };
                let heat = number.unwrap_or(0) as f32 / self.highest_number.max(1) as f32;
                out.push_str(&paint(mark, heat, &format!("{glyph:>width$}")));
            }
            out.push('\n');
        }
        out
    }
}

/// The cells around the player, with one ring of wall where the map ends.
pub fn surroundings(grid: &Grid, here: Cell, goal: Cell) -> String {
    const REACH: (u32, u32) = (7, 4);
    let around =
        |centre: u32, reach: u32, side: u32| centre.saturating_sub(reach)..=(centre + reach).min(side + 1);
    let row = |y| {
        let glyph = |x| match (Cell { x, y }) {
            cell if cell == here => " @",
            cell if cell == goal => " G",
            cell if grid.is_floor(cell) => " .",
            _ => "##",
        };
        around(here.x, REACH.0, grid.width()).map(glyph).collect::<String>()
    };
    around(here.y, REACH.1, grid.height()).map(row).collect::<Vec<_>>().join("\n")
}
