//! What simulated players find, and how a dead end is told to the author, whichever method has found it.

use std::cell::Cell;

use mazewright::{Budget, DeadEnds, Lang, Loader, Problem, Report, World, check};

use crate::random_world::load;

/// Idle switches that the way out asks about. With them, a world is too large for plain search.
const SWITCHES: usize = 24;
const POSITIONS: u64 = 600_000;

/// A hall, with a yard to the east and the way out to the north. Each rule is on a line of its own.
#[derive(Clone, Copy, Default)]
struct Hall<'a> {
    fields: &'a str,
    rooms: &'a str,
    links: &'a str,
    items: &'a str,
    rules: &'a [&'a str],
    /// What the way out asks for.
    wants: &'a str,
}

impl Hall<'_> {
    fn source(self, switches: usize) -> String {
        let Hall { fields, rooms, links, items, rules, wants } = self;
        let each = |entry: fn(usize) -> String| (0..switches).map(entry).collect::<String>();
        let things = each(|n| format!(r#""s{n}": (at: "hall", traits: [Fixed], switch: Off), "#));
        let all_off = each(|n| format!(r#"Is("s{n}", Off), "#));
        format!(
            r#"Rooms(version: 1, title: "Hall", start: "hall", goal: "out", {fields}
            rooms: {{"hall": (), "yard": (), "out": (), {rooms}}}, items: {{{things} {items}}},
            links: [(from: "hall", dir: North, to: "out", when: [{all_off} {wants}]),
                (from: "hall", dir: East, to: "yard"), {links}],
            rules: [{}])"#,
            rules.iter().map(|rule| format!("\n{rule},")).collect::<String>()
        )
    }

    /// The dead ends of the small world, which plain search lists, and of the padded one, which players find.
    fn each_report(self, test: impl Fn(&[Told])) {
        for switches in [0, SWITCHES] {
            let source = self.source(switches);
            let report = examine(&load(&source));
            assert_eq!((report.winnable(), report.dead_ends()), (Some(true), DeadEnds::Found), "{source}");
            test(&Vec::from_iter(dead_ends(&report).map(|problem| Told::new(&source, problem))));
        }
    }
}

#[derive(Debug)]
struct Told {
    message: String,
    help: String,
    commands: String,
    /// The line of the world that is blamed.
    blamed: String,
}

impl Told {
    fn new(source: &str, problem: &Problem) -> Told {
        Told {
            message: problem.message().into(),
            help: problem.help().unwrap().into(),
            commands: problem.commands().unwrap().join(". "),
            blamed: source.lines().nth(problem.location().unwrap().line() - 1).unwrap().into(),
        }
    }
}

fn examine(world: &World) -> Report {
    check(world, Lang::English, &mut Budget::new(|positions| positions < POSITIONS))
}

fn dead_ends(report: &Report) -> impl Iterator<Item = &Problem> {
    report.problems().iter().filter(|problem| problem.code() == "dead-end")
}

#[track_caller]
fn only(told: &[Told]) -> &Told {
    assert_eq!(told.len(), 1, "{told:#?}");
    &told[0]
}

const GEMS: Hall = Hall {
    items: r#""ruby": (at: "yard", tags: ["gem"]), "opal": (at: "yard", tags: ["gem"]), "jet": (at: "yard", tags: ["gem"])"#,
    rules: &[r##"(instead: "eat", item: "#gem", then: [Destroy("$item")])"##],
    wants: r#"Has("ruby"), Has("opal"), Has("jet")"#,
    fields: "",
    rooms: "",
    links: "",
};

#[test]
fn one_rule_about_many_things_is_one_problem() {
    GEMS.each_report(|told| assert!(only(told).commands.starts_with("e. eat "), "{told:#?}"));
}

#[test]
fn many_things_that_cannot_be_taken_back_out_are_one_problem() {
    let items = &format!(r#"{}, "well": (at: "yard", traits: [Container, Fixed])"#, GEMS.items);
    let rules = &[r##"(instead: "take", item: "#gem", when: [In("$item", "well")], refuse: "Too deep.")"##];
    Hall { items, rules, ..GEMS }
        .each_report(|told| assert!(only(told).help.contains(r#"second: "well""#), "{told:#?}"));
}

#[test]
fn a_second_item_that_the_rule_ignores_is_left_out_or_is_a_sensible_one() {
    let items = r#""music": (at: "player"), "troll": (at: "hall", traits: [Person])"#;
    for (rule, commands) in [
        (r#"(instead: "burn", item: "music", then: [Destroy("music")])"#, "burn music"),
        (r#"(instead: "give", item: "music", then: [Destroy("music")])"#, "give music to troll"),
    ] {
        Hall { items, rules: &[rule], wants: r#"Has("music")"#, ..Hall::default() }
            .each_report(|told| assert_eq!(only(told).commands, commands));
    }
}

#[test]
fn a_countdown_is_blamed_on_the_move_that_starts_it() {
    let hall = Hall {
        fields: r#"flags: ["lit", "fallen"], counters: {"fuse": (max: 3)},"#,
        items: r#""keg": (at: "yard", traits: [Fixed])"#,
        rules: &[
            r#"(instead: "push", item: "keg", then: [Set("lit")])"#,
            r#"(after: "any", when: [Flag("lit")], then: [Add("fuse", 1)])"#,
            r#"(instead: "pull", item: "keg", then: [Clear("lit"), SetTo("fuse", 0)])"#,
            r#"(after: "any", when: [Exactly("fuse", 3)], then: [Set("fallen")])"#,
        ],
        wants: r#"Not(Flag("fallen"))"#,
        ..Hall::default()
    };
    hall.each_report(|told| {
        let Told { message, blamed, commands, .. } = only(told);
        assert!(message.starts_with("`push keg` in `yard` leaves only so much time"), "{told:#?}");
        assert!(blamed.contains(r#""push""#) && commands.starts_with("e. push keg. "), "{told:#?}");
    });
}

#[test]
fn a_walk_that_only_wastes_time_is_not_blamed_on_its_link() {
    let hall = Hall {
        fields: r#"counters: {"oil": (max: 6, start: 6)},"#,
        rules: &[r#"(after: "any", then: [Add("oil", -1)])"#],
        wants: r#"AtLeast("oil", 1)"#,
        ..Hall::default()
    };
    hall.each_report(|told| {
        assert!(only(told).blamed.contains("Add(") && only(told).help.contains("uses up time"), "{told:#?}");
    });
}

#[test]
fn a_link_that_has_a_way_back_is_not_told_to_add_one() {
    let hall = Hall {
        rooms: r#""pit": ()"#,
        links: r#"(from: "yard", dir: Down, to: "pit", one_way: true),
            (from: "pit", dir: Up, to: "yard", one_way: true, when: [Has("rope")])"#,
        items: r#""rope": (at: "hall")"#,
        ..Hall::default()
    };
    hall.each_report(|told| assert!(only(told).help.starts_with("the way back is on the map"), "{told:#?}"));
}

#[test]
fn players_find_a_mistake_that_must_be_made_twice_with_or_without_a_walkthrough() {
    let hall = Hall {
        fields: r#"counters: {"coins": (max: 3, start: 3)},"#,
        items: r#""well": (at: "yard", traits: [Fixed]), "slot": (at: "yard", traits: [Fixed]), "pass": ()"#,
        rules: &[
            r#"(instead: "use", item: "well", then: [Add("coins", -1)])"#,
            r#"(instead: "push", item: "slot", when: [AtLeast("coins", 2)], then: [Move("pass", "player")])"#,
        ],
        wants: r#"Has("pass")"#,
        ..Hall::default()
    };
    let world = load(&hall.source(SWITCHES));
    let guided = Loader::new(Lang::English).add_walkthrough(world.clone(), "win.log", "e\npush slot\nw\nn");
    for world in [world, guided] {
        let report = examine(&world);
        let witnesses =
            Vec::from_iter(dead_ends(&report).map(|problem| problem.commands().unwrap().join(". ")));
        assert_eq!(witnesses, ["e. use well. use well"]);
    }
}

#[test]
fn players_stop_when_they_find_nothing_new() {
    const PLENTY: u64 = 20 * POSITIONS;
    let (world, spent) = (load(&GEMS.source(SWITCHES)), Cell::new(0));
    let keep_going = |positions| {
        spent.set(positions);
        positions < PLENTY
    };
    // So little memory leaves no method but the players at work for long.
    let report = check(&world, Lang::English, &mut Budget::new(keep_going).with_memory(4 << 20));
    assert_eq!(report.dead_ends(), DeadEnds::Found);
    assert!(spent.get() < PLENTY / 4, "{}", spent.get());
}

const EVENING: &str = r#"time: (start: "18:00", step: 2, end: "23:00"),"#;

#[test]
fn a_deadline_that_is_hours_away_is_found() {
    let rules = [r#"(after: "any", when: [Since("23:00")], then: [Lose("Late.")])"#];
    let hall = Hall { fields: EVENING, rules: &rules, ..Hall::default() };
    for switches in [0, SWITCHES] {
        assert_eq!(examine(&load(&hall.source(switches))).dead_ends(), DeadEnds::Found);
    }
}

#[test]
fn an_ending_that_takes_hours_of_waiting_is_reached() {
    let fields = format!(r#"{EVENING} endings: {{"late": ()}},"#);
    let rules = [r#"(after: "any", when: [Since("23:00")], then: [End("late")])"#];
    let items = (0..12).map(|n| format!(r#""i{n}": (at: "hall"),"#)).collect::<String>();
    let report = examine(&load(
        &Hall { fields: &fields, rules: &rules, items: &items, ..Hall::default() }.source(SWITCHES),
    ));
    assert_eq!((report.endings()[0].reachable, report.endings()[0].commands.len()), (Some(true), 150));
}
