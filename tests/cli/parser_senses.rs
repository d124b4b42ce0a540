//! What players really type.

use crate::support::{Sandbox, assert_has, converse, world};

const HALL: &str = r#"
    rooms: {"a": (name: "Hall"), "yard": (name: "Stable Yard"), "shed": (name: "Potting Shed"), "end": ()},
    links: [(from: "a", dir: North, to: "yard"), (from: "yard", dir: East, to: "shed", one_way: true),
        (from: "shed", dir: South, to: "a", one_way: true), (from: "a", dir: West, to: "end", door: "gate")],
    items: {"gate": (state: Locked), "disk": (name: "3.5 inch disk", at: "a"), "book": (name: "The Red Book", at: "a"),
        "c1": (name: "red cup", at: "a"), "c2": (name: "blue cup", at: "a"), "basket": (at: "a")},"#;

#[test]
fn again_it_both_and_names_with_points_or_articles() {
    let turns = [
        ("w", "The gate is locked."),
        ("open it", "The gate is locked."),
        ("take book", "You take The Red Book."),
        ("take cup", "Which"),
        ("both", "You take the red cup.\nYou take the blue cup."),
        ("take 3.5 inch disk. n", "You take the 3.5 inch disk.\nStable Yard"),
        ("x bucket", "You see no"),
        ("g", "You see no \"bucket\""),
    ];
    converse(&world(HALL), &turns);
}

#[test]
fn full_hands_are_mentioned_once() {
    let run = Sandbox::with("w.ron", world(&format!("carry_limit: 2, {HALL}"))).play("w.ron", &["take all"]);
    run.says("Your hands are full. You leave a red cup, a blue cup and a basket.");
    assert_eq!(run.stdout.matches("full").count(), 1);
}

#[test]
fn only_exits_that_have_been_used_are_named_mapped_or_followed() {
    let turns = [
        ("go to shed", "You know no way to \"shed\"."),
        ("n. enter shed", "Potting Shed\nExits: south."),
        ("go to hall", "You know no way"),
        ("s. look north", "A way leads north (Stable Yard)."),
        ("go to the potting shed", "Exits: south (Hall)."),
        ("undo", "Took back 2 moves."),
        ("go to hall", "You are there already."),
        ("go to basket", "The basket is right here."),
        ("map", "?"),
    ];
    assert_eq!(converse(&world(HALL), &turns), ["n", "e", "s"]);
}

#[test]
fn a_journey_stops_at_a_surprise() {
    let rule = r#"rules: [(after: "go", when: [Entered("yard"), Has("book")], then: [Say("A horse eyes the book.")])]"#;
    let turns = [("n. e. s. take book. go to shed. z", "(You stop here, on your way to Potting Shed.)")];
    assert_eq!(converse(&world(&format!("{HALL}{rule}")), &turns), ["n", "e", "s", "take book", "n"]);
}

#[test]
fn common_verbs_get_an_answer_and_real_words_are_not_slips() {
    let verbs = "listen smell touch taste drink jump hit throw kiss wave wake dig cut burn tie fill rub turn swim buy kill \
        break twist point blow pour fix knock shake lift see sit climb search wash kick untie";
    let mut lines: Vec<String> = verbs.split_whitespace().map(|verb| format!("{verb} basket")).collect();
    lines.extend(
        "sing sleep pray think sorry no stand undress xyzzy left version verbose"
            .split(' ')
            .map(String::from),
    );
    let sandbox = Sandbox::with("w.ron", world(HALL));
    let run = sandbox.play("w.ron", &lines.iter().map(String::as_str).collect::<Vec<_>>());
    run.never_says("I do not understand").never_says("I understood").never_says("Nothing happens");
    sandbox.play("w.ron", &["mop", "hell", "x bucket", "x casket"]).never_says("Did you mean");
    converse(&world(HALL), &[("hlep", "Did you mean \"help\"?"), ("x bsaket", "Did you mean \"basket\"?")]);
}

#[test]
fn a_maze_has_nothing_more_to_see_and_keeps_its_choices() {
    let run = Sandbox::new().play("eight-rooms", &["x card", "take candle", "help"]);
    run.says("There is nothing more to see. Choose e, s or q.").says("but walk. Choose e, s or q.");
    assert!(run.replies()[2].lines().count() <= 5, "{}", run.stdout);
}

