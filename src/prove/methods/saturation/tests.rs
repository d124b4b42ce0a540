//! The sets that saturation finds, against the states that plain search visits.

use std::collections::BTreeSet;

use super::exploration::Exploration;
use super::solver::encode;
use super::strategy::FiringOrder;
use crate::base::budget::Budget;
use crate::base::lang::Lang;
use crate::engine::State;
use crate::prove::inquiry::{Inquiry, Question};
use crate::prove::prover::{Methods, Prover};
use crate::prove::report::check_by;
use crate::prove::search::{Aim, Search};
use crate::random_world::aimed::aimed_source;
use crate::random_world::{load, random_source};

/// Tells whether the world was small enough to search, and then whether its widened game has more states.
#[track_caller]
fn compare(source: &str, most: u64) -> Option<bool> {
    let (world, budget) = (&load(source), &mut Budget::new(|_| true));
    let (prover, start) = (&mut Prover::new(world, Methods::ALL), &State::start(world));
    let mut inquiry = Inquiry::new(prover, world, start, None, Question::DeadEnds);
    let (model, mut system) = encode(world, &mut inquiry, budget).unwrap();
    let mut search = Search::new(&model, start, Aim::DeadEnds);
    budget.attempt(most, |budget| search.explore(budget)).unwrap()?;
    let can_win = search.winnable(budget).unwrap();

    system.complete(budget).unwrap();
    let mut strategy = FiringOrder::new(&mut system.encoding, budget).unwrap();
    strategy.complete(&mut system, budget).unwrap();
    let point = |number| system.encoding.point(&search.state(number)).unwrap();
    let visited: BTreeSet<_> = (0..search.states()).map(|number| (point(number), can_win[number])).collect();
    let first = point(0);
    let seed = system.encoding.diagrams.sets.singleton(&first);
    let counts = [&strategy.moves, &strategy.widened].map(|moves| {
        let mut exploration = Exploration::new(&system, moves, seed);
        let reached = exploration.reached(&mut system, budget).unwrap();
        let winnable = exploration.winnable(&mut system, &strategy, budget).unwrap();
        let sets = &system.encoding.diagrams.sets;
        for (point, can_win) in &visited {
            assert!(sets.contains(reached, point) && sets.contains(winnable, point) == *can_win, "{source}");
        }
        sets.count(reached).round() as usize
    });
    assert_eq!(counts[0], visited.len(), "{source}");
    Some(counts[1] > counts[0])
}

#[test]
fn the_counts_are_those_of_plain_search() {
    let sources = (3000..3250).map(random_source).chain((3000..3100).map(aimed_source));
    let compared: Vec<bool> = sources.filter_map(|source| compare(&source, 10_000)).collect();
    let widened = compared.iter().filter(|&&is_wider| is_wider).count();
    assert!(compared.len() >= 300 && widened >= 5, "{} compared, and {widened} widened", compared.len());
}

/// Three rooms in a row, and four gems that must all be brought to the first.
fn gem_world(fields: &str, items: &str, rules: &str) -> String {
    format!(
        r##"Rooms(version: 1, title: "Gems", start: "a", {fields}
        rooms: {{"a": (), "b": (), "c": ()}},
        links: [(from: "a", dir: East, to: "b"), (from: "b", dir: East, to: "c")],
        items: {{"jet": (at: "c", tags: ["gem"]), "opal": (at: "c", tags: ["gem"]), "ruby": (at: "b", tags: ["gem"]),
            "jade": (at: "a", tags: ["gem"]), {items}}},
        rules: [(instead: "pray", when: [Every("#gem", In("$each", "a"))], then: [Win("Done.")]), {rules}])"##
    )
}

#[test]
fn a_tide_that_sweeps_things_away_is_followed_exactly() {
    for sweep in [r#"Move("$each", "c")"#, r#"Destroy("$each")"#] {
        let rules = format!(
            r##"(after: "any", then: [If([Exactly("tide", 3)], [SetTo("tide", 0)], [Add("tide", 1)])]),
            (after: "any", when: [Exactly("tide", 3)], then: [ForEach("#gem", [If([In("$each", "b")], [{sweep}], [])])])"##
        );
        let source = gem_world(r#"carry_limit: 2, counters: {"tide": (max: 3)},"#, "", &rules);
        assert!(compare(&source, u64::MAX).is_some());
    }
}

#[test]
fn a_thief_is_followed_exactly() {
    let items = r#""box": (at: "b", traits: [Fixed, Container], capacity: 2), "thief": (traits: [Person], route: ["c", "c", "b"])"#;
    for loot in [r#""c""#, r#""thief""#] {
        let rules = format!(
            r##"(after: "any", when: [In("thief", "here"), At("b")], then: [ForEach("#gem", [
                If([Any([In("$each", "player"), In("$each", "here")])], [Move("$each", {loot})], [])])])"##
        );
        assert_eq!(compare(&gem_world("carry_limit: 3,", items, &rules), u64::MAX), Some(true));
    }
}

