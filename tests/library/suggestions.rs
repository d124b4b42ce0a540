//! What buttons offer.

use std::sync::Arc;

use mazewright::{Lang, Loader, Next, Session, Suggestion, World};

pub fn commands(suggestions: &[Suggestion], all: &mut Vec<(String, String)>) {
    for suggestion in suggestions {
        match &suggestion.next {
            Next::Play { command, words, .. } => all.push((command.clone(), words.clone())),
            Next::Choose(more) => commands(more, all),
            _ => {}
        }
    }
}

fn room_with(rules: &str) -> World {
    let source = format!(
        r#"Rooms(version: 1, title: "T", start: "a", rooms: {{"a": ()}}, verbs: {{"polish": [], "xyzzy": []}},
        items: {{"urn": (at: "a"), "cup": (at: "a"), "far": ()}},
        rules: [(instead: "xyzzy", then: [Win("!")]), {rules}])"#
    );
    Loader::default().load("w.ron", source).unwrap()
}

#[test]
fn they_do_not_depend_on_the_rules() {
    let offered = |item: &str| {
        let rules = format!(r#"(instead: ["polish", "eat"], item: "{item}", then: [Win("!")])"#);
        let session = Session::new(room_with(&rules), Lang::English);
        assert_eq!(session.suggestions(Some("far")), []);
        assert!(!format!("{:?}", session.suggestions(None)).contains("xyzzy"));
        session.suggestions(Some("urn"))
    };
    assert_eq!(offered("urn"), offered("cup"));
    let labels: Vec<String> = offered("urn").into_iter().map(|suggestion| suggestion.label).collect();
    assert_eq!(labels, ["examine", "take", "use", "more…"]);
}

#[test]
fn the_words_that_are_shown_make_the_same_move_as_the_command() {
    let source = include_str!("../../worlds/cloak.ron");
    let world = Arc::new(Loader::default().load("cloak.ron", source).unwrap());
    for lang in [Lang::English, Lang::TraditionalChinese] {
        let after = |line: &str| {
            let mut session = Session::new(Arc::clone(&world), lang);
            session.enter("w");
            (session.enter(line).to_string(), session)
        };
        let (session, mut all) = (after("").1, Vec::new());
        for item in [None, Some("cloak"), Some("hook")] {
            commands(&session.suggestions(item), &mut all);
        }
        assert!(all.len() > 100);
        all.retain(|(command, words)| after(command).0 != after(words).0);
        assert_eq!(all, []);
    }
}

#[test]
fn every_direction_is_offered_whatever_the_rules_say() {
    let offered = |rules| Session::new(room_with(rules), Lang::English).directions();
    assert_eq!(offered(r#"(instead: "go", when: [Going(Up)], then: [Win("!")])"#), offered(""));
    let mut all = Vec::new();
    commands(&offered(""), &mut all);
    assert_eq!(all.len(), 12);
    assert!(all.contains(&("u".into(), "go up".into())));
}

#[test]
fn a_second_item_is_offered_even_if_its_kind_does_not_suit() {
    let mut session = Session::new(room_with(""), Lang::English);
    session.enter("take cup");
    let (suggestions, mut all) = (session.suggestions(Some("cup")), Vec::new());
    assert!(!suggestions.iter().any(|suggestion| suggestion.label.starts_with("give")));
    commands(&suggestions, &mut all);
    for wanted in ["put cup in urn", "give cup to urn", "show cup to urn", "unlock cup with urn"] {
        assert!(all.iter().any(|(command, _)| command == wanted), "{wanted}");
    }
}
