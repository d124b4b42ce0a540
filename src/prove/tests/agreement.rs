//! Every method of the prover, alone and with the others, held against the judge.

use std::fs;

use crate::{Budget, DeadEnds, Lang, Loader, Problem, Session, Solution, World};

use super::inspect::every_action;
use super::judge::Judge;
use crate::base::dice::Dice;
use crate::engine::{Action, Ending, Game, wins};
use crate::prove::report::check_by;
use crate::prove::solve::solve_by;
use crate::prove::{Clocks, Methods, outlook};
use crate::random_world::aimed::{aimed_source, padded};
use crate::random_world::{load, random_source, story_source};

const MOST_STATES: usize = 6000;

/// Those that search every state must reach a verdict.
const COMPLETE: [Methods; 3] = [
    Methods::ALL,
    Methods { search: true, ..Methods::NONE },
    Methods { search: true, reductions: true, ..Methods::NONE },
];
const COMPONENTS: Methods = Methods { components: true, reductions: true, ..Methods::NONE };
/// A planner shows more homes to be alive, so a move that is wrongly taken for safe is not hidden by a doubt.
const PLANNED: Methods = Methods { planner: true, ..COMPONENTS };
const WIDENED: Methods = Methods { saturation: true, reductions: true, ..Methods::NONE };
const SATURATION: Methods = Methods { exact_first: true, ..WIDENED };
const PLAYERS: Methods = Methods { planner: true, players: true, reductions: true, ..Methods::NONE };

#[derive(Debug, Default)]
struct Tally {
    compared: usize,
    unwinnable: usize,
    with_dead_ends: usize,
    without_dead_ends: usize,
    /// Of the worlds with no fatal move.
    undecided_by_components: usize,
    won_by_planner: usize,
    /// Of the worlds that can be won and have dead ends.
    found_by_players: usize,
    too_large_to_judge: usize,
    /// Of those, the ones on whose dead ends components and saturation both had a verdict.
    judged_by_saturation: usize,
}

fn budget(methods: Methods) -> Budget<'static> {
    // The planner never gives up by itself, and components can be far more work than a small world's states.
    let most = match methods {
        PLAYERS => 45_000,
        COMPONENTS | PLANNED => 100_000,
        _ => 3_000_000,
    };
    Budget::new(move |positions| positions < most)
}

/// Dead ends are judged in the world with its clocks held, if it asks for that.
struct Judges<'a> {
    timed: &'a Judge<'a>,
    of_dead_ends: &'a Judge<'a>,
}

impl Judges<'_> {
    fn are_two(&self) -> bool {
        !std::ptr::eq(self.timed, self.of_dead_ends)
    }
}

fn is_false(problem: &Problem, judges: &Judges, is_winnable: bool) -> bool {
    match problem.code() {
        // With no win in hand, a witness shows a dead end, and not always the move that first led to one.
        "dead-end" => {
            let commands = problem.commands().unwrap();
            let is_known = is_winnable && judges.of_dead_ends.shortest_win.is_some();
            let is_fatal = judges
                .of_dead_ends
                .was_alive_before(commands)
                .is_some_and(|was_alive| was_alive || !is_known);
            // A move that is fatal with the clocks held may be shown at a time when it loses the real game.
            let loses_in_real_time =
                judges.are_two() && judges.timed.can_win_after(&commands[..commands.len() - 1]);
            judges.timed.can_win_after(commands) || !is_fatal && !loses_in_real_time
        }
        "unreachable-room" => judges.timed.meets_room(problem.subject().unwrap()),
        "unreachable-item" => judges.timed.meets_item(problem.subject().unwrap()),
        "rule-never-fires" => judges.timed.fires_rule_on(problem.location().unwrap().line()),
        _ => false,
    }
}

