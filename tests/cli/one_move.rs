//! The rules of a move, which outside worlds are written against.

use crate::support::{Sandbox, converse, world};

/// Plays in rooms `a` and `b`, which lies to the north.
#[track_caller]
fn play(fields: &str, turns: &[(&str, &str)]) -> Vec<String> {
    let rooms = r#"rooms: {"a": (), "b": ()}, links: [(from: "a", dir: North, to: "b")],"#;
    converse(&world(&format!("{rooms}{fields}")), turns)
}

#[test]
fn reach_extends_into_surfaces_and_open_containers_but_not_to_what_people_hold() {
    let items = r#"items: {"shelf": (at: "a", traits: [Surface]), "jar": (at: "shelf", traits: [Container], state: Closed),
        "bean": (at: "jar"), "cook": (at: "a", traits: [Person]), "spoon": (at: "cook"), "far": (at: "b")}"#;
    let turns =
        [("take bean", "no \"bean\""), ("take spoon", ""), ("take far", ""), ("open jar. take bean", "")];
    assert_eq!(play(items, &turns), ["open jar", "take bean"]);
}

#[test]
fn in_the_dark_only_what_is_carried_doors_and_things_that_shine_are_in_reach() {
    let source = world(
        r#"rooms: {"a": (dark: true), "b": ()}, links: [(from: "a", dir: North, to: "b", door: "gate")],
        items: {"gate": (state: Closed), "pin": (at: "a"), "torch": (at: "a", switch: Off, shines: true),
            "tin": (at: "player", traits: [Container], state: Open)}"#,
    );
    let turns = [
        ("take pin", "in the dark"),
        ("open gate", "You open the gate."),
        ("light torch", "a pin"),
        ("put torch in tin. close tin", "It is now too dark to see."),
    ];
    converse(&source, &turns);
}

#[test]
fn a_fixed_lamp_lights_only_the_room_that_it_is_in_now() {
    let source = world(
        r#"rooms: {"a": (dark: true, text: "First."), "b": (dark: true, text: "Second."), "c": (dark: true, text: "Third.")},
        links: [(from: "a", dir: East, to: "b"), (from: "b", dir: East, to: "c")],
        items: {"wisp": (at: "a", traits: [Fixed], shines: true), "stove": (at: "c", traits: [Fixed], shines: true)},
        rules: [(after: "wait", then: [Move("wisp", "here")])]"#,
    );
    converse(&source, &[("e", "dark"), ("e", "Third.")]);
    converse(&source, &[("e", "dark"), ("z. look", "Second."), ("w", "dark")]);
}

#[test]
fn what_is_shown_must_be_held_before_any_rule_is_tried() {
    let fields = r#"items: {"cook": (at: "a", traits: [Person]), "stove": (at: "a", traits: [Fixed])},
        rules: [(instead: "show", then: [Say("Seen.")])]"#;
    assert_eq!(play(fields, &[("show stove to cook", "stove")]), [""; 0]);
}

#[test]
fn a_dizzy_spin_runs_only_the_rules_after_any() {
    let source = world(
        r#"rooms: {"a": (behaviour: Dizzy)}, rules: [(instead: "go", refuse: "Held."),
            (after: "go", then: [Say("Went.")]), (after: "any", then: [Say("Tick.")])]"#,
    );
    let replies = Sandbox::with("w.ron", source).play("w.ron", &["e", "n"]).replies();
    assert_eq!(replies[..2], ["The room spins, and you end up where you began.\nTick.", "Held."]);
}

#[test]
fn going_is_tested_after_the_mirror_and_needs_no_link() {
    let source = world(
        r#"rooms: {"a": (behaviour: Mirror)}, rules: [(instead: "go", when: [Going(SouthWest)], then: [Say("Bent.")]),
            (instead: "go", when: [Going(Up)], then: [Say("Straight.")])]"#,
    );
    assert_eq!(converse(&source, &[("ne", "Bent."), ("sw", "cannot go"), ("u", "Straight.")]), ["ne", "u"]);
}

#[test]
fn the_first_instead_rule_wins_and_silences_rules_after_its_verb() {
    let source = world(
        r#"rooms: {"a": ()}, rules: [(instead: "wait", once: true, then: [Say("One.")]),
            (instead: "any", once: true, then: [Say("Two.")]),
            (after: "wait", then: [Say("Waited.")]), (after: "any", then: [Say("Tick.")])]"#,
    );
    let replies = Sandbox::with("w.ron", source).play("w.ron", &["z", "z", "z"]).replies();
    assert_eq!(replies[..3], ["One.\nTick.", "Two.\nTick.", "Time passes.\nWaited.\nTick."]);
}

