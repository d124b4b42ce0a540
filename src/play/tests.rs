//! The laws of the engine, on seeded random worlds and grids.

use std::fmt::Write;
use std::sync::Arc;

use crate::{Budget, Cell, GridOptions, Lang, Loader, Moves, Outcome, Session, Solution, World, solve};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::grid::solve::{Method, Strategy as Fast, walk};
use crate::prove::tests::every_action;
use crate::random_world::{Dice, random_world};
use crate::world::{Direction, Grid};

fn budget() -> Budget<'static> {
    Budget::new(|_| true)
}

/// Everything that an author can see of a game.
fn snapshot(session: &mut Session) -> String {
    format!("{} {} {}", session.outcome(), session.prompt(), session.enter("state"))
}

fn new_session(world: &Arc<World>) -> Session {
    Session::new(Arc::clone(world), Lang::English)
}

/// Mostly commands that have a chance of working.
fn random_lines(world: &World, seed: u64) -> Vec<String> {
    let commands: Vec<String> =
        every_action(world).into_iter().map(|action| action.spelled(world).to_string()).collect();
    let short: Vec<String> =
        commands.iter().filter(|command| command.split(' ').count() < 3).cloned().collect();
    let others = [
        "n",
        "s",
        "e",
        "w",
        "u",
        "d",
        "take all",
        "drop all",
        "back",
        "g",
        "x it",
        "i",
        "look",
        "map",
        "score",
        "unlock d0",
    ]
    .map(String::from)
    .to_vec();
    let mut dice = Dice::new(seed);
    let pools = [commands, short, others];
    (0..80)
        .map(|_| dice.below(3))
        .collect::<Vec<_>>()
        .into_iter()
        .map(|pool| dice.pick(&pools[pool]).clone())
        .collect()
}

fn random_grid(seed: u64, longest_side: usize) -> (String, GridOptions) {
    let mut dice = Dice::new(seed);
    let [width, height] = [(); 2].map(|()| 1 + dice.below(longest_side) as u32);
    let [start, goal] = [(); 2].map(|()| Cell {
        x: 1 + dice.below(width as usize) as u32,
        y: 1 + dice.below(height as usize) as u32,
    });
    let (walls, mut grid) = (*dice.pick(&[0, 10, 25, 35, 40, 50, 58]), Grid::solid(width, height));
    let cells = (1..=height).flat_map(|y| (1..=width).map(move |x| Cell { x, y }));
    cells.filter(|_| !dice.percent(walls)).chain([start, goal]).for_each(|cell| grid.dig(cell));
    // The size line keeps a narrow map's first row from reading as one.
    (
        format!("{width} {height}\n{grid}"),
        GridOptions {
            moves: Some(*dice.pick(&Moves::ALL)),
            start: Some(start),
            goal: Some(goal),
            walls: None,
        },
    )
}

fn load_grid(text: &str, options: &GridOptions) -> World {
    Loader::new(Lang::English).with_grid_options(options.clone()).load("map.txt", text).unwrap()
}

fn length(solution: &Solution) -> Option<usize> {
    assert!(!matches!(solution, Solution::Undecided));
    solution.route().map(crate::Route::moves)
}

/// The same grid as a world of rooms, worked out from its text alone.
fn twin(text: &str, options: &GridOptions) -> World {
    let rows: Vec<&[u8]> = text.lines().skip(1).map(str::as_bytes).collect();
    let is_floor = |x: i32, y: i32| {
        x > 0 && y > 0 && rows.get(y as usize - 1).and_then(|row| row.get(x as usize - 1)) == Some(&b'0')
    };
    let (mut rooms, mut links) = (String::new(), String::new());
    for (x, y) in (1..=rows.len() as i32)
        .flat_map(|y| (1..=rows[0].len() as i32).map(move |x| (x, y)))
        .filter(|&(x, y)| is_floor(x, y))
    {
        write!(rooms, "\"{x}_{y}\": (name: \"{x},{y}\"),").unwrap();
        for (way, dx, dy) in [("East", 1, 0), ("South", 0, 1), ("SouthEast", 1, 1), ("SouthWest", -1, 1)] {
            let is_allowed = dx * dy == 0
                || options.moves == Some(Moves::Eight)
                || options.moves == Some(Moves::EightStrict) && is_floor(x + dx, y) && is_floor(x, y + dy);
            if is_allowed && is_floor(x + dx, y + dy) {
                write!(links, "(from: \"{x}_{y}\", dir: {way}, to: \"{}_{}\"),", x + dx, y + dy).unwrap();
            }
        }
    }
    let [start, goal] = [options.start, options.goal].map(|cell| cell.unwrap().to_string().replace(',', "_"));
    let source = format!(
        "Rooms(version: 1, title: \"Twin\", start: \"{start}\", goal: \"{goal}\", rooms: {{{rooms}}}, links: [{links}])"
    );
    Loader::new(Lang::English).load("twin.ron", source).unwrap()
}

