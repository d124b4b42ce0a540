//! Every method of the prover, alone and with the others, held against the judge.

use std::fs;

use mazewright::unstable::{Methods, check_by, solve_by};
use mazewright::{Budget, DeadEnds, Lang, Problem, Solution, World};

use crate::judge::Judge;
use crate::random_world::{load, random_source};

const MOST_STATES: usize = 6000;

/// Those that search every state must reach a verdict.
const COMPLETE: [Methods; 3] = [
    Methods::ALL,
    Methods { search: true, ..Methods::NONE },
    Methods { search: true, reductions: true, ..Methods::NONE },
];
const COMPONENTS: Methods = Methods { components: true, reductions: true, ..Methods::NONE };
const HUNT: Methods = Methods { planner: true, hunt: true, reductions: true, ..Methods::NONE };

#[derive(Debug, Default)]
struct Tally {
    compared: usize,
    unwinnable: usize,
    with_dead_ends: usize,
    without_dead_ends: usize,
    undecided_by_components: usize,
    won_by_planner: usize,
    /// Of the worlds that can be won and have dead ends.
    found_by_hunting: usize,
    too_large_to_judge: usize,
}

fn budget(methods: Methods) -> Budget<'static> {
    // The planner never gives up by itself.
    let most = if methods == HUNT { 60_000 } else { 3_000_000 };
    Budget::new(move |positions| positions < most)
}

fn is_false(problem: &Problem, judge: &Judge, is_winnable: bool) -> bool {
    match problem.code() {
        // With no win in hand, a witness shows a dead end, and not always the move that first led to one.
        "dead-end" => judge
            .was_alive_before(problem.commands().unwrap())
            .is_none_or(|was_alive| is_winnable && !was_alive),
        "unreachable-room" => judge.met.rooms.contains(problem.subject().unwrap()),
        "unreachable-item" => judge.met.items.contains(problem.subject().unwrap()),
        "rule-never-fires" => judge.met.rules.contains(&problem.location().unwrap().line()),
        _ => false,
    }
}

/// Gives what the methods settled.
fn compare_check(world: &World, judge: &Judge, methods: Methods) -> Result<(Option<bool>, DeadEnds), String> {
    let report = check_by(world, Lang::English, methods, &mut budget(methods));
    let (winnable, dead_ends) = (report.winnable(), report.dead_ends());
    let expected =
        if judge.has_fatal_move || judge.shortest_win.is_none() { DeadEnds::Found } else { DeadEnds::None };
    let is_wrong = winnable.is_some_and(|winnable| winnable != judge.winning_moves().is_some())
        || ![expected, DeadEnds::Undecided].contains(&dead_ends)
        || (winnable.is_none() || dead_ends == DeadEnds::Undecided) && COMPLETE.contains(&methods);
    if is_wrong {
        let moves = judge.winning_moves();
        return Err(format!(
            "{methods:?} says {winnable:?} and {dead_ends}; the judge says {moves:?} and {expected}"
        ));
    }
    match report.problems().iter().find(|problem| is_false(problem, judge, winnable == Some(true))) {
        Some(problem) => Err(format!("{methods:?} wrongly reports {problem}, by {:?}", problem.commands())),
        None => Ok((winnable, dead_ends)),
    }
}

fn compare_solve(world: &World, judge: &Judge, methods: Methods) -> Result<(), String> {
    match (solve_by(world, methods, &mut budget(methods)), judge.winning_moves()) {
        (Solution::Shortest(route), Some(moves)) if route.moves() == moves => Ok(()),
        (Solution::NoRoute, None) => Ok(()),
        (Solution::Found(_), Some(_)) | (Solution::Undecided, _) if !COMPLETE.contains(&methods) => Ok(()),
        (solution, moves) => {
            let route = solution.route().map(ToString::to_string);
            Err(format!("{methods:?} solves it by {route:?}; the shortest win is {moves:?}"))
        }
    }
}

fn compare(world: &World, tally: &mut Tally) -> Result<(), String> {
    let Some(judge) = &Judge::new(world, MOST_STATES) else {
        tally.too_large_to_judge += 1;
        return Ok(());
    };
    for methods in COMPLETE {
        compare_check(world, judge, methods)?;
    }
    for methods in COMPLETE.into_iter().chain([COMPONENTS, HUNT]) {
        compare_solve(world, judge, methods)?;
    }
    let (winnable, dead_ends) = compare_check(world, judge, COMPONENTS)?;
    tally.undecided_by_components += usize::from(winnable.is_none() || dead_ends == DeadEnds::Undecided);
    let (winnable, dead_ends) = compare_check(world, judge, HUNT)?;
    tally.won_by_planner += usize::from(winnable == Some(true));
    tally.found_by_hunting += usize::from(dead_ends == DeadEnds::Found && judge.has_fatal_move);
    tally.compared += 1;
    *match (judge.shortest_win, judge.has_fatal_move) {
        (None, _) => &mut tally.unwinnable,
        (_, true) => &mut tally.with_dead_ends,
        (_, false) => &mut tally.without_dead_ends,
    } += 1;
    Ok(())
}

fn compare_worlds(sources: impl Iterator<Item = String>, wanted: usize) -> Tally {
    let (mut tally, mut disagreements) = (Tally::default(), Vec::new());
    for source in sources {
        if tally.compared == wanted || disagreements.len() == 5 {
            break;
        }
        disagreements
            .extend(compare(&load(&source), &mut tally).err().map(|fault| format!("{fault}\n{source}")));
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    tally
}

#[test]
fn every_method_agrees_with_the_judge_on_random_worlds() {
    let tally = compare_worlds((0..1000).map(random_source), 600);
    println!("{tally:#?}");
    assert!(
        tally.unwinnable.min(tally.with_dead_ends).min(tally.without_dead_ends) >= 50,
        "the worlds are too alike: {tally:?}"
    );
    let winnable = tally.with_dead_ends + tally.without_dead_ends;
    assert!(tally.won_by_planner * 10 >= winnable * 9, "the planner wins too few: {tally:?}");
    assert!(tally.found_by_hunting * 2 >= tally.with_dead_ends, "hunting finds too little: {tally:?}");
    assert!(
        tally.undecided_by_components * 10 < tally.compared,
        "the proof by components gives up too often: {tally:?}"
    );
}

#[test]
fn worlds_that_test_the_side_conditions_of_reductions_fool_no_method() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/verdicts");
    let sources =
        fs::read_dir(folder).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    let tally = compare_worlds(sources, usize::MAX);
    assert!(tally.compared > 0 && tally.too_large_to_judge == 0, "{tally:?}");
}

#[test]
#[ignore = "takes minutes; docs/checking.md has the command"]
fn every_method_agrees_with_the_judge_on_a_hundred_thousand_worlds() {
    let tally = compare_worlds((1000..).map(random_source), 100_000);
    println!("{tally:#?}");
    assert_eq!(tally.compared, 100_000);
}
