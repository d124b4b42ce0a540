//! Corners of the rules of play: things that look alike, topics, menus, seats, routes and the top score.

use mazewright::{Budget, Lang, Outcome, Session, check, solve};

use crate::random_world::load;

macro_rules! fixture {
    ($name:literal) => {
        include_str!(concat!("../fixtures/play/", $name, ".ron"))
    };
}

/// Room `b` lies east of room `a`.
fn world(fields: &str) -> String {
    format!(
        r#"Rooms(version: 1, title: "T", start: "a", rooms: {{"a": (), "b": ()}},
        links: [(from: "a", dir: East, to: "b")], {fields})"#
    )
}

/// Types each line, and expects its reply to hold the text beside it.
#[track_caller]
fn play(source: &str, turns: &[(&str, &str)]) -> Session {
    let mut session = Session::new(load(source), Lang::English);
    for (line, expected) in turns {
        let reply = session.enter(line).to_string();
        assert!(reply.contains(expected), "after {line:?}, expected {expected:?} in {reply:?} of\n{source}");
    }
    session
}

fn log(session: &Session) -> String {
    session.commands().collect::<Vec<_>>().join(". ")
}

fn route(source: &str) -> Option<String> {
    solve(&load(source), &mut Budget::new(|_| true))
        .route()
        .map(|route| route.to_string().trim().replace('\n', ". "))
}

fn codes(source: &str) -> Vec<String> {
    let report = check(&load(source), Lang::English, &mut Budget::new(|_| true));
    report.problems().iter().map(|problem| problem.code().to_owned()).collect()
}

const ASKS: &str = "Type its number";

