//! What a session says of a move. The rules of the move itself are tested in `engine`.

use mazewright::{Lang, Loader, Session};

use crate::random_world::load;

fn world(fields: &str) -> String {
    format!(r#"Rooms(version: 1, title: "T", start: "a", {fields})"#)
}

/// Expects each reply to hold the text beside its line, and gives the moves that were made.
#[track_caller]
fn converse(source: &str, turns: &[(&str, &str)]) -> Vec<String> {
    let mut session = Session::new(load(source), Lang::English);
    for (line, expected) in turns {
        let reply = session.enter(line).to_string();
        assert!(reply.contains(expected), "after {line:?}, expected {expected:?} in {reply:?}");
    }
    session.commands().collect()
}

/// Plays in rooms `a` and `b`, which lies to the north.
#[track_caller]
fn play(fields: &str, turns: &[(&str, &str)]) -> Vec<String> {
    let rooms = r#"rooms: {"a": (), "b": ()}, links: [(from: "a", dir: North, to: "b")],"#;
    converse(&world(&format!("{rooms}{fields}")), turns)
}

#[test]
fn refusals_and_free_commands_run_no_rule_and_cost_no_move() {
    let fields = r#"counters: {"t": (max: 9)}, items: {"rock": (at: "a")},
        rules: [(instead: "take", refuse: "No."), (after: "any", then: [Add("t", 1), Say("Tick {t}.")])]"#;
    let turns =
        [("take rock", "No."), ("eat rock", ""), ("w", ""), ("look. i. score. path", ""), ("z", "Tick 1.")];
    assert_eq!(play(fields, &turns), ["wait"]);
}

#[test]
fn the_first_variant_replaces_a_description_and_also_adds_to_it() {
    let source = world(
        r#"flags: ["f"], rules: [(after: "wait", then: [Set("f")])], rooms: {"a": (text: "Dry.",
            variants: [(when: [Flag("f")], name: "Pool", text: "Wet."), (when: [Flag("f")], text: "Never.")],
            also: [(when: [Flag("f")], text: "It drips.")])}"#,
    );
    converse(&source, &[("look", "a\nDry.\nYou see no way out."), ("z. look", "Pool\nWet.\nIt drips.")]);
}

#[test]
fn the_dark_and_a_spin_are_told_of() {
    let source = world(
        r#"rooms: {"a": (dark: true, behaviour: Dizzy)}, items: {"pin": (at: "a"), "torch": (at: "a", switch: Off, shines: true),
            "tin": (at: "player", traits: [Container], state: Open)}"#,
    );
    let turns = [
        ("take pin", "in the dark"),
        ("light torch", "a pin"),
        ("put torch in tin. close tin", "It is now too dark to see."),
        ("e", "The room spins, and you end up where you began."),
    ];
    converse(&source, &turns);
}

#[test]
fn a_refusal_gives_its_reason() {
    let fields = r#"carry_limit: 2, items: {"safe": (at: "a", state: Locked, key: "key"), "key": (at: "player"),
        "pin": (at: "player"), "seal": (at: "a", state: Locked), "bean": (at: "b")}"#;
    let turns = [
        ("unlock safe with pin", "does not fit"),
        ("unlock seal with key", "no lock to turn"),
        ("take seal", "Your hands are full."),
        ("take bean", "no \"bean\""),
        ("d", "cannot go down"),
    ];
    assert_eq!(play(fields, &turns), [""; 0]);
}

#[test]
fn a_text_shows_a_counter_as_it_is_at_that_effect() {
    let fields = r#"counters: {"n": (max: 3, start: 1)}, rules: [(after: "wait",
        then: [Add("n", 9), Say("{n}"), Add("n", -9), Say("{n}"), SetTo("n", 2), Say("{{{n}}")])]"#;
    play(fields, &[("z", "3\n0\n{2}")]);
}

#[test]
fn an_ending_is_announced() {
    play(r#"goal: "b""#, &[("n", "You win")]);
    play(r#"rules: [(after: "wait", then: [Lose("Gone.")])]"#, &[("z", "Gone.\n*** You lose")]);
    let at_goal = Session::new(load(&world(r#"goal: "a", rooms: {"a": ()}"#)), Lang::English);
    assert!(at_goal.opening().to_string().contains("You win, in 0 moves."));
}

#[test]
fn the_rules_of_a_part_follow_those_of_the_main_file() {
    let main =
        r#"include: ["more/part.ron"], rooms: {"a": ()}, rules: [(after: "wait", then: [Say("Main.")])]"#;
    let read = |path: &str| {
        assert_eq!(std::path::Path::new(path), "game/more/part.ron");
        Ok::<_, String>(r#"Part(rules: [(after: "wait", then: [Say("Part.")])])"#.into())
    };
    let world = Loader::default().load_with("game/w.ron", world(main), read).unwrap();
    assert!(Session::new(world, Lang::English).enter("z").to_string().contains("Main.\nPart."));
}
