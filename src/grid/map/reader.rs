//! The state of reading one map, and the choice of its start and goal.

use crate::base::lang::{Lang, Msg, say};
use crate::base::problem::{Advice, Code, Problem, Spelling};
use crate::load::GridOptions;
use crate::world::{Cell, Grid, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Start,
    Goal,
}

impl End {
    pub fn noun(self) -> Msg {
        [Msg::TheStart, Msg::TheGoal][self as usize]
    }
}

pub struct MapReader<'a> {
    pub name: &'a str,
    pub options: &'a GridOptions,
    pub lang: Lang,
    /// What had to be assumed, for one note.
    pub assumed: Vec<String>,
    pub spell: Spelling,
    pub seen: Seen,
}

/// What the cells have shown so far.
#[derive(Default)]
pub struct Seen {
    pub markers: [Option<Cell>; 2],
    /// Whether the file is of digits, with a `0` among them, and so may use `1` for floor.
    pub may_be_inverted: bool,
    pub has_wall: bool,
    pub has_unknown_symbol: bool,
}

impl MapReader<'_> {
    pub fn advice_for(&self, end: End) -> String {
        (self.spell)([Advice::Start, Advice::Goal][end as usize])
    }

    pub fn given(&self, end: End) -> Option<Cell> {
        [self.options.start, self.options.goal][end as usize]
    }

    pub fn whole_file_problem(&self, code: Code, message: &str) -> Problem {
        Problem::new(code, say!(self.lang, InFile, file = self.name, message = message))
    }

    pub fn finish(&mut self, mut grid: Grid) -> Result<World, Problem> {
        grid.moves = self.options.moves.unwrap_or(grid.moves);
        let start = self.end(&grid, End::Start, Cell { x: 1, y: 1 })?;
        let goal = self.end(&grid, End::Goal, Cell { x: grid.width(), y: grid.height() })?;
        Ok(World::of_grid(grid, start, goal))
    }

    fn end(&mut self, grid: &Grid, end: End, corner: Cell) -> Result<Cell, Problem> {
        let (lang, given, marked) = (self.lang, self.given(end), self.seen.markers[end as usize]);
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
        let [start, goal] = [End::Start, End::Goal].map(|end| self.advice_for(end));
        let mut help = say!(lang, EndIsWallHelp, start = start, goal = goal);
        let (gaps, has_border) = border_gaps(grid);
        if !gaps.is_empty() {
            help = say!(lang, BorderGaps, help = help, gaps = gaps.join(" "));
        }
        // Read the other way round, a border would be a road around the maze.
        if self.seen.may_be_inverted && !has_border && given.is_none() {
            help = say!(lang, MayBeInverted, walls = (self.spell)(Advice::Walls("0")), help = help);
        }
        let message = say!(lang, EndIsWall, end = noun, cell = cell);
        Err(self.whole_file_problem(Code::BadMap, &message).with_help(help))
    }
}

/// The first few floor cells at the edge, and whether the rest of the edge is a border of wall.
fn border_gaps(grid: &Grid) -> (Vec<String>, bool) {
    const MOST: usize = 8;
    let (width, height) = (grid.width(), grid.height());
    let border = (1..=height).flat_map(|y| {
        let stride = if y == 1 || y == height { 1 } else { (width as usize - 1).max(1) };
        (1..=width).step_by(stride).map(move |x| Cell { x, y })
    });
    let gaps: Vec<Cell> = border.filter(|&cell| grid.is_floor(cell)).collect();
    let has_border = gaps.len() <= ((width + height) as usize / 3).max(2)
        && !gaps.iter().any(|gap| [1, width].contains(&gap.x) && [1, height].contains(&gap.y));
    let listed = gaps.iter().take(MOST).map(|cell| format!("({cell})"));
    (listed.chain((gaps.len() > MOST).then(|| "…".into())).collect(), has_border)
}
