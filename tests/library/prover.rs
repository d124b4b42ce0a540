//! Every method of the prover, held against the judge on random worlds.

use mazewright::unstable::{Methods, check_by};
use mazewright::{Budget, DeadEnds, Lang, Solution, World, solve};

use crate::judge::Judge;
use crate::random_world::{random_source, random_world};

#[derive(Debug, Default)]
struct Tally {
    compared: usize,
    unwinnable: usize,
    with_dead_ends: usize,
    without_dead_ends: usize,
    /// By the methods for large worlds alone, with no plain search to fall back on.
    undecided_without_search: usize,
    /// Of the worlds that can be won and have dead ends, by hunting alone.
    found_by_hunting: usize,
    too_large_to_judge: usize,
}

fn budget() -> Budget<'static> {
    Budget::new(|positions| positions < 3_000_000)
}

/// Returns whether the methods reached a verdict.
fn compare_check(world: &World, judge: &Judge, methods: Methods) -> Result<bool, String> {
    let report = check_by(world, Lang::English, methods, &mut budget());
    let dead_ends =
        if judge.has_fatal_move || judge.shortest_win.is_none() { DeadEnds::Found } else { DeadEnds::None };
    let is_decided = report.winnable().is_some() && report.dead_ends() != DeadEnds::Undecided;
    let is_wrong = report.winnable().is_some_and(|winnable| winnable != judge.winning_moves().is_some())
        || ![dead_ends, DeadEnds::Undecided].contains(&report.dead_ends())
        || !is_decided && matches!(methods, Methods::Plain | Methods::All);
    if is_wrong {
        return Err(format!(
            "{methods:?} says {:?} and {}; the judge says {:?} and {dead_ends}",
            report.winnable(),
            report.dead_ends(),
            judge.winning_moves()
        ));
    }
    let is_false = |problem: &&mazewright::Problem| match problem.code() {
        "dead-end" => !judge.ends_in_a_fatal_move(problem.commands().unwrap()),
        "unreachable-room" => judge.rooms.contains(problem.subject().unwrap()),
        _ => false,
    };
    report.problems().iter().find(is_false).map_or(Ok(is_decided), |problem| {
        Err(format!("{methods:?} wrongly reports {problem}, by {:?}", problem.commands()))
    })
}

fn compare(world: &World, judge: &Judge, tally: &mut Tally) -> Result<(), String> {
    compare_check(world, judge, Methods::Plain)?;
    compare_check(world, judge, Methods::All)?;
    tally.undecided_without_search += usize::from(!compare_check(world, judge, Methods::ForLargeWorlds)?);
    let is_decided_by_hunting = compare_check(world, judge, Methods::Hunting)?;
    tally.found_by_hunting += usize::from(is_decided_by_hunting && judge.has_fatal_move);
    match (solve(world, &mut budget()), judge.winning_moves()) {
        (Solution::Shortest(route), Some(moves)) if route.moves() == moves => {}
        (Solution::NoRoute, None) => {}
        (solution, moves) => {
            return Err(format!(
                "solve gives {:?}; the shortest win is {moves:?}",
                solution.route().map(ToString::to_string)
            ));
        }
    }
    tally.compared += 1;
    *match (judge.shortest_win, judge.has_fatal_move) {
        (None, _) => &mut tally.unwinnable,
        (_, true) => &mut tally.with_dead_ends,
        (_, false) => &mut tally.without_dead_ends,
    } += 1;
    Ok(())
}

fn compare_worlds(seeds: impl IntoIterator<Item = u64>, wanted: usize) -> Tally {
    let (mut tally, mut disagreements) = (Tally::default(), Vec::new());
    for seed in seeds {
        if tally.compared == wanted || disagreements.len() == 5 {
            break;
        }
        let world = random_world(seed);
        match Judge::new(&world, 6000) {
            Some(judge) => disagreements.extend(
                compare(&world, &judge, &mut tally)
                    .err()
                    .map(|fault| format!("seed {seed}: {fault}\n{}", random_source(seed))),
            ),
            None => tally.too_large_to_judge += 1,
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    tally
}

#[test]
fn every_method_agrees_with_the_judge_on_random_worlds() {
    let tally = compare_worlds(0..1000, 600);
    assert!(
        tally.unwinnable.min(tally.with_dead_ends).min(tally.without_dead_ends) >= 50,
        "the worlds are too alike: {tally:?}"
    );
    assert!(tally.found_by_hunting * 3 >= tally.with_dead_ends, "hunting finds too little: {tally:?}");
    assert!(
        tally.undecided_without_search * 10 < tally.compared,
        "the methods for large worlds give up too often: {tally:?}"
    );
}

#[test]
fn rules_that_move_doors_or_move_things_between_lost_places_fool_no_method() {
    assert_eq!(compare_worlds([9529, 71_014, 81_826, 101_712], 4).compared, 4);
}

#[test]
#[ignore = "takes minutes; docs/checking.md has the command"]
fn every_method_agrees_with_the_judge_on_a_hundred_thousand_worlds() {
    let tally = compare_worlds(1000..u64::MAX, 100_000);
    println!("{tally:#?}");
    assert_eq!(tally.compared, 100_000);
}
