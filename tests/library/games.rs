//! Games of the usual kinds, too large for plain search. The budget counts work, so no result depends on the machine.

use mazewright::{
    Budget, DeadEnds, Lang, Loader, Outcome, Problem, Report, Session, World, check, check_after, solve,
};

use crate::random_world::load;

const ROOMS: usize = 12;

fn each(count: usize, entry: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| entry(number) + ", ").collect()
}

/// A row of rooms with doors between them and a treasure in each, all of which must go into the case in the first.
#[derive(Default)]
struct Manor<'a> {
    fields: &'a str,
    rooms: &'a str,
    links: &'a str,
    items: &'a str,
    rules: &'a str,
    /// What else the win asks for.
    wants: &'a str,
}

impl Manor<'_> {
    fn world(&self) -> World {
        let Manor { fields, rooms, links, items, rules, wants } = self;
        let row = each(ROOMS + 1, |n| format!(r#""r{n}": ()"#));
        let passages =
            each(ROOMS, |n| format!(r#"(from: "r{n}", dir: East, to: "r{}", door: "d{n}")"#, n + 1));
        let things = each(ROOMS, |n| format!(r#""d{n}": (state: Closed), "t{n}": (at: "r{}")"#, n + 1));
        let delivered = each(ROOMS, |n| format!(r#"In("t{n}", "case")"#));
        load(&format!(
            r#"Rooms(version: 1, title: "Manor", start: "r0", {fields}
            rooms: {{{row} {rooms}}}, links: [{passages} {links}],
            items: {{"case": (at: "r0", traits: [Container, Fixed]), {things} {items}}},
            rules: [{rules}
                (after: "any", when: [{delivered} {wants}], then: [Win("Done.")])])"#
        ))
    }
}

fn budget() -> Budget<'static> {
    Budget::new(|positions| positions < 5_000_000)
}

fn examine(world: &World) -> Report {
    check(world, Lang::English, &mut budget())
}

#[track_caller]
fn assert_fair(world: &World) {
    let report = examine(world);
    let verdict = (report.winnable(), report.dead_ends(), report.is_complete());
    assert_eq!(verdict, (Some(true), DeadEnds::None, true), "{:#?}", report.problems());
}

fn dead_ends(report: &Report) -> Vec<&Problem> {
    report.problems().iter().filter(|problem| problem.code() == "dead-end").collect()
}

fn last_moves(report: &Report) -> Vec<&str> {
    let mut moves: Vec<&str> = dead_ends(report)
        .iter()
        .map(|problem| problem.commands().unwrap().last().unwrap().as_str())
        .collect();
    moves.sort_unstable();
    moves
}

fn played(world: World, commands: impl IntoIterator<Item = impl ToString>) -> Session {
    let mut session = Session::new(world, Lang::English);
    commands.into_iter().for_each(|command| drop(session.enter(&command.to_string())));
    session
}

fn hint(session: &mut Session) -> String {
    session.enter("hint").blocks().iter().map(|block| block.text()).collect()
}

/// It wins a manor with no additions.
fn walkthrough() -> Vec<String> {
    let out = (0..ROOMS).flat_map(|n| [format!("open d{n}"), "e".into(), format!("take t{n}")]);
    out.chain(vec!["w".into(); ROOMS]).chain((0..ROOMS).map(|n| format!("put t{n} in case"))).collect()
}

const BATTERY: Manor = Manor {
    fields: r#"counters: {"power": (max: 200, start: 200, clock: true)},"#,
    rules: r#"(after: "any", then: [Add("power", -1)]), (after: "any", when: [Exactly("power", 0)], then: [Lose("Dark.")]),"#,
    rooms: "",
    links: "",
    items: "",
    wants: "",
};

#[test]
fn a_treasure_hunt_is_won_by_a_short_route() {
    for manor in [Manor::default(), BATTERY] {
        let world = manor.world();
        let solution = solve(&world, &mut budget());
        let route = solution.route().unwrap();
        assert!(route.moves() * 4 <= walkthrough().len() * 5, "{route}");
        assert_eq!(played(manor.world(), route.commands()).outcome(), Outcome::Won);
    }
}

#[test]
fn a_treasure_hunt_is_fair_with_or_without_a_carry_limit() {
    for fields in ["", "carry_limit: 3,"] {
        assert_fair(&Manor { fields, ..Manor::default() }.world());
    }
}

/// A manor whose win also asks that each of these rules has fired.
fn counting(trigger: impl Fn(usize) -> String) -> World {
    let rules = &each(ROOMS, |n| format!(r#"({}, once: true, then: [Add("done", 1)])"#, trigger(n)));
    let (fields, wants) = (r#"counters: {"done": (max: 12)},"#, r#"AtLeast("done", 12)"#);
    Manor { fields, rules, wants, ..Manor::default() }.world()
}

#[test]
fn errands_in_any_order_are_fair() {
    assert_fair(&counting(|n| format!(r#"instead: "push", item: "d{n}""#)));
}

#[test]
fn a_count_of_the_treasures_that_have_been_delivered_is_fair() {
    assert_fair(&counting(|n| format!(r#"after: "put", item: "t{n}""#)));
}

#[test]
fn a_lever_that_toggles_is_fair() {
    let manor = Manor {
        fields: r#"flags: ["up"],"#,
        items: r#""lever": (at: "r4", traits: [Fixed])"#,
        rules: r#"(instead: "pull", item: "lever", then: [If([Flag("up")], [Clear("up")], [Set("up")])]),
            (instead: "go", when: [At("r4"), Going(East), Not(Flag("up"))], refuse: "Barred."),"#,
        ..Manor::default()
    };
    assert_fair(&manor.world());
}

#[test]
fn a_guard_on_his_round_is_fair() {
    let beat = r#"(after: "any", then: [If([In("guard", "r3")], [Move("guard", "r4")],
        [If([In("guard", "r4")], [Move("guard", "r5")], [Move("guard", "r3")])])]),"#;
    for duty in [
        r#"(instead: "take", when: [In("guard", "here")], refuse: "He is watching."),"#,
        r#"(after: "go", when: [In("guard", "here")], then: [Goto("r0")]),"#,
    ] {
        let (items, rules) = (r#""guard": (at: "r3", traits: [Person])"#, &[beat, duty].concat());
        assert_fair(&Manor { items, rules, ..Manor::default() }.world());
    }
}

#[test]
fn a_trap_that_needs_full_hands_is_found() {
    let manor = Manor {
        fields: "carry_limit: 2,",
        rooms: r#""pit": ()"#,
        links: r#"(from: "r2", dir: Down, to: "pit", one_way: true),
            (from: "pit", dir: Up, to: "r2", one_way: true, when: [Has("rope")])"#,
        items: r#""rope": (at: "pit")"#,
        rules: r#"(instead: "drop", when: [At("pit")], refuse: "No room."),
            (after: "go", when: [Has("rope"), At("r2")], then: [Move("rope", "pit")]),"#,
        ..Manor::default()
    };
    assert_eq!(last_moves(&examine(&manor.world())), ["d"]);
}

#[test]
fn a_battery_blocks_the_proof_until_the_clocks_are_held() {
    let report = check(&BATTERY.world(), Lang::English, &mut Budget::new(|positions| positions < 1_000_000));
    assert_eq!((report.winnable(), report.dead_ends()), (Some(true), DeadEnds::Undecided));
    assert!(report.problems()[0].help().unwrap().contains("untimed: true"), "{:?}", report.problems());
    assert_fair(&Manor { fields: &format!("untimed: true, {}", BATTERY.fields), ..BATTERY }.world());
}

/// Eating any treasure is one cause, and the chute another.
const UNFAIR: Manor = Manor {
    rooms: r#""pit": ()"#,
    links: r#"(from: "r9", dir: Down, to: "pit", one_way: true)"#,
    rules: r#"(after: "any", then: [Add("power", -1)]), (after: "any", when: [Exactly("power", 0)], then: [Lose("Dark.")]),
        (instead: "eat", item: "t5", then: [Destroy("t5")]),"#,
    ..BATTERY
};

#[test]
fn each_cause_of_a_dead_end_is_one_problem_with_a_short_witness() {
    let report = examine(&UNFAIR.world());
    assert_eq!(last_moves(&report), ["d", "eat t5"]);
    assert!(!report.is_complete());
    assert!(dead_ends(&report).iter().all(|problem| problem.commands().unwrap().len() <= 20), "{report:#?}");
}

#[test]
fn hints_follow_a_walkthrough_and_name_the_move_that_went_wrong() {
    let moves = walkthrough();
    let world = || Loader::new(Lang::English).add_walkthrough(UNFAIR.world(), "win.log", moves.join("\n"));
    for stage in (0..moves.len()).step_by(10) {
        let detour = ["z", "drop t0", "w"].map(String::from);
        let mut session = played(world(), moves[..stage].iter().chain(&detour));
        hint(&mut session);
        assert!(hint(&mut session).starts_with("Try: "), "after {stage} moves");
    }
    let mut session = played(world(), moves[..21].iter().map(String::as_str).chain(["eat t5", "w", "z"]));
    let said = hint(&mut session);
    assert!(said.contains("It last could be 3 moves ago") && said.contains("eat t5"), "{said}");
}

#[test]
fn a_sessions_position_gets_a_way_to_win_or_the_move_that_lost_it() {
    let rules = r#"(instead: "eat", item: "t0", then: [Destroy("t0")]),"#;
    let mut session = Session::new(Manor { rules, ..Manor::default() }.world(), Lang::English);
    let outlook =
        |session: &Session| check_after(session, &mut Budget::new(|positions| positions < 3_000_000));
    session.enter("z");
    for command in outlook(&session).win().unwrap() {
        session.enter(command);
        if command == "take t0" {
            break;
        }
    }
    let fatal = session.moves() + 1;
    session.enter("eat t0. z. z");
    let lost = outlook(&session);
    assert_eq!((lost.winnable(), lost.fatal_move()), (Some(false), Some(fatal)));
    assert_eq!(lost.problems()[0].subject(), Some("t0"));
}
