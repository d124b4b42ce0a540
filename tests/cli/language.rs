//! Tags, seats, people, the game's card and the other things that are lowered at load.

use crate::support::{Sandbox, assert_has, converse, repo, world};

const TWO_ROOMS: &str = r#"rooms: {"a": (name: "Quay"), "b": (name: "Isle", tags: ["far"])}, links: [(from: "a", dir: East, to: "b")],"#;

fn in_two_rooms(fields: &str) -> String {
    world(&format!("{TWO_ROOMS}\n{fields}"))
}

#[test]
fn one_rule_serves_each_bearer_of_a_tag_with_its_own_mark() {
    let source = in_two_rooms(
        r##"marks: ["seen"], items: {"mask": (at: "a", tags: ["t"]), "bones": (at: "a", tags: ["t"], plural: true), "hat": (at: "a")},
        rules: [
            (instead: "take", item: "#t", when: [Not(Marked("$item", "seen"))], refuse: "Look at {the item} first."),
            (after: "examine", item: "#t", quiet: true, then: [Mark("$item", "seen"), Say("{A item}, noted in {room}.")]),
            (after: "drop", when: [At("#far")], then: [ForEach("#t", [Move("$each", "a"), Say("Bye, {each}.")])]),
        ]"##,
    );
    let turns = [
        ("take mask", "Look at the mask first."),
        ("x bones", "Some bones, noted in Quay."),
        ("take mask", "Look at the mask first."),
        ("take them", "Look at the mask first."),
        ("take bones. take hat. e. drop hat", "You drop the hat.\nBye, mask.\nBye, bones."),
    ];
    converse(&source, &turns);
    Sandbox::with("w.ron", source).play("w.ron", &["x mask"]).never_says("nothing special");
}

#[test]
fn an_effect_that_does_not_suit_the_item_does_nothing() {
    let source = in_two_rooms(
        r#"items: {"cap": (at: "a", traits: [Wearable]), "cup": (at: "a")},
        rules: [(instead: "touch", then: [Wear("$item"), If([Worn("$item")], [Say("On.")], [Say("Off.")])])]"#,
    );
    converse(&source, &[("touch cup", "Off."), ("touch cap", "On."), ("i", "You are wearing a cap.")]);
}

#[test]
fn a_recital_keeps_its_place_through_undo_and_loading() {
    let source = in_two_rooms(
        r#"rules: [(instead: "sing", then: [Cycle(["Do.", "Re.", "Mi."])]), (instead: "pray", then: [Sequence(["One.", "Two."])])]"#,
    );
    let many = "sing. ".repeat(300);
    let turns = [
        ("pray. pray. pray", "One.\nTwo.\nTwo."),
        ("sing. sing. undo. sing", "Re."),
        ("save. sing. load. sing", "Mi."),
        (&*many, "Mi."),
        ("undo. undo. sing", "Re."),
        ("restart. sing", "Do."),
    ];
    let sandbox = Sandbox::with("w.ron", source);
    let replies = sandbox.play("w.ron", &turns.map(|(line, _)| line)).replies();
    for ((line, last), reply) in turns.iter().zip(replies) {
        assert!(reply.ends_with(last), "{line}: {reply}");
    }
}

#[test]
fn a_seat_is_left_before_walking_and_a_vehicle_comes_along() {
    let source = in_two_rooms(
        r#"items: {"stool": (at: "a", traits: [Surface, Enterable]), "hat": (at: "player"), "cup": (at: "player"),
            "cart": (at: "a", traits: [Container, Vehicle], state: Closed, capacity: 1)}"#,
    );
    let turns = [
        ("sit", "Which do you mean, the stool or the cart?"),
        ("stool", "You get onto the stool."),
        ("look", "You are on the stool."),
        ("e", "(first getting off the stool)"),
        ("w. get in cart", "(first opening the cart)"),
        ("drop hat. put cup in cart", "The cart has no room for more."),
        ("e", "You are in the cart.\nIn the cart is a hat."),
        ("exit", "You get out of the cart."),
        ("in", "You get into the cart."),
        ("out", "You get out of the cart."),
        ("stand up", "You are already on your feet."),
    ];
    let moves = converse(&source, &turns);
    assert_eq!(moves[..6], ["enter stool", "exit stool", "e", "w", "open cart", "enter cart"]);
}

#[test]
fn followers_and_routes_are_told_only_in_sight() {
    let source = in_two_rooms(
        r#"items: {"dog": (at: "a", follows: [Has("bone")]), "bone": (at: "a"),
            "guards": (plural: true, traits: [Person], route: ["b", "b", "a"])}"#,
    );
    let replies = Sandbox::with("w.ron", source).play("w.ron", &["z", "z", "take bone", "e"]).replies();
    assert_eq!(replies[0], "Time passes.");
    assert_has(&replies[1], "The guards arrive from the east.");
    assert_has(&replies[2], "The guards go east.");
    assert!(replies[3].ends_with("The dog follows you."), "{}", replies[3]);
}

