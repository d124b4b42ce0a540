//! The fast grid solver beside the `pathfinding` crate and a plain flat-array search.
//!
//! Criterion times the fast solver and the flat search. The three `pathfinding` functions take seconds each, so the
//! closing table times all five alike, by the best of a few runs.

mod support;

use std::collections::VecDeque;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use criterion::{Criterion, SamplingMode};
use mazewright::unstable::testing::fast;
use mazewright::unstable::tools::{Algorithm, Grid, Plan, generate};
use mazewright::{Budget, Cell, Moves};
use pathfinding::prelude::{astar, bfs, bfs_bidirectional};
use support::{MAZEWRIGHT, is_benchmarking, measure};

const SIDE: u32 = 4096;
const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

/// With this flag, a map file and 4 or 8, the benchmark is the plain program that it compares ours with.
const FLAT_PROGRAM: &str = "--flat-program";

type Point = (i32, i32);

/// The map as the peers want it.
struct Flat {
    floor: Vec<bool>,
    side: i32,
    ways: usize,
}

impl Flat {
    fn neighbours(&self, (x, y): Point) -> impl Iterator<Item = Point> + use<'_> {
        let inside = |at: i32| (0..self.side).contains(&at);
        STEPS[..self.ways]
            .iter()
            .map(move |(dx, dy)| (x + dx, y + dy))
            .filter(move |&(x, y)| inside(x) && inside(y) && self.floor[(y * self.side + x) as usize])
    }

    fn search(&self, start: Point, goal: Point) -> Option<usize> {
        let index = |(x, y): Point| (y * self.side + x) as usize;
        let mut parents = vec![u32::MAX; self.floor.len()];
        parents[index(start)] = index(start) as u32;
        let mut queue = VecDeque::from([start]);
        while let Some(here) = queue.pop_front() {
            if here == goal {
                let route: Vec<usize> = std::iter::successors(Some(index(goal)), |&at| {
                    (at != index(start)).then(|| parents[at] as usize)
                })
                .collect();
                return Some(route.len() - 1);
            }
            for next in self.neighbours(here) {
                if parents[index(next)] == u32::MAX {
                    parents[index(next)] = index(here) as u32;
                    queue.push_back(next);
                }
            }
        }
        None
    }
}

struct Case {
    name: &'static str,
    grid: Grid,
    flat: Flat,
    queries: Vec<(Cell, Cell)>,
}

type Solver = fn(&Case, Cell, Cell) -> Option<usize>;

fn point(cell: Cell) -> Point {
    (cell.x as i32 - 1, cell.y as i32 - 1)
}

const SOLVERS: [(&str, Solver); 5] = [
    ("fast", |case, start, goal| {
        fast(&case.grid, start, goal, &mut Budget::new(|_| true)).unwrap().map(|route| route.len())
    }),
    ("flat", |case, start, goal| case.flat.search(point(start), point(goal))),
    ("bfs", |case, start, goal| {
        bfs(&point(start), |&at| case.flat.neighbours(at), |&at| at == point(goal))
            .map(|route| route.len() - 1)
    }),
    ("bidirectional", |case, start, goal| {
        bfs_bidirectional(
            &point(start),
            &point(goal),
            |&at| case.flat.neighbours(at),
            |&at| case.flat.neighbours(at),
        )
        .map(|route| route.len() - 1)
    }),
    ("astar", |case, start, goal| {
        let gaps = |&(x, y): &Point| (x.abs_diff(point(goal).0), y.abs_diff(point(goal).1));
        let estimate = |at: &Point| {
            if case.flat.ways == 4 { gaps(at).0 + gaps(at).1 } else { gaps(at).0.max(gaps(at).1) }
        };
        astar(
            &point(start),
            |&at| case.flat.neighbours(at).map(|next| (next, 1)),
            estimate,
            |&at| at == point(goal),
        )
        .map(|(_, cost)| cost as usize)
    }),
];

fn corners(side: u32) -> (Cell, Cell) {
    (Cell { x: 1, y: 1 }, Cell { x: side, y: side })
}

/// The first seed whose map can be crossed from corner to corner without any digging.
fn map(algorithm: Algorithm, density: f64, side: u32) -> Grid {
    let moves = if algorithm == Algorithm::Noise { Moves::Eight } else { Moves::Four };
    let plan = |seed| Plan {
        algorithm,
        width: side,
        height: side,
        seed,
        density,
        braid: 0.0,
        solvable: false,
        moves,
    };
    let is_solvable = |grid: &Grid| {
        fast(grid, corners(side).0, corners(side).1, &mut Budget::new(|_| true)).unwrap().is_some()
    };
    (1..).map(|seed| generate(&plan(seed), &mut |_| {})).find(is_solvable).unwrap()
}

fn case(name: &'static str, grid: Grid, queries: Vec<(Cell, Cell)>) -> Case {
    let side = grid.width();
    let floor =
        (0..side * side).map(|at| grid.is_floor(Cell { x: at % side + 1, y: at / side + 1 })).collect();
    Case {
        name,
        flat: Flat { floor, side: side as i32, ways: if grid.moves == Moves::Four { 4 } else { 8 } },
        grid,
        queries,
    }
}