fn assert_wins_when_typed(world: &Arc<World>, solution: &Solution) {
    let Some(route) = solution.route() else { return };
    let mut session = new_session(world);
    for command in route.commands() {
        session.enter(&command.to_string());
    }
    assert_eq!((session.outcome(), session.moves()), (Outcome::Won, route.moves()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_world_that_loads_plays_and_its_log_replays_to_the_same_state(seed: u64) {
        let world = Arc::new(random_world(seed));
        let (mut session, mut again) = (new_session(&world), new_session(&world));
        for line in random_lines(&world, seed) {
            session.enter(&line);
        }
        again.resume(session.commands().collect::<Vec<_>>().join("\n")).unwrap();
        prop_assert_eq!(snapshot(&mut again), snapshot(&mut session));
    }

    #[test]
    fn a_refusal_changes_nothing_and_undo_restores_the_state(seed: u64) {
        let world = Arc::new(random_world(seed));
        let (mut session, mut earlier) = (new_session(&world), Vec::new());
        for line in random_lines(&world, seed) {
            let (before, moves) = (snapshot(&mut session), session.moves());
            session.enter(&line);
            if session.moves() == moves {
                prop_assert_eq!(snapshot(&mut session), before, "after {}", line);
            } else {
                earlier.push(before);
            }
        }
        while let Some(before) = earlier.pop() {
            session.enter("undo");
            prop_assert_eq!(snapshot(&mut session), before);
        }
    }

    #[test]
    fn a_walkthrough_wins_when_typed(seed: u64) {
        let world = Arc::new(random_world(seed));
        assert_wins_when_typed(&world, &solve(&world, &mut budget()));
    }

    #[test]
    fn a_grid_and_its_twin_agree_and_every_route_wins_when_typed(seed: u64) {
        let (text, options) = random_grid(seed, 9);
        let worlds = [load_grid(&text, &options), twin(&text, &options)].map(Arc::new);
        for method in [Method::Clockwise, Method::Fill, Method::Fast] {
            let solutions = worlds.each_ref().map(|world| walk(world, method, &mut budget(), &mut |_| {}));
            prop_assert_eq!(length(&solutions[0]), length(&solutions[1]));
            prop_assert_eq!(length(&solutions[0]).is_some(), length(&solve(&worlds[0], &mut budget())).is_some());
            for (world, solution) in worlds.iter().zip(&solutions) { assert_wins_when_typed(world, solution); }
        }
        let (mut sessions, mut dice) = (worlds.each_ref().map(new_session), Dice::new(seed));
        for _ in 0..40 {
            let way = dice.pick(&Direction::CLOCKWISE).to_string();
            for session in &mut sessions { session.enter(&way); }
            prop_assert_eq!(sessions[0].prompt(), sessions[1].prompt());
        }
    }

    #[test]
    fn both_fast_strategies_match_fill_in_every_mode(seed: u64, longest_side in prop::sample::select(vec![12, 70, 300])) {
        let (text, options) = random_grid(seed, longest_side);
        for moves in Moves::ALL {
            let world = load_grid(&text, &GridOptions { moves: Some(moves), ..options.clone() });
            let (grid, start, goal) = (world.grid().unwrap(), options.start.unwrap(), options.goal.unwrap());
            let shortest = length(&walk(&world, Method::Fill, &mut budget(), &mut |_| {}));
            for strategy in [Fast::Corridors, Fast::Tiles] {
                let route = strategy.route(grid, start, goal, &mut budget()).unwrap();
                prop_assert_eq!(route.as_ref().map(Vec::len), shortest, "{:?} with {}", strategy, moves);
                let end = route.map(|route| route.into_iter().try_fold(start, |cell, way| grid.neighbour(cell, way)));
                prop_assert_eq!(end, shortest.map(|_| Some(goal)));
            }
        }
    }
}

#[test]
fn undo_works_across_checkpoints() {
    let world = Arc::new(Loader::new(Lang::English).load("row.txt", "0".repeat(700)).unwrap());
    let mut session = new_session(&world);
    session.resume("e\n".repeat(600)).unwrap();
    for x in (1..=600).rev() {
        session.enter("undo");
        assert_eq!(session.room(), format!("{x},1"));
    }
}