#[test]
fn a_menu_is_free_and_its_numbers_are_logged_as_questions() {
    let source = in_two_rooms(
        r#"flags: ["f"], items: {"ann": (at: "a", traits: [Person], choices: [
            (id: "job", text: "Work?", once: true, then: [Set("f"), Say("Plenty.")]),
            (id: "pay", text: "Pay?", when: [Flag("f")], then: [Say("None.")])])}"#,
    );
    let turns = [
        ("1", "There is no list"),
        ("talk to ann", "1. Work?"),
        ("2", "Choose a number from 1 to 1."),
        ("1", "Plenty.\nType a number:\n1. Pay?"),
        ("i. １", "None."),
        ("e. 1", "There is no list"),
    ];
    assert_eq!(converse(&source, &turns), ["ask ann about job", "ask ann about pay", "e"]);
    let sandbox = Sandbox::with("w.ron", source);
    sandbox.write("typed.log", "talk ann\n1\n1\ne\ngo to quay\n");
    assert_eq!(sandbox.run(&["replay", "typed.log", "--world", "w.ron", "--json"]).json()["moves"], 4);
}

#[test]
fn backdrops_initial_paragraphs_and_visits() {
    let source = in_two_rooms(
        r##"items: {"sky": (at: "a", also_in: ["#far"], traits: [Scenery], text: "Blue."), "oar": (at: "a", initial: "{The item} leans here.")},
        rules: [(instead: "think", when: [Visited("b")], then: [Destroy("sky"), Say("Dusk.")])]"##,
    );
    let turns = [
        ("look", "Quay\nThe oar leans here.\nExits"),
        ("think", "You think it over."),
        ("take oar. e. drop oar. look", "You can see an oar."),
        ("x sky", "Blue."),
        ("w. think. x sky", "Dusk.\nYou see no \"sky\""),
    ];
    converse(&source, &turns);
}

#[test]
fn the_card_options_and_replaced_replies() {
    let source = in_two_rooms(
        r#"author: "Us", about: "A *short* one, 2 * 3.", ifid: "abcd-1234", me: "Damp.", goal: "b",
        options: (markup: true, exit_names: false, computed_hints: false, show_path: false),
        counters: {"n": (max: 3)}, opening: [Add("n", 2), Say("At {n}."), Move("cup", "player"), Score(3)],
        messages: {"dropped": "{The item} clatters.", "not_understood": "Eh?"}, items: {"cup": ()}"#,
    );
    let run =
        Sandbox::with("w.ron", source).play("w.ron", &["about", "x me", "drop cup", "hint", "frob", "e"]);
    run.says("Test\nBy Us\nAt 2.\nQuay").says("A short one, 2 * 3.\nIFID: ABCD-1234").says("Damp.");
    run.says("The cup clatters.").says("There is no hint").says("Eh? You can go east.").says("Score: 3");
    run.says("Exits: west.").never_says("Path:");
}

#[test]
fn grammar_gives_the_only_shapes_and_an_exact_topic_cannot_be_guessed_in_bulk() {
    let source = in_two_rooms(
        r#"items: {"dial": (at: "a")}, verbs: {"set": (words: ["twiddle"], grammar: ["set {item} to {topic}"])},
        rules: [(instead: "set", item: "dial", topic: ["7"], exact: true, then: [Say("Click.")]),
            (instead: "set", item: "dial", topic: ["north"], then: [Say("Ping.")]),
            (instead: "set", refuse: "Whirr.")]"#,
    );
    let turns = [
        ("set dial to 5 6 7 8", "Whirr."),
        ("set dial", "set the dial to?"),
        ("6 7", "Whirr."),
        ("twiddle the dial to 7", "Click."),
        ("set dial to n", "Ping."),
        ("twiddle dial with 7", "I understood"),
        ("set dial about 7", "Click."),
    ];
    converse(&source, &turns);
}