/// The map with a wall around the last `size` rows and columns.
fn walled_off(grid: &Grid, size: u32) -> Grid {
    let (mut walled, edge) = (Grid::solid(SIDE, SIDE), SIDE - size);
    let cells = (1..=SIDE).flat_map(|y| (1..=SIDE).map(move |x| Cell { x, y }));
    cells.filter(|&cell| grid.is_floor(cell) && cell.x.min(cell.y) != edge).for_each(|cell| walled.dig(cell));
    walled
}

fn random_pairs(name: &'static str, grid: &Grid) -> Case {
    let scattered = (1u32..).map(|n| Cell {
        x: 1 + (n.wrapping_mul(0x9E37_79B9) >> 20),
        y: 1 + (n.wrapping_mul(n).wrapping_mul(0x85EB_CA6B) >> 20),
    });
    let ends: Vec<Cell> = scattered.filter(|&cell| grid.is_floor(cell)).take(12).collect();
    case(name, grid.clone(), ends.chunks(2).map(|pair| (pair[0], pair[1])).collect())
}

fn cases() -> Vec<Case> {
    let (open, maze) = (map(Algorithm::Noise, 0.3, SIDE), map(Algorithm::Backtracker, 0.0, SIDE));
    let across = || vec![corners(SIDE)];
    vec![
        case("30% walls", open.clone(), across()),
        case("50% walls", map(Algorithm::Noise, 0.5, SIDE), across()),
        case("backtracker maze", maze.clone(), across()),
        case("prim maze", map(Algorithm::Prim, 0.0, SIDE), across()),
        case("wilson maze", map(Algorithm::Wilson, 0.0, SIDE), across()),
        random_pairs("6 random pairs, 30% walls", &open),
        random_pairs("6 random pairs, backtracker", &maze),
        case("goal in a walled-off quarter", walled_off(&open, SIDE / 2), across()),
        case("goal walled in alone", walled_off(&open, 1), across()),
        case("30% walls, a tenth of the cells", map(Algorithm::Noise, 0.3, 1295), vec![corners(1295)]),
    ]
}

fn solve_all(case: &Case, solver: Solver) -> Vec<Option<usize>> {
    case.queries.iter().map(|&(start, goal)| solver(case, start, goal)).collect()
}

fn compare(case: &Case) {
    let expected = solve_all(case, SOLVERS[1].1);
    let time = |(name, solver): (&str, Solver)| {
        let began = Instant::now();
        let run = |_| {
            let began = Instant::now();
            assert_eq!(solve_all(case, solver), expected, "{name} disagrees on {}", case.name);
            began.elapsed().as_secs_f64() * 1e3
        };
        (0..5)
            .take_while(|&runs| runs == 0 || began.elapsed() < Duration::from_secs(2))
            .map(run)
            .fold(f64::MAX, f64::min)
    };
    let [ours, flat, peers @ ..] = SOLVERS.map(time);
    let peer = peers.into_iter().fold(f64::MAX, f64::min);
    println!("{:32} {ours:8.1} {flat:8.1} {peer:12.1} {:8.1}x {:8.1}x", case.name, flat / ours, peer / ours);
}

/// The whole of a plain program that does the same job.
fn flat_program(path: &str, ways: usize) {
    let text = fs::read_to_string(path).unwrap();
    let side = text.lines().count() as i32;
    let flat = Flat {
        floor: text.lines().flat_map(|line| line.bytes().map(|byte| byte == b'0')).collect(),
        side,
        ways,
    };
    println!("{:?}", flat.search((0, 0), (side - 1, side - 1)));
}

fn whole_process(case: &Case) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.txt");
    fs::write(&path, case.grid.to_string()).unwrap();
    let mut solve = Command::new(MAZEWRIGHT);
    solve.args(["solve", "--moves", &case.grid.moves.to_string()]).arg(&path);
    let ours = measure(&mut solve, None, 9);
    let mut program = Command::new(env::current_exe().unwrap());
    let flat = measure(program.arg(FLAT_PROGRAM).arg(&path).arg(case.flat.ways.to_string()), None, 3);
    let ratio = flat.time.as_secs_f64() / ours.time.as_secs_f64();
    println!("{:32} mazewright {ours}   flat program {flat}   {ratio:.1}x", case.name);
}

fn main() {
    if let [_, flag, path, ways] = &env::args().collect::<Vec<_>>()[..]
        && flag == FLAT_PROGRAM
    {
        return flat_program(path, ways.parse().unwrap());
    } else if !is_benchmarking() {
        return;
    }
    let cases = cases();
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for case in &cases[..3] {
        let mut group = criterion.benchmark_group(case.name);
        for (name, solver) in &SOLVERS[..2] {
            group
                .sampling_mode(SamplingMode::Flat)
                .bench_function(*name, |bencher| bencher.iter(|| solve_all(case, *solver)));
        }
    }
    println!(
        "\n{:32} {:>8} {:>8} {:>12} {:>9} {:>9}",
        "ms", "fast", "flat", "pathfinding", "vs flat", "vs crate"
    );
    cases.iter().for_each(compare);
    println!("\nThe whole process, reading the file included:");
    cases.iter().filter(|case| case.queries == [corners(case.grid.width())]).for_each(whole_process);
}