#[test]
fn a_counter_with_more_values_than_a_level_holds_is_followed_exactly() {
    let source = r#"Rooms(version: 1, title: "Fuse", start: "a", rooms: {"a": (), "b": ()},
        links: [(from: "a", dir: East, to: "b")], counters: {"fuse": (max: 150, start: 140)},
        rules: [(instead: "pray", when: [At("b"), Exactly("fuse", 70)], then: [Win("Done.")]),
            (instead: "sing", when: [At("a"), AtLeast("fuse", 50)], then: [Add("fuse", 17)]),
            (after: "any", then: [Add("fuse", -1)])])"#;
    assert!(compare(source, u64::MAX).is_some());
}

/// Some gems can be had only before the warden comes, so waiting for the timetable to end does not always win.
#[test]
fn a_timetable_is_followed_exactly() {
    let items =
        r#""warden": (at: "a", traits: [Person], schedule: [(at: "9:04", to: "c"), (at: "9:09", to: "b")])"#;
    let guarding = r#"(instead: "take", when: [In("warden", "here")], refuse: "No."),"#;
    for deadline in ["", r#"(after: "any", when: [Since("9:16")], then: [Lose("Late.")])"#] {
        let source =
            gem_world(r#"time: (start: "9:00", end: "9:16"),"#, items, &[guarding, deadline].concat());
        assert!(compare(&source, u64::MAX).is_some());
    }
}

/// The first win is tested after every move, so it holds in no state that goes on. The others come with time.
#[test]
fn an_ending_that_any_move_may_bring_is_followed_exactly() {
    let ticking = r#"(after: "any", when: [In("jet", "a")], then: [Add("time", 1)]),"#;
    for rule in [
        r#"(after: "any", when: [In("jet", "a"), In("opal", "b")], then: [Win("Done.")])"#,
        r#"(after: "any", when: [Exactly("time", 3)], then: [Win("Done.")])"#,
        r#"(after: "any", when: [Exactly("time", 3)], then: [Lose("Late.")])"#,
    ] {
        let source = gem_world(r#"counters: {"time": (max: 3)},"#, "", &[ticking, rule].concat());
        assert!(compare(&source, u64::MAX).is_some());
    }
}

/// The lines that are blamed, and whether the list is complete.
fn blamed(source: &str, methods: Methods) -> (BTreeSet<usize>, bool) {
    let report = check_by(&load(source), Lang::English, methods, &mut Budget::new(|_| true));
    let dead_ends = report.problems().iter().filter(|problem| problem.code() == "dead-end");
    (dead_ends.map(|problem| problem.location().unwrap().line()).collect(), report.is_complete())
}

#[test]
fn a_complete_list_blames_each_rule_that_plain_search_does() {
    let branches = r#"(after: "go", then: [If([Flag("up")], [Set("spoilt")], [])]),
        (after: "go", then: [If([Not(Flag("up")), Flag("sung")], [Set("spoilt")], [])]),"#;
    let twins = r#"(after: "go", when: [Flag("up"), Flag("sung")], then: [Set("spoilt")]),
        (after: "go", when: [Flag("up"), Not(Flag("sung"))], then: [Set("spoilt")]),"#;
    let countdowns = r#"(after: "any", when: [Flag("up")], then: [Add("fuse", 1)]),
        (after: "any", when: [Flag("sung")], then: [Add("flood", 1)]),
        (after: "any", when: [Exactly("fuse", 6)], then: [Set("spoilt")]),
        (after: "any", when: [Exactly("flood", 6)], then: [Set("spoilt")]),"#;
    for rules in [branches, twins, countdowns] {
        let source = &format!(
            r#"Rooms(version: 1, title: "Blame", start: "a", rooms: {{"a": (), "b": (), "c": ()}},
            links: [(from: "a", dir: East, to: "b"), (from: "b", dir: East, to: "c")],
            flags: ["up", "sung", "spoilt"], counters: {{"fuse": (max: 6), "flood": (max: 6)}},
            rules: [(instead: "jump", then: [If([Flag("up")], [Clear("up")], [Set("up")])]),
                (instead: "sing", then: [If([Flag("sung")], [Clear("sung")], [Set("sung")])]),
                {rules}
                (instead: "pray", when: [At("c"), Not(Flag("spoilt"))], then: [Win("Done.")])])"#
        );
        let searched = blamed(source, Methods { search: true, ..Methods::NONE });
        assert!(searched.0.len() >= 2, "{source}");
        assert_eq!(
            blamed(source, Methods { saturation: true, exact_first: true, ..Methods::NONE }),
            searched,
            "{source}"
        );
    }
}
