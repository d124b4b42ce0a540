//! `solve` on grids, beside the `pathfinding` crate and a plain flat-array search. Each time is the best of a few runs.

mod support;

use std::collections::VecDeque;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use mazewright::{Budget, Cell, GridOptions, Loader, Moves, World, solve};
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
    fn new(map: &str, ways: usize) -> Flat {
        let floor = map.lines().flat_map(|line| line.bytes().map(|byte| byte == b'0')).collect();
        Flat { floor, side: map.lines().count() as i32, ways }
    }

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

/// A square of `0` and `1`, and how it is walked.
#[derive(Clone)]
struct Map {
    text: String,
    moves: Moves,
}

struct Query {
    start: Cell,
    goal: Cell,
    world: World,
}

struct Case {
    name: &'static str,
    map: Map,
    flat: Flat,
    queries: Vec<Query>,
}

type Solver = fn(&Case, &Query) -> Option<usize>;

fn point(cell: Cell) -> Point {
    (cell.x as i32 - 1, cell.y as i32 - 1)
}

const SOLVERS: [(&str, Solver); 5] = [
    ("ours", |_, query| shortest(&query.world)),
    ("flat", |case, &Query { start, goal, .. }| case.flat.search(point(start), point(goal))),
    ("bfs", |case, &Query { start, goal, .. }| {
        bfs(&point(start), |&at| case.flat.neighbours(at), |&at| at == point(goal))
            .map(|route| route.len() - 1)
    }),
    ("bidirectional", |case, &Query { start, goal, .. }| {
        bfs_bidirectional(
            &point(start),
            &point(goal),
            |&at| case.flat.neighbours(at),
            |&at| case.flat.neighbours(at),
        )
        .map(|route| route.len() - 1)
    }),
    ("astar", |case, &Query { start, goal, .. }| {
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

fn shortest(world: &World) -> Option<usize> {
    solve(world, &mut Budget::new(|_| true)).route().map(|route| route.moves())
}

impl Map {
    /// The first seed whose map can be crossed from corner to corner without any digging.
    fn generate(options: &str, moves: Moves, side: u32) -> Map {
        let generate = |seed: u32| {
            let arguments = format!("generate {options} --size {side} --seed {seed}");
            let output = Command::new(MAZEWRIGHT).args(arguments.split(' ')).output().unwrap();
            Map { text: String::from_utf8(output.stdout).unwrap(), moves }
        };
        (1..).map(generate).find(|map| shortest(&map.query(corners(side)).world).is_some()).unwrap()
    }

    fn query(&self, (start, goal): (Cell, Cell)) -> Query {
        let mut options = GridOptions::default();
        (options.moves, options.start, options.goal) = (Some(self.moves), Some(start), Some(goal));
        Query {
            start,
            goal,
            world: Loader::default().with_grid_options(options).load("map.txt", &self.text).unwrap(),
        }
    }

    fn is_floor(&self, Cell { x, y }: Cell) -> bool {
        self.text.as_bytes()[((y - 1) * (SIDE + 1) + x - 1) as usize] == b'0'
    }

    /// With a wall around the last `size` rows and columns.
    fn walled_off(&self, size: u32) -> Map {
        let mark =
            |cell: Cell| if self.is_floor(cell) && cell.x.min(cell.y) != SIDE - size { '0' } else { '1' };
        let row = |y| (1..=SIDE).map(move |x| mark(Cell { x, y })).chain(['\n']);
        Map { text: (1..=SIDE).flat_map(row).collect(), moves: self.moves }
    }

    fn random_pairs(&self) -> Vec<(Cell, Cell)> {
        let scattered = (1u32..).map(|n| Cell {
            x: 1 + (n.wrapping_mul(0x9E37_79B9) >> 20),
            y: 1 + (n.wrapping_mul(n).wrapping_mul(0x85EB_CA6B) >> 20),
        });
        let ends: Vec<Cell> = scattered.filter(|&cell| self.is_floor(cell)).take(12).collect();
        ends.chunks(2).map(|pair| (pair[0], pair[1])).collect()
    }
}

fn case(name: &'static str, map: Map, ends: Vec<(Cell, Cell)>) -> Case {
    let flat = Flat::new(&map.text, if map.moves == Moves::Four { 4 } else { 8 });
    Case { name, flat, queries: ends.into_iter().map(|ends| map.query(ends)).collect(), map }
}

fn cases() -> Vec<Case> {
    let noise = |density, side| Map::generate(&format!("--density {density}"), Moves::Eight, side);
    let perfect = |algorithm| Map::generate(&format!("--algorithm {algorithm}"), Moves::Four, SIDE);
    let (open, maze) = (noise(0.3, SIDE), perfect("backtracker"));
    let across = || vec![corners(SIDE)];
    vec![
        case("30% walls", open.clone(), across()),
        case("50% walls", noise(0.5, SIDE), across()),
        case("backtracker maze", maze.clone(), across()),
        case("prim maze", perfect("prim"), across()),
        case("wilson maze", perfect("wilson"), across()),
        case("6 random pairs, 30% walls", open.clone(), open.random_pairs()),
        case("6 random pairs, backtracker", maze.clone(), maze.random_pairs()),
        case("goal in a walled-off quarter", open.walled_off(SIDE / 2), across()),
        case("goal walled in alone", open.walled_off(1), across()),
        case("30% walls, a tenth of the cells", noise(0.3, 1295), vec![corners(1295)]),
    ]
}

fn solve_all(case: &Case, solver: Solver) -> Vec<Option<usize>> {
    case.queries.iter().map(|query| solver(case, query)).collect()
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
    let flat = Flat::new(&fs::read_to_string(path).unwrap(), ways);
    println!("{:?}", flat.search((0, 0), (flat.side - 1, flat.side - 1)));
}

fn whole_process(case: &Case) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.txt");
    fs::write(&path, &case.map.text).unwrap();
    let mut solve = Command::new(MAZEWRIGHT);
    solve.args(["solve", "--moves", &case.map.moves.to_string()]).arg(&path);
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
    println!(
        "\n{:32} {:>8} {:>8} {:>12} {:>9} {:>9}",
        "ms", "solve", "flat", "pathfinding", "vs flat", "vs crate"
    );
    cases.iter().for_each(compare);
    println!("\nThe whole process, reading the file included:");
    cases.iter().filter(|case| case.queries.len() == 1).for_each(whole_process);
}