#[test]
fn an_own_verb_gives_way_and_takes_a_bare_topic() {
    let source = world(
        r#"rooms: {"a": (), "roof": ()}, links: [(from: "a", dir: Up, to: "roof", via: "ladder")], verbs: {"climb": [], "roll": []},
        items: {"ladder": (at: "a", traits: [Fixed]), "tree": (at: "a", traits: [Fixed]), "gong": (at: "a"), "ball": (at: "a"),
            "myself": (words: ["me"], text: "You look well.", at: "a", traits: [Scenery])},
        rules: [(instead: "climb", item: "tree", refuse: "Thorny."), (instead: "roll", item: "ball", topic: ["south"], refuse: "Rolled."),
            (instead: "hit", item: "gong", second: "ball", refuse: "Bong."), (instead: "go", once: true, then: [Say("Halt.")])]"#,
    );
    let turns = [
        ("climb tree", "Thorny."),
        ("roll ball south", "Rolled."),
        ("hit gong", "With what"),
        ("ball", "Bong."),
        ("shout", "What do you want to say?"),
        ("take ticket", "You see no \"ticket\""),
        ("x me", "You look well."),
        ("u. climb ladder. path", "Rooms: a → roof"),
    ];
    assert_eq!(converse(&source, &turns), ["examine myself", "u", "u"]);
}

#[test]
fn replies_read_naturally_and_either_of_two_arrows_will_do() {
    let source = world(
        r#"rooms: {"a": (scenery: [(name: "people", text: "Many.")])},
        items: {"sw": (name: "light switch", at: "a", switch: Off, shines: true, traits: [Fixed]),
            "a1": (name: "arrow", at: "a"), "a2": (name: "arrow", at: "a"), "k1": (name: "key", at: "a"), "k2": (name: "key", at: "a"),
            "box": (at: "a", state: Locked, key: "k2")}"#,
    );
    let turns = [
        ("talk to people", "There is no response from the people."),
        ("turn on switch", "You switch on the light switch."),
        ("take arrow. take arrow. i", "2 arrows"),
        ("take key", "Type its number"),
    ];
    converse(&source, &turns);
}

#[test]
fn chinese_takes_complements_and_simplified_characters() {
    let cases = [
        ("往西走。把斗篷掛起來", "put cloak on hook"),
        ("w. 掛上斗篷", "put cloak on hook"),
        ("w. 把斗篷挂到钩子上", "put cloak on hook"),
        ("把斗篷脫下來", "remove cloak"),
        ("w. 把斗篷放在地上", "drop cloak"),
        ("w. drop cloak. 全部拿走", "take cloak"),
        ("w. drop cloak. e. s. 讀訊息", "read message"),
        ("环顾四周。往西走。往东走", "e"),
    ];
    for (line, last) in cases {
        let sandbox = Sandbox::new();
        let run =
            sandbox.pipe(&["play", "cloak", "--lang", "zh-TW", "--log", "game.log"], format!("{line}\n"));
        assert_eq!(
            sandbox.logged("game.log").iter().rfind(|line| *line != "q").map(String::as_str),
            Some(last),
            "{}",
            run.stdout
        );
    }
}

#[test]
fn a_long_ending_leaves_the_rooms_to_path() {
    let sandbox = Sandbox::with("w.ron", world(HALL));
    let replies = sandbox.play("w.ron", &[&"n. s. ".repeat(11), "path", "exit"]).replies();
    assert_has(&replies[1], "Rooms: Hall → Stable Yard → Hall");
    assert!(
        replies[2].contains("You quit") && replies[2].contains("Path: n s") && !replies[2].contains("Rooms:")
    );
}

#[test]
fn verbose_repeats_descriptions_and_script_writes_them_down() {
    let source = world(r#"rooms: {"a": (text: "Bare."), "b": ()}, links: [(from: "a", dir: East, to: "b")]"#);
    let sandbox = Sandbox::with("w.ron", source);
    let replies =
        sandbox.play("w.ron", &["e. w", "verbose. script", "e. w", "script off", "brief. e. w"]).replies();
    assert_eq!([0, 2, 4].map(|turn| replies[turn].contains("Bare.")), [false, true, false]);
    let script = sandbox.read(&format!("kept/{}", sandbox.saves()[0]));
    assert!(
        script.starts_with("a (e) > e. w\nb\n") && script.contains("Bare.") && !script.contains("brief"),
        "{script}"
    );
}