#[test]
fn a_direction_in_grammar_adds_a_walk_unless_the_verb_is_refused() {
    let source = in_two_rooms(
        r#"flags: ["rolling"], items: {"keg": (name: "north keg", at: "a", traits: [Fixed], follows: [Flag("rolling")]), "post": (at: "a")},
        verbs: {"roll": (grammar: ["roll {item} {direction}", "把{item}{direction}推"]), "push": (grammar: ["push {item} {direction}"])},
        rules: [(instead: ["roll", "push"], item: "keg", then: [Set("rolling"), Say("Heave.")]), (after: "go", then: [Clear("rolling")])]"#,
    );
    let sandbox = Sandbox::with("w.ron", source);
    let moves = |lines: &str| {
        sandbox.pipe(&["play", "w.ron", "--log", "g.log", "--force"], lines).exits(0);
        sandbox.logged("g.log").join(". ")
    };
    assert_eq!(moves("roll the north keg east\nroll it w"), "roll keg. e. roll keg. w. q");
    assert_eq!(moves("push keg e\n把keg往西推"), "push keg. e. roll keg. w. q");
    assert_eq!(moves("roll post east\nroll keg sideways"), "q");
    assert_eq!(moves("roll the keg\nroll keg north"), "roll keg. q");
    assert_eq!(moves("roll keg east\nundo"), "q");
    sandbox.write("typed.log", "roll keg east\nx keg\n");
    sandbox.run(&["replay", "typed.log", "--world", "w.ron"]).exits(0).says("nothing special");
}

#[test]
fn a_worlds_own_words_win_over_new_ones() {
    let source = in_two_rooms(
        r#"counters: {"item": (max: 9, start: 4)}, items: {"vase": (at: "a")}, verbs: {"smash": ["hit"], "about": []},
        rules: [(instead: "smash", item: "vase", then: [Say("{item} pieces.")]), (instead: "about", then: [Say("Turn.")]),
            (instead: "any", item: "vase", refuse: "Hands off.")]"#,
    );
    converse(&source, &[("hit vase", "4 pieces."), ("about", "Turn."), ("kiss vase", "Hands off.")]);
}

#[test]
fn mistakes_are_reported_where_they_are_written() {
    let cases = [
        (
            r##"items: {"x": (tags: ["gem"])}, rules: [(instead: "take", item: "#gme", refuse: "")]"##,
            "did you mean `gem`",
        ),
        (
            r#"marks: ["seen"], items: {"x": ()}, rules: [(after: "take", then: [Mark("$item", "sen")])]"#,
            "did you mean `seen`",
        ),
        (
            r#"items: {"x": ()}, hints: [(when: [Has("$item")], texts: ["?"])]"#,
            "`$item` stands for an item of the command",
        ),
        (
            r#"items: {"x": ()}, rules: [(after: "take", then: [Destroy("$each")])]"#,
            "`$each` has a meaning only inside",
        ),
        (r#"items: {"x": (traits: [Enterable])}"#, "also needs the trait `Container` or `Surface`"),
        (r#"items: {"x": (also_in: ["a"])}"#, "needs the trait `Scenery`"),
        (r#"items: {"x": ()}, hints: [(when: [Inside("x")], texts: ["?"])]"#, "can never be inside `x`"),
        (r#"messages: {"takn": ""}"#, "did you mean `taken`"),
        (r#"messages: {"spun": "{item}"}"#, "there is no `item` for this text to name"),
        (r#"opening: [Win("")]"#, "cannot end the game"),
        (r#"verbs: {"v": (grammar: ["v {thing}"])}"#, "no slot `thing`"),
        (r#"verbs: {"v": (grammar: ["v {direction} {direction}"])}"#, "each slot at most once"),
        (r#"rules: [(instead: "wait", quiet: true, then: [])]"#, "only an `after` rule can be `quiet`"),
    ];
    for (fields, message) in cases {
        Sandbox::with("w.ron", in_two_rooms(fields))
            .run(&["check", "w.ron"])
            .exits(2)
            .reports(message)
            .reports("w.ron:3:");
    }
}

#[test]
fn check_speaks_of_what_the_author_wrote() {
    let source = world(
        r#"goal: "c", rooms: {"a": (), "b": (), "c": ()}, items: {"boat": (at: "a", traits: [Fixed, Container, Vehicle])},
        links: [(from: "a", dir: East, to: "b", one_way: true), (from: "b", dir: East, to: "c", when: [Inside("boat")])]"#,
    );
    let report = Sandbox::with("w.ron", source).run(&["check", "w.ron", "--json"]).exits(1).json();
    assert_eq!(report["problems"].as_array().unwrap().len(), 1, "{report}");
    assert_eq!(report["problems"][0]["commands"], serde_json::json!(["e"]));
}

#[test]
fn the_salt_museum_is_proved_sound_and_a_new_world_has_its_own_ifid() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["check", &repo("worlds/salt.ron"), "--budget", "120"])
        .exits(0)
        .says("Dead ends: none. 0 errors, 0 warnings");
    let [one, other] = ["one", "other"].map(|name| {
        sandbox.run(&["new", name]).exits(0);
        sandbox.play(name, &["about"]).replies()[0].split_once("IFID: ").unwrap().1.to_owned()
    });
    assert!(one != other && one.len() == 36, "{one} {other}");
}