#[test]
fn after_rules_are_each_tested_once_in_file_order() {
    let source = world(
        r#"rooms: {"a": ()}, flags: ["f"], rules: [(after: "any", when: [Flag("f")], then: [Say("Early.")]),
            (after: "wait", then: [Set("f")]), (after: "any", when: [Flag("f")], then: [Say("Late.")])]"#,
    );
    let replies = Sandbox::with("w.ron", source).play("w.ron", &["z", "z"]).replies();
    assert_eq!(replies[..2], ["Time passes.\nLate.", "Time passes.\nEarly.\nLate."]);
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
fn the_goal_is_tested_after_the_rules_and_before_the_move_limit() {
    play(r#"goal: "b", move_limit: 1, rules: [(after: "wait", then: [Goto("b")])]"#, &[("z", "You win")]);
    play(r#"goal: "b", move_limit: 1, rules: [(after: "go", then: [Goto("a")])]"#, &[("n", "You lose")]);
    let at_goal = Sandbox::with("w.ron", world(r#"goal: "a", rooms: {"a": ()}"#));
    at_goal.play("w.ron", &[]).says("You win, in 0 moves.");
}

#[test]
fn an_ending_stops_the_move_at_once() {
    let rules = r#"rooms: {"a": ()}, rules: [(after: "wait", then: [Lose("Gone."), Say("More.")]),
        (after: "any", then: [Win("More.")])]"#;
    Sandbox::with("w.ron", world(rules))
        .play("w.ron", &["z"])
        .says("Gone.\n*** You lose")
        .never_says("More.");
}

#[test]
fn entered_holds_only_on_the_move_of_arrival() {
    let rules = r#"rules: [(after: "any", when: [At("b")], then: [If([Entered("b")], [Say("New.")], [Say("Old.")])])]"#;
    play(rules, &[("n", "New."), ("z", "Old.")]);
}

#[test]
fn rules_match_on_lists_of_verbs_and_items_and_on_the_second_item() {
    let fields = r#"items: {"cog": (at: "player"), "nut": (at: "player"), "pin": (at: "player")},
        rules: [(instead: ["push", "pull"], item: ["cog", "nut"], then: [Say("Creak.")]),
            (instead: "use", item: "cog", second: "nut", then: [Say("Mesh.")])]"#;
    let turns =
        [("pull nut", "Creak."), ("push pin", ""), ("use cog on pin", ""), ("use cog on nut", "Mesh.")];
    assert_eq!(play(fields, &turns), ["pull nut", "use cog on nut"]);
}

#[test]
fn reading_is_examining_unless_a_rule_says_otherwise() {
    let fields = r#"items: {"note": (at: "a", text: "Torn."), "book": (at: "a", text: "Thick.")},
        rules: [(instead: "read", item: "book", then: [Say("Once upon a time.")])]"#;
    play(fields, &[("read note", "Torn."), ("read book", "Once upon a time."), ("x book", "Thick.")]);
}

#[test]
fn counters_stay_within_their_range() {
    let fields = r#"counters: {"n": (max: 3, start: 1)}, rules: [(after: "wait",
        then: [Add("n", 9), Say("{n}"), Add("n", -9), Say("{n}"), SetTo("n", 2), Say("{{{n}}")])]"#;
    play(fields, &[("z", "3\n0\n{2}")]);
}

#[test]
fn the_carry_limit_counts_hands_only_and_effects_ignore_it() {
    let fields = r#"carry_limit: 1, items: {"hat": (at: "player", worn: true, traits: [Wearable]),
            "bag": (at: "a", traits: [Container]), "pea": (at: "bag"), "egg": (at: "a")},
        rules: [(after: "wait", then: [Move("egg", "player"), Move("hat", "player"), Move("bag", "bag")])]"#;
    let turns = [
        ("take bag", "You take the bag."),
        ("take egg", "Your hands are full."),
        ("remove hat", "Your hands are full."),
        ("z. drop egg", "You drop the egg."),
        ("wear hat", "You put on the hat."),
        ("drop bag", "You drop the bag."),
    ];
    play(fields, &turns);
}

#[test]
fn swap_destroy_and_make_change_items() {
    let fields = r#"items: {"frog": (at: "player"), "prince": (), "fly": (at: "player"), "lid": (at: "a", state: Locked)},
        rules: [(after: "wait", then: [Swap("frog", "prince"), Destroy("fly"), Make("lid", Open)])]"#;
    play(fields, &[("z. i", "You are carrying a prince."), ("close lid", "You close the lid.")]);
}

#[test]
fn a_lock_turns_only_with_its_own_key() {
    let items = r#"items: {"safe": (at: "a", state: Locked, key: "key"), "key": (at: "player"), "pin": (at: "player"),
        "seal": (at: "a", state: Locked)}"#;
    let turns = [
        ("unlock safe with pin", "does not fit"),
        ("unlock seal with key", "no lock to turn"),
        ("unlock safe with key. lock safe with key", ""),
    ];
    assert_eq!(play(items, &turns), ["unlock safe with key", "lock safe with key"]);
}

#[test]
fn links_can_be_barred_hidden_and_bent() {
    let source = world(
        r#"rooms: {"a": (), "b": (), "c": ()}, flags: ["f"], rules: [(after: "wait", then: [Set("f")])],
        links: [(from: "a", dir: North, to: "b", back: East, when: [Flag("f")], refusal: "Not yet."),
            (from: "a", dir: Down, to: "c", hidden: [Not(Flag("f"))])]"#,
    );
    let turns = [("n", "Not yet."), ("d", "cannot go down"), ("z. n. e. d", "")];
    assert_eq!(converse(&source, &turns), ["wait", "n", "e", "d"]);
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
fn the_rules_of_a_part_follow_those_of_the_main_file() {
    let main =
        r#"include: ["more/part.ron"], rooms: {"a": ()}, rules: [(after: "wait", then: [Say("Main.")])]"#;
    let sandbox = Sandbox::with("game/w.ron", world(main));
    sandbox.write("game/more/part.ron", r#"Part(rules: [(after: "wait", then: [Say("Part.")])])"#);
    sandbox.play("game/w.ron", &["z"]).says("Main.\nPart.");
}
