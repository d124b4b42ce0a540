//! Gives each room a cell of a lattice, so that north is up wherever a plane allows it.
//!
//! Rooms that compass links join form an island. Islands are laid out alone, and then set down near the room that
//! leads to them, above or below it if the way is up or down. An edge is drawn straight only if it runs in its own
//! direction and crosses no room.

use std::cmp::Ordering;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Chart, Edge};
use crate::world::Direction;

pub type Point = (i32, i32);

pub struct Layout {
    /// From (0, 0), with no empty row or column.
    pub cells: Vec<Point>,
    pub size: (usize, usize),
    pub is_straight: Vec<bool>,
}

/// The cells strictly between two, if the second lies that way from the first. A diagonal spans one step only.
pub fn between((x, y): Point, to: Point, (dx, dy): Point) -> Option<impl Iterator<Item = Point>> {
    let steps = (to.0 - x).abs().max((to.1 - y).abs());
    let is_in_line = steps > 0 && to == (x + dx * steps, y + dy * steps) && (steps == 1 || dx * dy == 0);
    is_in_line.then(|| (1..steps).map(move |step| (x + dx * step, y + dy * step)))
}

struct Placer {
    /// For each node, its neighbours, and the step to each if it has one.
    neighbours: Vec<Vec<(usize, Option<Point>)>>,
    /// For two nodes that stairs join, how the second one's row should compare with the first one's.
    stairs: FxHashMap<(usize, usize), Ordering>,
    cells: Vec<Option<Point>>,
}

impl Layout {
    /// The chart's edges that are drawn straight, or else those that are not.
    pub fn edges<'c>(&self, chart: &'c Chart, straight: bool) -> impl Iterator<Item = &'c Edge> {
        chart.edges.iter().zip(&self.is_straight).filter(move |pair| *pair.1 == straight).map(|pair| pair.0)
    }

    pub fn of(chart: &Chart) -> Layout {
        let mut placer = Placer {
            neighbours: vec![Vec::new(); chart.nodes.len()],
            stairs: FxHashMap::default(),
            cells: vec![None; chart.nodes.len()],
        };
        for edge in &chart.edges {
            placer.neighbours[edge.from].push((edge.to, edge.offset()));
            placer.neighbours[edge.to].push((edge.from, edge.offset().map(|(dx, dy)| (-dx, -dy))));
            let rows = match edge.out {
                Direction::Up => Ordering::Less,
                Direction::Down => Ordering::Greater,
                _ => continue,
            };
            placer.stairs.extend([((edge.from, edge.to), rows), ((edge.to, edge.from), rows.reverse())]);
        }
        let (cells, size) = squeezed(placer.place_islands());
        let rooms: FxHashSet<Point> = cells.iter().copied().collect();
        let mut drawn = FxHashSet::default();
        let is_straight = chart.edges.iter().map(|edge| {
            let way = edge.offset().and_then(|offset| between(cells[edge.from], cells[edge.to], offset));
            way.is_some_and(|mut way| !way.any(|cell| rooms.contains(&cell)))
                && drawn.insert((edge.from.min(edge.to), edge.from.max(edge.to)))
        });
        Layout { is_straight: is_straight.collect(), cells, size }
    }
}

impl Placer {
    fn place_islands(mut self) -> Vec<Point> {
        let mut taken = FxHashSet::default();
        // Each island's first room, the cell that it should be near, and on which side of that cell's row.
        let mut pending = VecDeque::new();
        let (mut stray_row, mut strays) = (0, 0..self.cells.len());
        while let Some((first, near, side)) =
            pending.pop_front().or_else(|| strays.next().map(|node| (node, (0, stray_row), None)))
        {
            if self.cells[first].is_some() {
                continue;
            }
            let island = self.lay_out_island(first);
            let covered: Vec<Point> = island.iter().flat_map(|&node| self.covered_by(node)).collect();
            let (x, y) = self.cell(first);
            let is_free = |&(left, top): &Point| {
                covered.iter().all(|cell| !taken.contains(&(cell.0 - x + left, cell.1 - y + top)))
            };
            let is_on_its_side = |cell: &Point| side.is_none_or(|side| cell.1.cmp(&near.1) == side);
            let (left, top) = rings(near).filter(is_on_its_side).find(is_free).unwrap_or(near);
            let moved = |cell: Point| (cell.0 - x + left, cell.1 - y + top);
            taken.extend(covered.iter().copied().map(moved));
            for &node in &island {
                let cell = moved(self.cell(node));
                self.cells[node] = Some(cell);
                stray_row = stray_row.max(cell.1 - 8);
                for &(next, _) in &self.neighbours[node] {
                    pending.push_back((next, cell, self.stairs.get(&(node, next)).copied()));
                }
            }
        }
        self.cells.into_iter().flatten().collect()
    }

