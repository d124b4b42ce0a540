//! What each cell of a grid shows, in whatever format it is then drawn.

use crate::engine::Route;
use crate::grid::solve::Visit;
use crate::world::{Cell, Grid, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Wall,
    Floor,
    Start,
    Goal,
    Route,
    Abandoned,
    /// The distance from the start.
    Number(u32),
}

pub struct GridPicture<'w> {
    pub(super) grid: &'w Grid,
    world: &'w World,
    /// Empty until something is drawn over the floor.
    pub(super) trail: Vec<Trail>,
    /// One more than each cell's number; empty if none has one.
    numbers: Vec<u32>,
    pub(super) highest_number: u32,
    pub(super) route: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trail {
    None,
    Route,
    Abandoned,
}

impl<'w> GridPicture<'w> {
    /// `None` unless the world is a grid.
    pub fn of(world: &'w World) -> Option<Self> {
        Some(GridPicture {
            grid: world.grid()?,
            world,
            trail: Vec::new(),
            numbers: Vec::new(),
            highest_number: 0,
            route: Vec::new(),
        })
    }

    pub fn size(&self) -> (usize, usize) {
        (self.grid.width() as usize, self.grid.height() as usize)
    }

    fn lay_trail(&mut self, cell: Cell, trail: Trail) {
        self.trail.resize(self.size().0 * self.size().1, Trail::None);
        self.trail[self.grid.index(cell)] = trail;
    }

    pub fn record(&mut self, visit: Visit) {
        match visit {
            Visit::Entered(room) => self.lay_trail(Cell::of(room), Trail::Route),
            Visit::Abandoned(room) => self.lay_trail(Cell::of(room), Trail::Abandoned),
            Visit::Numbered(room, number) => {
                self.numbers.resize(self.size().0 * self.size().1, 0);
                self.numbers[self.grid.index(Cell::of(room))] = number + 1;
                self.highest_number = number;
            }
        }
    }

    pub fn add_route(&mut self, route: &Route) {
        self.route = route.rooms().map(Cell::of).collect();
        for at in 0..self.route.len() {
            self.lay_trail(self.route[at], Trail::Route);
        }
    }

    pub(super) fn number(&self, cell: Cell) -> Option<u32> {
        self.numbers.get(self.grid.index(cell))?.checked_sub(1)
    }

    pub(super) fn mark(&self, cell: Cell) -> Mark {
        match self.trail.get(self.grid.index(cell)) {
            _ if !self.grid.is_floor(cell) => Mark::Wall,
            _ if cell.room() == self.world.start() => Mark::Start,
            _ if cell == self.world.goal_cell() => Mark::Goal,
            Some(Trail::Route) => Mark::Route,
            Some(Trail::Abandoned) => Mark::Abandoned,
            _ => self.number(cell).map_or(Mark::Floor, Mark::Number),
        }
    }
}