/// Gives what the methods settled.
fn compare_check(
    world: &World,
    judges: &Judges,
    methods: Methods,
) -> Result<(Option<bool>, DeadEnds), String> {
    let report = check_by(world, Lang::English, methods, &mut budget(methods));
    let (winnable, dead_ends, moves) = (report.winnable(), report.dead_ends(), judges.timed.winning_moves());
    let Judge { has_fatal_move, shortest_win, .. } = *judges.of_dead_ends;
    let expected = if has_fatal_move || shortest_win.is_none() { DeadEnds::Found } else { DeadEnds::None };
    // Running clocks may save the game from a dead end of the held one. "None" must then be true of the real game.
    let may_be_saved = expected == DeadEnds::Found && judges.are_two();
    let is_saved = may_be_saved
        && dead_ends == DeadEnds::None
        && !judges.timed.has_fatal_move
        && judges.timed.shortest_win.is_some();
    let is_doubted = may_be_saved
        && report.problems().iter().any(|problem| {
            problem.code() == "undecided"
                && problem
                    .commands()
                    .map_or(shortest_win.is_none(), |commands| judges.timed.can_win_after(commands))
        });
    let is_wrong = winnable.is_some_and(|winnable| winnable != moves.is_some())
        || ![expected, DeadEnds::Undecided].contains(&dead_ends) && !is_saved
        || (winnable.is_none() || dead_ends == DeadEnds::Undecided && !is_doubted)
            && COMPLETE.contains(&methods);
    if is_wrong {
        return Err(format!(
            "{methods:?} says {winnable:?} and {dead_ends}; the judge says {moves:?} and {expected}"
        ));
    }
    for ending in report.endings() {
        let is_reached =
            judges.timed.met.endings.get(&ending.id).is_some_and(|&moves| world.allows_moves(moves));
        if ending.reachable.map_or(COMPLETE.contains(&methods), |reachable| reachable != is_reached) {
            return Err(format!("{methods:?} says {ending:?}; the judge says {is_reached}"));
        }
    }
    match report.problems().iter().find(|problem| is_false(problem, judges, winnable == Some(true))) {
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

/// With a win in hand, a method that denies it is caught, and a wrong proof is not hidden by a lack of one.
fn with_a_walkthrough(world: &World) -> Option<World> {
    let solution = solve_by(world, COMPLETE[1], &mut budget(COMPLETE[1]));
    let moves: Vec<String> = solution.route()?.commands().map(|command| command.to_string()).collect();
    Some(Loader::new(Lang::English).add_walkthrough(world.clone(), "win.log", moves.join("\n")))
}

/// Saturation is the judge of the other methods where there are too many states to list.
fn compare_with_saturation(world: &World, tally: &mut Tally) -> Result<(), String> {
    let truth = verdicts(world, SATURATION, 500_000);
    for methods in [PLANNED, PLAYERS] {
        let found = verdicts(world, methods, 60_000);
        let differs_on_winning = truth.0.zip(found.0).is_some_and(|(truth, found)| truth != found);
        let is_settled = truth.1 != DeadEnds::Undecided && found.1 != DeadEnds::Undecided;
        if differs_on_winning || is_settled && truth.1 != found.1 {
            return Err(format!("{methods:?} says {found:?}; saturation says {truth:?}"));
        }
        tally.judged_by_saturation += usize::from(is_settled && methods == PLANNED);
    }
    Ok(())
}

fn compare(world: &World, tally: &mut Tally) -> Result<(), String> {
    let held = world.with_clocks_held();
    let held_judge = held.as_ref().map(|held| Judge::new(held, MOST_STATES));
    let (Some(judge), None | Some(Some(_))) = (&Judge::new(world, MOST_STATES), &held_judge) else {
        tally.too_large_to_judge += 1;
        return compare_with_saturation(world, tally);
    };
    let judges =
        &Judges { timed: judge, of_dead_ends: held_judge.as_ref().and_then(Option::as_ref).unwrap_or(judge) };
    for methods in COMPLETE {
        compare_check(world, judges, methods)?;
    }
    // Saturation does not count moves.
    let (winnable, dead_ends) = compare_check(world, judges, SATURATION)?;
    if world.move_limit.is_none()
        && !judges.are_two()
        && (winnable.is_none() || dead_ends == DeadEnds::Undecided)
    {
        return Err("saturation leaves it undecided".into());
    }
    if let Some(guided) = with_a_walkthrough(world) {
        compare_check(&guided, judges, PLANNED)?;
        compare_check(&guided, judges, WIDENED)?;
    }
    for methods in COMPLETE.into_iter().chain([COMPONENTS, PLAYERS, SATURATION]) {
        compare_solve(world, judge, methods)?;
    }
    let (winnable, dead_ends) = compare_check(world, judges, COMPONENTS)?;
    tally.undecided_by_components += usize::from(
        !judges.of_dead_ends.has_fatal_move && (winnable.is_none() || dead_ends == DeadEnds::Undecided),
    );
    let (winnable, dead_ends) = compare_check(world, judges, PLAYERS)?;
    tally.won_by_planner += usize::from(winnable == Some(true));
    tally.found_by_players += usize::from(dead_ends == DeadEnds::Found && judge.has_fatal_move);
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
    assert!(tally.found_by_players * 4 >= tally.with_dead_ends * 3, "players find too little: {tally:?}");
    assert!(
        tally.undecided_by_components * 10 < tally.compared - tally.with_dead_ends,
        "the proof by components gives up too often: {tally:?}"
    );
}

#[test]
fn every_method_agrees_with_the_judge_on_endings_orders_numbers_and_time() {
    let tally = compare_worlds((0..400).map(story_source), 120);
    assert!(
        tally.unwinnable.min(tally.with_dead_ends).min(tally.without_dead_ends) >= 10,
        "the worlds are too alike: {tally:?}"
    );
}

#[test]
fn no_dead_end_of_a_held_game_is_reported_where_the_real_one_can_be_won() {
    let sources = (0..1000).map(random_source).filter(|source| source.contains("clock: true"));
    let tally = compare_worlds(sources.map(|source| source.replace("untimed: false", "untimed: true")), 40);
    assert_eq!(tally.compared, 40);
}

#[test]
fn the_verdict_on_one_position_agrees_with_the_judge() {
    let (mut won, mut blamed) = (0, 0);
    for seed in 0..100 {
        let world = load(&random_source(seed));
        let Some(judge) = Judge::new(&world, MOST_STATES / 4).filter(|_| world.move_limit.is_none()) else {
            continue;
        };
        let (actions, mut dice) = (every_action(&world), Dice::new(seed));
        let (mut game, mut moves) = (Game::new(&world), Vec::new());
        for _ in 0..300 {
            let action = actions[dice.below(actions.len())];
            // A player who always stops short of winning is more often stuck.
            let mut next = game.clone();
            if next.play(&world, action, &mut ()).is_ok() && next.ending != Some(Ending::Won) {
                game = next;
                moves.push(action);
            }
        }
        let commands: Vec<_> = moves.iter().map(|action| action.spelled(&world).to_string()).collect();
        let found = outlook(&world, &moves, Clocks::Running, Lang::English, &mut budget(Methods::ALL));
        let first_lost = (0..=moves.len()).find(|&length| !judge.can_win_after(&commands[..length]));
        assert_eq!(
            (found.winnable(), found.first_lost()),
            (Some(first_lost.is_none()), first_lost),
            "seed {seed}"
        );
        assert_eq!(found.fatal_move(), first_lost.filter(|&number| number > 0), "seed {seed}");
        if let Some(win) = found.win() {
            let win = win.iter().map(|command| Action::from_canonical(&world, command).unwrap());
            assert!(wins(&world, moves.iter().copied().chain(win)), "seed {seed}");
        }
        won += usize::from(found.win().is_some());
        blamed += usize::from(found.fatal_move().is_some());
    }
    assert!(won.min(blamed) >= 5, "{won} were won, and {blamed} had a fatal move");
}

type Verdicts = (Option<bool>, DeadEnds);

fn verdicts(world: &World, methods: Methods, positions: u64) -> Verdicts {
    let report = check_by(world, Lang::English, methods, &mut Budget::new(|spent| spent < positions));
    (report.winnable(), report.dead_ends())
}

/// Plain search with no reductions stands in for the judge, which would take far longer on these worlds.
/// Tells whether both verdicts were settled.
#[track_caller]
fn assert_agrees(source: &str, (winnable, dead_ends): Verdicts) -> bool {
    let truth = verdicts(&load(source), COMPLETE[1], u64::MAX);
    let agrees = [None, truth.0].contains(&winnable) && [DeadEnds::Undecided, truth.1].contains(&dead_ends);
    assert!(agrees, "{winnable:?} and {dead_ends}, where plain search gives {truth:?}\n{source}");
    (winnable, dead_ends) == truth
}

#[test]
fn components_agree_with_plain_search_on_worlds_aimed_at_the_reductions() {
    let is_settled = |source: &String| {
        let world = load(source);
        let found = match with_a_walkthrough(&world) {
            Some(guided) => verdicts(&guided, PLANNED, 30_000),
            None => verdicts(&world, COMPONENTS, 30_000),
        };
        assert_agrees(source, found)
    };
    let settled = (0..500).map(aimed_source).filter(is_settled).count();
    // Components find no dead ends, so the worlds that have one stay undecided.
    assert!(settled >= 250, "only {settled} of 500 were settled");
}

#[test]
fn a_world_too_large_to_search_gets_the_verdicts_of_its_unpadded_self() {
    let is_settled =
        |source: &String| assert_agrees(source, verdicts(&load(&padded(source)), Methods::ALL, 250_000));
    let settled = (170..190).map(aimed_source).filter(is_settled).count();
    assert!(settled >= 17, "only {settled} of 20 were settled");
    let searched = verdicts(&load(&padded(&aimed_source(170))), COMPLETE[2], 80_000);
    assert_eq!(searched.1, DeadEnds::Undecided, "the padding is too thin");
}

#[test]
fn components_agree_with_saturation_on_worlds_too_large_to_search() {
    let mut tally = Tally::default();
    for source in (600..660).map(|seed| padded(&aimed_source(seed))) {
        assert_eq!(compare_with_saturation(&load(&source), &mut tally), Ok(()), "{source}");
    }
    assert!(tally.judged_by_saturation >= 10, "{tally:?}");
}

#[test]
fn a_world_in_which_nothing_changes_is_searched() {
    let source = include_str!("../../../tests/fixtures/verdicts/one-room-panic.ron");
    let mut session = Session::new(load(source), Lang::English);
    session.enter("hint");
    assert_eq!(session.enter("hint").blocks()[0].text(), "Try: pray");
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
#[ignore = "takes an hour; docs/proofs.md has the command"]
fn every_method_agrees_with_the_judge_on_a_hundred_thousand_worlds() {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (first, wanted) = (number("FIRST_SEED", 1000), number("WORLDS", 100_000) as usize);
    let kinds = [aimed_source, random_source, story_source, random_source, aimed_source];
    let sources = (first..).map(|seed| kinds[seed as usize % kinds.len()](seed));
    let tally = compare_worlds(sources, wanted);
    println!("{tally:#?}");
    assert_eq!(tally.compared, wanted);
}