    fn cell(&self, node: usize) -> Point {
        self.cells[node].unwrap_or_default()
    }

    /// The node's cell, and those that its straight links run through.
    fn covered_by(&self, node: usize) -> impl Iterator<Item = Point> {
        let ways = self.neighbours[node]
            .iter()
            .filter_map(move |&(next, offset)| between(self.cell(node), self.cells[next]?, offset?));
        [self.cell(node)].into_iter().chain(ways.flatten())
    }

    fn lay_out_island(&mut self, first: usize) -> Vec<usize> {
        self.cells[first] = Some((0, 0));
        let (mut island, mut taken, mut at) = (vec![first], FxHashSet::from_iter([(0, 0)]), 0);
        while let Some(&node) = island.get(at) {
            for (next, offset) in self.neighbours[node].clone() {
                let Some((dx, dy)) = offset.filter(|_| self.cells[next].is_none()) else { continue };
                let (x, y) = self.cell(node);
                if taken.contains(&(x + dx, y + dy)) {
                    // Opens a new row or column beside this room, by pushing away all that lies beyond it.
                    let pushed =
                        |at: i32, from: i32, step: i32| at + if (at - from) * step > 0 { step } else { 0 };
                    for &other in &island {
                        self.cells[other] =
                            self.cells[other].map(|cell| (pushed(cell.0, x, dx), pushed(cell.1, y, dy)));
                    }
                    taken = island.iter().map(|&other| self.cell(other)).collect();
                }
                self.cells[next] = Some((x + dx, y + dy));
                taken.insert((x + dx, y + dy));
                island.push(next);
            }
            at += 1;
        }
        for &node in island.iter().rev() {
            self.straighten(node, &mut taken);
        }
        island
    }

    /// The sides of a loop need not be equally long, so a room may slide to where more of its links are in line.
    fn straighten(&mut self, node: usize, taken: &mut FxHashSet<Point>) {
        const FURTHEST: i32 = 6;
        let home = self.cell(node);
        let links: Vec<(Point, Point)> = self.neighbours[node]
            .iter()
            .filter_map(|&(next, offset)| Some((self.cells[next]?, offset?)))
            .collect();
        let is_in_the_way = |cell: Point| cell != home && taken.contains(&cell);
        let in_line = |cell: Point| {
            let ways = links.iter().filter_map(|&(other, offset)| between(cell, other, offset));
            ways.map(|mut way| usize::from(!way.any(is_in_the_way))).sum::<usize>()
        };
        if in_line(home) == links.len() {
            return;
        }
        let candidates = links
            .iter()
            .flat_map(|&((x, y), (dx, dy))| (1..=FURTHEST).map(move |step| (x - dx * step, y - dy * step)));
        if let Some(better) = candidates
            .filter(|cell| !taken.contains(cell))
            .max_by_key(|&cell| in_line(cell))
            .filter(|&cell| in_line(cell) > in_line(home))
        {
            taken.remove(&home);
            taken.insert(better);
            self.cells[node] = Some(better);
        }
    }
}

/// Every cell, nearest first. Corners come before sides, which are left for compass links to be read by.
fn rings((x, y): Point) -> impl Iterator<Item = Point> {
    let ring = move |radius: i32| {
        (0..2 * radius).flat_map(move |at| {
            [(radius - at, -radius), (at - radius, radius), (radius, radius - at), (-radius, at - radius)]
        })
    };
    [(0, 0)].into_iter().chain((1..).flat_map(ring)).map(move |(dx, dy)| (x + dx, y + dy))
}

/// Renumbers rows and columns from 0, leaving out the empty ones.
fn squeezed(cells: Vec<Point>) -> (Vec<Point>, (usize, usize)) {
    let [columns, rows] = [|cell: &Point| cell.0, |cell: &Point| cell.1].map(|axis| {
        let mut used: Vec<i32> = cells.iter().map(axis).collect();
        used.sort_unstable();
        used.dedup();
        used
    });
    let rank = |used: &[i32], at: i32| used.partition_point(|&other| other < at) as i32;
    (cells.iter().map(|&(x, y)| (rank(&columns, x), rank(&rows, y))).collect(), (columns.len(), rows.len()))
}
