//! The law that every route, hint and witness works when it is typed in just the words that are shown.

use std::sync::Arc;

use mazewright::{Budget, Lang, Loader, Outcome, Session, World, check, solve};

use crate::random_world::{Dice, load, random_source, story_source};

/// Names that are shared, hold one another, or mean something else to the parser.
const NAMES: [&str; 16] = [
    "gem",
    "gem",
    "gem",
    "red gem",
    "i0",
    "i1",
    "all",
    "it",
    "salt and pepper",
    "jack in the box",
    "St. Elmo. Jr",
    "now and then",
    "north",
    "?",
    "key to the gem",
    "寶石",
];
const TOPICS: [&str; 14] = [
    "sesame",
    "open sesame",
    "open sesame now",
    "the sesame",
    "sesames",
    "sesame etc",
    "something",
    "else",
    "about time",
    "stop. go",
    "this then that",
    "n",
    "north",
    "芝麻",
];
const ITEMS: usize = 4;
const STAGES: usize = 3;

/// A command that a rule could be about.
fn trigger(dice: &mut Dice) -> String {
    let [item, second] = [(); 2].map(|()| dice.below(ITEMS));
    let topic = match dice.below(5) {
        0 => String::new(),
        number => format!(r#", topic: ["{}"], exact: {}"#, dice.pick(&TOPICS), number == 1),
    };
    match dice.below(10) {
        0 | 1 => format!(r#"instead: "say"{topic}"#),
        2 | 3 => format!(r#"instead: "ask", item: "{}"{topic}"#, dice.pick(&["ann", "bob"])),
        4 => format!(r#"instead: "{}"{topic}"#, dice.pick(&["any", "ask", "chant"])),
        5 => format!(r#"instead: "chant", item: "i{item}"{topic}"#),
        6 => format!(r#"instead: "{}", item: "i{item}""#, dice.pick(&["rub", "enter", "any", "chant"])),
        7 => format!(
            r#"instead: "{}", item: "i{item}", second: "i{second}""#,
            dice.pick(&["use", "give", "tie"])
        ),
        8 => format!(r#"instead: "show", item: "i{item}", second: "ann""#),
        _ => format!(r#"instead: "eat", item: "i{item}""#),
    }
}

/// A world that is won in stages, each by one rule or choice among others that are easily taken for it.
fn awkward_source(seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let (mut rules, mut choices) = (Vec::new(), Vec::new());
    for number in 0..STAGES + 6 {
        let (when, then) = match number {
            stage if stage < STAGES => (format!(r#"Exactly("stage", {stage})"#), r#"Add("stage", 1)"#),
            _ => (
                (*dice.pick(&["", "", r#"At("b")"#, r#"Exactly("stage", 1)"#, r#"Has("i1")"#])).into(),
                *dice.pick(&[r#"Say("No.")"#, r#"Say("No.")"#, r#"Destroy("i0")"#, r#"Set("stuck")"#]),
            ),
        };
        let body = format!("when: [{when}], then: [{then}]");
        if dice.percent(20) {
            let id = TOPICS[(seed as usize + number) % TOPICS.len()];
            choices.push(format!(r#"(id: "{id}", text: "{}", {body})"#, dice.pick(&TOPICS)));
        } else {
            let rule = format!("({}, {body})", trigger(&mut dice));
            rules.insert(dice.below(rules.len() + 1), rule);
        }
    }
    let items: Vec<String> = (0..ITEMS)
        .map(|item| {
            format!(r#""i{item}": (name: "{}", at: "{}")"#, dice.pick(&NAMES), dice.pick(&["a", "a", "b"]))
        })
        .collect();
    let [ann, bob] = [(); 2].map(|()| *dice.pick(&["guard", "guard", "Dr. No", "man about town"]));
    format!(
        r#"Rooms(version: 1, title: "T", start: "a", goal: "z", rooms: {{"a": (), "b": (), "z": ()}},
        links: [(from: "a", dir: East, to: "b"),
            (from: "b", dir: East, to: "z", when: [AtLeast("stage", {STAGES}), Has("i{}"), Not(Flag("stuck"))])],
        flags: ["stuck"], counters: {{"stage": (max: {STAGES})}}, verbs: {{"chant": []}},
        items: {{{}, "bob": (name: "{bob}", at: "a", traits: [Person]),
            "ann": (name: "{ann}", at: "a", traits: [Person], choices: [{}])}},
        rules: [{}])"#,
        dice.below(ITEMS),
        items.join(", "),
        choices.join(",\n"),
        rules.join(",\n"),
    )
}

/// Each command must make just the move that it spells.
#[track_caller]
fn typed(world: &Arc<World>, commands: &[String], source: &str) -> Session {
    let mut session = Session::new(Arc::clone(world), Lang::English);
    commands.iter().for_each(|command| drop(session.enter(command)));
    assert_eq!(session.commands().collect::<Vec<_>>(), commands, "{source}");
    session
}

/// Asks until the hint is a move, and gives its words.
pub fn hinted_move(session: &mut Session) -> Option<String> {
    (0..12).find_map(|_| {
        let reply = session.enter("hint");
        let text = reply.blocks().last()?.text();
        text.strip_prefix("Try: ").or(text.strip_prefix("試試：")).map(String::from)
    })
}

pub fn bundled(name: &str) -> World {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("worlds");
    let read = |file: &str| std::fs::read(folder.join(file));
    Loader::new(Lang::English).load_with(name, read(name).unwrap(), read).unwrap()
}

/// Gives the numbers of routes and of witnesses that were typed.
fn assert_law(world: World, source: &str, positions: u64) -> [usize; 2] {
    let (world, budget) = (Arc::new(world), || Budget::new(move |spent| spent < positions));
    let solution = solve(&world, &mut budget());
    let Some(route) = solution.route() else {
        return [0, 0];
    };
    let commands: Vec<String> = route.commands().map(|command| command.to_string()).collect();
    assert_eq!(typed(&world, &commands, source).outcome(), Outcome::Won, "{source}");

    for lang in [Lang::English, Lang::TraditionalChinese] {
        let mut session = Session::new(Arc::clone(&world), lang);
        while session.outcome() == Outcome::Playing {
            let (moves, words) = (session.moves(), hinted_move(&mut session).expect(source));
            let reply = session.enter(&words);
            assert_eq!(session.moves(), moves + 1, "{words:?} gave {reply} in {source}");
            assert!(moves < commands.len() * 2 + 10, "the hints go round in circles in {source}");
        }
        assert_eq!(session.outcome(), Outcome::Won, "{source}");
    }

    let report = check(&world, Lang::English, &mut budget());
    let witnesses: Vec<_> = report.problems().iter().filter_map(|problem| problem.commands()).collect();
    for commands in &witnesses {
        typed(&world, commands, source);
    }
    [1, witnesses.len()]
}

fn assert_law_of_each(sources: impl Iterator<Item = String>, least: [usize; 2]) {
    let counts = sources.map(|source| assert_law(load(&source), &source, 100_000));
    let [routes, witnesses] = counts.fold([0, 0], |sum, one| [sum[0] + one[0], sum[1] + one[1]]);
    assert!(routes >= least[0] && witnesses >= least[1], "only {routes} routes and {witnesses} witnesses");
}

#[test]
fn in_worlds_of_awkward_names_and_topics() {
    assert_law_of_each((0..80).map(awkward_source), [40, 40]);
}

#[test]
fn in_worlds_of_every_feature() {
    assert_law_of_each((0..56).map(random_source), [15, 5]);
}

#[test]
fn in_worlds_of_orders_numbers_and_time() {
    assert_law_of_each((0..40).map(story_source), [15, 5]);
}

#[test]
fn in_the_bundled_worlds() {
    for name in
        ["classic.ron", "cloak.ron", "eight-rooms.ron", "marrow.ron", "river.ron", "salt.ron", "showcase.ron"]
    {
        assert_eq!(assert_law(bundled(name), name, 2_000_000)[0], 1, "{name}");
    }
}
