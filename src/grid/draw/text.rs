//! Grids in a terminal.

use super::picture::{GridPicture, Mark, Trail};
use super::tiles::{SIGHT, Tile, tiles};
use crate::base::lang::{Lang, Msg, say};
use crate::world::{Cell, Grid};

impl GridPicture<'_> {
    /// `paint` may wrap each cell in colour; it is also told how far along the numbers the cell is, from 0 to 1.
    /// Numbers that would not fit the columns are cut to their last digit.
    pub fn text(&self, columns: usize, paint: &dyn Fn(Mark, f32, &str) -> String) -> String {
        // A number needs room for a star that marks the route.
        let whole = self.highest_number.max(1).ilog10() as usize + 2;
        let (width, modulus) =
            if whole.saturating_mul(self.size().0) <= columns { (whole, u32::MAX) } else { (2, 10) };
        let mut out = String::new();
        for y in 1..=self.grid.height() {
            for cell in (1..=self.grid.width()).map(|x| Cell { x, y }) {
                let (mark, number) = (self.mark(cell), self.number(cell));
                let glyph = match mark {
                    Mark::Wall => "#".repeat(width),
                    Mark::Floor => ".".into(),
                    Mark::Start => "S".into(),
                    Mark::Goal => "G".into(),
                    Mark::Route => number.map_or("*".into(), |number| format!("*{}", number % modulus)),
                    Mark::Abandoned => "x".into(),
                    Mark::Number(number) => (number % modulus).to_string(),
                };
                let heat = number.unwrap_or(0) as f32 / self.highest_number.max(1) as f32;
                out.push_str(&paint(mark, heat, &format!("{glyph:>width$}")));
            }
            out.push('\n');
        }
        out
    }

    /// Explains only the marks that this picture has.
    pub fn legend(&self, lang: Lang) -> String {
        let entries = [
            (true, Msg::GridLegend),
            (!self.route.is_empty(), Msg::LegendRoute),
            (self.trail.contains(&Trail::Abandoned), Msg::LegendAbandoned),
            (self.highest_number > 0, Msg::LegendNumbers),
        ];
        Msg::Comma
            .join(lang, entries.into_iter().filter(|entry| entry.0).map(|(_, message)| message.text(lang)))
    }

    /// For screen readers: the stretches of floor in each row, and the route.
    pub fn in_words(&self, lang: Lang) -> String {
        let row = |y| {
            let floor: Vec<u32> =
                (1..=self.grid.width()).filter(|&x| self.grid.is_floor(Cell { x, y })).collect();
            let stretches = floor.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
                [first, .., last] => format!("{first}-{last}"),
                _ => run[0].to_string(),
            });
            say!(lang, FloorInRow, y = y, list = Msg::Comma.join(lang, stretches)) + "\n"
        };
        let route = self.route.iter().map(|cell| format!("({cell})")).collect::<Vec<_>>().join(" ");
        (1..=self.grid.height())
            .map(row)
            .chain((!route.is_empty()).then(|| say!(lang, PathLetters, list = route) + "\n"))
            .collect()
    }
}

fn window(rows: &[Vec<Tile>]) -> String {
    let glyph = |tile: &Tile| match tile {
        Tile::Unseen => "  ",
        Tile::Player => " @",
        Tile::Goal => " G",
        Tile::Floor | Tile::Walked => " .",
        Tile::Wall => "##",
    };
    let lines = rows.iter().map(|row| row.iter().map(glyph).collect::<String>().trim_end().to_owned());
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

pub fn surroundings(grid: &Grid, here: Cell, goal: Cell) -> String {
    window(&tiles(grid, &[here], goal, SIGHT))
}

/// What has been in sight from anywhere on the trail, as far as a screen can show around its last cell.
pub fn explored(grid: &Grid, trail: &[Cell], goal: Cell, columns: usize) -> String {
    const FURTHEST: u32 = 40;
    let is_narrow = grid.width() as usize + 2 <= columns / 2;
    let across =
        if is_narrow { FURTHEST } else { (columns / 4).saturating_sub(1).min(FURTHEST as usize) as u32 };
    window(&tiles(grid, trail, goal, (across, FURTHEST)))
}
