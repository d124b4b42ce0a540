//! The state of reading one map, and the choice of its start and goal.

use crate::lang::{Lang, Msg};
use crate::problem::{Code, Problem};
use crate::say;
use crate::world::{Cell, Grid, Moves};

/// What a map file cannot say for itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct GridOptions {
    pub moves: Option<Moves>,
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    /// These characters are walls, and all others floor.
    pub walls: Option<String>,
}

impl GridOptions {
    #[must_use]
    pub fn or(self, fallback: GridOptions) -> GridOptions {
        GridOptions {
            moves: self.moves.or(fallback.moves),
            start: self.start.or(fallback.start),
            goal: self.goal.or(fallback.goal),
            walls: self.walls.or(fallback.walls),
        }
    }
}

pub struct Map {
    pub grid: Grid,
    pub start: Cell,
    pub goal: Cell,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Start,
    Goal,
}

impl End {
    pub fn option(self) -> &'static str {
        ["--start", "--goal"][self as usize]
    }

    pub fn noun(self) -> Msg {
        [Msg::TheStart, Msg::TheGoal][self as usize]
    }
}

pub struct Reader<'a> {
    pub name: &'a str,
    pub options: &'a GridOptions,
    pub lang: Lang,
    pub assumed: Vec<String>,
    pub markers: [Option<Cell>; 2],
    /// The `--walls` value that would read the file the other way round.
    pub floor_character: char,
}

impl<'a> Reader<'a> {
    pub fn new(name: &'a str, options: &'a GridOptions, lang: Lang) -> Self {
        Reader { name, options, lang, assumed: Vec::new(), markers: [None; 2], floor_character: '0' }
    }

    pub fn given(&self, end: End) -> Option<Cell> {
        [self.options.start, self.options.goal][end as usize]
    }

    pub fn whole_file_problem(&self, code: Code, message: &str) -> Problem {
        Problem::new(code, say!(self.lang, InFile, file = self.name, message = message))
    }

    pub fn finish(&mut self, mut grid: Grid) -> Result<Map, Problem> {
        grid.moves = self.options.moves.unwrap_or(grid.moves);
        let start = self.end(&grid, End::Start, Cell { x: 1, y: 1 })?;
        let goal = self.end(&grid, End::Goal, Cell { x: grid.width(), y: grid.height() })?;
        Ok(Map { grid, start, goal })
    }

    fn end(&mut self, grid: &Grid, end: End, corner: Cell) -> Result<Cell, Problem> {
        let (lang, given, marked) = (self.lang, self.given(end), self.markers[end as usize]);
        let (cell, noun) = (given.or(marked).unwrap_or(corner), end.noun().text(lang));
        if grid.is_floor(cell) {
            if given.is_none() && marked.is_some() {
                self.assumed.push(say!(lang, MarkerFound, end = noun, cell = cell));
            }
            return Ok(cell);
        }
        if !grid.contains(cell) {
            let message =
                say!(lang, EndOutside, end = noun, cell = cell, width = grid.width(), height = grid.height());
            return Err(self.whole_file_problem(Code::BadMap, &message));
        }
        let mut help = say!(lang, EndIsWallHelp, floor = self.floor_character);
        let gaps = border_gaps(grid);
        if !gaps.is_empty() {
            help = say!(lang, BorderGaps, help = help, gaps = gaps.join(" "));
        }
        Err(self
            .whole_file_problem(Code::BadMap, &say!(lang, EndIsWall, end = noun, cell = cell))
            .with_help(help))
    }
}

fn border_gaps(grid: &Grid) -> Vec<String> {
    const MOST: usize = 8;
    let (width, height) = (grid.width(), grid.height());
    let border = (1..=height).flat_map(|y| {
        let stride = if y == 1 || y == height { 1 } else { (width as usize - 1).max(1) };
        (1..=width).step_by(stride).map(move |x| Cell { x, y })
    });
    let gaps = border.filter(|&cell| grid.is_floor(cell)).take(MOST + 1).enumerate();
    gaps.map(|(count, cell)| if count < MOST { format!("({cell})") } else { "…".into() }).collect()
}