#[test]
fn twins_that_the_world_tells_apart_are_asked_about() {
    play(fixture!("twins"), &[("take gem", ASKS), ("2", "You take"), ("e", "You win")]);
    assert!(codes(fixture!("twins")).contains(&"same-words".into()));
    play(fixture!("twins-marks"), &[("rub coin", "Shiny"), ("rub coin", ASKS), ("2", "All shiny")]);
    let gems = |second: &str, rules: &str| {
        world(&format!(
            r#"flags: ["f"], rules: [{rules}],
            items: {{"g1": (name: "gem", at: "a"), "g2": (name: "gem", at: "a", {second}), "box": (traits: [Container])}}"#
        ))
    };
    let different = [
        (r#"tags: ["real"]"#, ""),
        (r#"follows: [Flag("f")]"#, ""),
        (r#"variants: [(when: [Flag("f")], name: "dust")]"#, ""),
        ("", r#"(after: "wait", then: [Destroy("g2")])"#),
        ("", r#"(after: "wait", then: [If([Has("g1")], [Win("")], [])])"#),
        ("", r#"(after: "wait", when: [Has("g1"), Not(Has("g2"))], then: [Win("")])"#),
        ("", r#"(after: "wait", then: [Swap("g1", "box"), Swap("g2", "box")])"#),
        ("", r#"(instead: "put", item: "g1", second: "g2", then: [Win("")])"#),
    ];
    for (second, rules) in different {
        play(&gems(second, rules), &[("take gem", ASKS)]);
    }
    let alike = [
        "",
        r#"(after: "wait", when: [Has("g1"), Has("g2")], then: [Destroy("g1"), Destroy("g2")])"#,
        r#"(instead: "eat", item: ["g1", "g2"], then: [Destroy("$item")])"#,
    ];
    for rules in alike {
        assert_eq!(log(&play(&gems("", rules), &[("take gem. take gem", "")])), "take g1. take g2");
    }
}

#[test]
fn a_hint_names_a_twin_by_its_number() {
    play(fixture!("twins"), &[("hint", ""), ("hint", "Try: take gem. 2"), ("take gem. 2. e", "You win")]);
}

#[test]
fn a_topic_is_not_read_as_a_shorter_one_that_it_holds() {
    let source = fixture!("topic-cannot-be-typed");
    play(source, &[("say sesame", "Nearly"), (&route(source).unwrap(), "You win")]);
    let source = world(
        r#"items: {"ann": (at: "a", traits: [Person])},
        rules: [(instead: "ask", topic: ["red key"], then: [Say("Mine.")]),
            (instead: "say", topic: ["key"], then: [Say("Echo.")]), (instead: "say", then: [Win("")])]"#,
    );
    play(&source, &[("say red key", "Echo"), (&route(&source).unwrap(), "You win")]);
}

#[test]
fn an_exact_rule_leaves_a_mention_to_the_loose_one() {
    let source = fixture!("exact-shadows");
    let session = play(source, &[("say open sesame now", "warm"), ("say sesames", "warm")]);
    play(source, &[(&log(&session), "warm"), ("say sesame", "EXACT")]);
    let source = world(
        r#"rules: [(instead: "say", topic: ["x"], exact: true, then: [Lose("")]), (instead: "say", topic: ["x"], then: [Win("")])]"#,
    );
    play(&source, &[(&route(&source).unwrap(), "You win")]);
    assert!(!codes(&source).contains(&"hidden-rule".into()));
    let source = world(
        r#"flags: ["f"], rules: [(instead: "say", topic: ["open up"], exact: true, when: [Flag("f")], then: [Win("")]),
            (instead: "say", topic: ["open"], then: [Set("f"), Say("Warm.")])]"#,
    );
    play(&source, &[("say open up", "Warm"), ("say open up now", "Warm"), ("say open up", "You win")]);
}

#[test]
fn the_place_of_a_persons_choices_depends_only_on_rules_about_that_person() {
    let source = fixture!("choice-jumps-a-refusal");
    play(source, &[("ask ann about help", "gagged"), ("talk to ann. 1", "gagged")]);
    assert_eq!(route(source), None);
    let source = world(
        r#"items: {"ann": (at: "a", traits: [Person], choices: [(id: "hi", text: "Hi", then: [Say("Hello.")])]),
            "bob": (at: "a", traits: [Person], choices: [(id: "yo", text: "Yo", then: [Say("Hey.")])])},
        rules: [(instead: "ask", item: "bob", refuse: "Shrug."), (instead: "ask", when: [Has("bob")], refuse: "No."),
            (instead: "ask", refuse: "Silence.")]"#,
    );
    play(
        &source,
        &[("talk to ann. 1", "Hello"), ("talk to bob. 1", "Hey"), ("ask ann about tea", "Silence")],
    );
}

#[test]
fn a_text_never_changes_which_moves_a_rule_matches() {
    let session = play(fixture!("text-narrows-rule"), &[("z. z. z. z. e", "Out of air")]);
    assert_eq!((session.outcome(), session.moves()), (Outcome::Lost, 2));
    let source = world(
        r#"items: {"cup": (at: "a")}, verbs: {"shake": []},
        rules: [(instead: "shake", then: [Say("You shake {the item}.")]), (instead: "hit", refuse: "Not with {a second}.")]"#,
    );
    play(
        &source,
        &[("shake cup", "shake the cup"), ("shake", "shake nothing"), ("hit cup", "Not with nothing")],
    );
}

#[test]
fn what_the_player_is_in_stays_within_reach_in_the_dark() {
    let source = fixture!("seat-in-dark");
    play(source, &[("sit on bed", "burns out"), ("get up", "You get off"), ("sit on bed", "dark")]);
    play(source, &[("sit on bed. e", "You win")]);
    assert_eq!(codes(source), [""; 0]);
    let source = source
        .replace(r#"Destroy("candle")"#, r#"Make("candle", Off)"#)
        .replace(r#"items: {"#, r#"items: {"pin": (at: "player"), "rug": (at: "bedroom"), "#);
    let session = play(&source, &[("sit on bed. drop pin. take pin", "You take"), ("take rug", "dark")]);
    assert_eq!(session.moves(), 3);
}

#[test]
fn the_top_score_counts_only_awards_that_can_be_had() {
    play(fixture!("score-maximum"), &[("take all. score", "1 of 1")]);
    let scoring = |trigger: &str, when: &str, more: &str| {
        world(&format!(
            r#"marks: ["m"], items: {{"gem": (at: "a"), "hat": (at: "a", traits: [Wearable]), "ghost": (),
                "box": (at: "a", traits: [Fixed, Container], state: Closed)}},
            rules: [{more} ({trigger}, when: [{when} Not(Marked("$item", "m"))], then: [Mark("$item", "m"), Score(1)])]"#
        ))
    };
    for (trigger, when, more, top) in [
        (r#"after: "take""#, "", "", "of 2"),
        (r#"after: "take""#, "", r#"(instead: "take", item: "gem", refuse: "No."),"#, "of 1"),
        (r#"after: "take""#, "", r#"(after: "wait", then: [Move("ghost", "here")]),"#, "of 3"),
        (r#"after: "open""#, "", "", "of 1"),
        (r#"after: ["wear", "open"]"#, "", "", "of 2"),
        (r#"after: "examine""#, "", "", "of 3"),
        (r#"instead: "rub""#, r#"Has("$item"),"#, "", "of 2"),
    ] {
        play(&scoring(trigger, when, more), &[("score", top)]);
    }
    let either = |verb, points| {
        format!(r#"(instead: "{verb}", when: [Not(Flag("f"))], then: [Set("f"), Score({points})])"#)
    };
    play(
        &world(&format!(r#"flags: ["f"], rules: [{}, {}]"#, either("sing", 2), either("pray", 5))),
        &[("score", "of 5")],
    );
}

#[test]
fn a_route_waits_while_its_item_is_in_anything() {
    let source = fixture!("route-escapes");
    play(
        source,
        &[
            ("take mouse. put mouse in box. z", ""),
            ("x box", "mouse"),
            ("take mouse. drop mouse", "goes east"),
        ],
    );
    let source = world(
        r#"items: {"cook": (at: "a", traits: [Person]), "cat": (traits: [Fixed], route: ["a", "b"])},
        rules: [(instead: "sing", then: [Move("cat", "cook")])]"#,
    );
    play(&source, &[("sing. z", ""), ("x cook", "cat"), ("x cook", "cat")]);
}

#[test]
fn a_route_is_warned_of_only_if_it_ignores_a_lock() {
    let source = include_str!("../fixtures/problems/route-through-lock.ron");
    let is_warned = |source: &str| codes(source).contains(&"route-through-lock".into());
    assert!(is_warned(source));
    assert!(!is_warned(&source.replace("Locked", "Closed")));
    assert!(!is_warned(&source.replace("route:", r#"roams: [Not(Is("door", Locked))], route:"#)));
}

#[test]
fn what_is_dropped_in_a_full_seat_falls_to_the_room() {
    let turns = [("get in cart. drop pin. drop cup. e", ""), ("take cup", "no"), ("take pin", "You take")];
    assert_eq!(play(fixture!("cart"), &turns).moves(), 5);
    let source = world(
        r#"items: {"stool": (at: "a", traits: [Surface, Enterable], capacity: 0), "pin": (at: "player")}"#,
    );
    play(&source, &[("sit on stool. drop pin. look", "You can see a pin")]);
}

#[test]
fn again_repeats_a_choice_and_not_its_number() {
    let source = fixture!("menu-words");
    assert_eq!(
        log(&play(source, &[("talk to host. 1", "Not for sale"), ("g", "nothing to say")])),
        "ask host about c1"
    );
    let source = source.replace("once: true,", "");
    play(&source, &[("talk to host. 1", "Not for sale"), ("g", "Not for sale")]);
}

#[test]
fn words_that_single_out_an_open_choice_play_it() {
    let source = fixture!("menu-words");
    for line in ["ask about the lantern", "ask host about lanterns", "host, lantern", "talk to host. lantern"]
    {
        play(source, &[(line, "Not for sale"), ("ask about the lantern", "nothing to say")]);
    }
    play(source, &[("talk to host. insult him", "throws you out")]);
    play(source, &[("talk to host. say insult", "throws you out")]);
    let source = source.replace("Insult him", "Break the lantern for him");
    for line in ["ask about the lantern", "ask about him", "talk to host. the", "break the lantern for him"] {
        assert_eq!(play(&source, &[(line, "")]).moves(), 0, "{line}");
    }
}

#[test]
fn a_backdrop_with_no_place_starts_in_its_first_room() {
    let source = fixture!("backdrop-off-stage");
    play(source, &[("x moon", "Pale"), ("e. n", "Not by moonlight")]);
    play(&source.replace("links:", r#"opening: [Destroy("moon")], links:"#), &[("e. n", "You win")]);
}

#[test]
fn a_verb_with_a_direction_is_refused_as_a_whole() {
    let source = include_str!("../fixtures/v1/barrel.ron");
    let session = play(source, &[("roll barrel north", "east"), ("e", ""), ("x barrel", "no")]);
    assert_eq!(log(&session), "e");
    let with_door = |state: &str| {
        let source = source.replace(r#"to: "yard")"#, r#"to: "yard", door: "gate")"#);
        source.replace("items: {", &format!(r#"items: {{"gate": (state: {state}), "#))
    };
    assert_eq!(log(&play(&with_door("Locked"), &[("roll barrel east", "locked")])), "");
    assert_eq!(
        log(&play(&with_door("Closed"), &[("roll barrel east", "follows")])),
        "roll barrel. open gate. e"
    );
}
