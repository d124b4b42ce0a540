//! A small map on which tests set their own items and rules, and ways to say what typing in it does.

use mazewright::{Lang, Session};

use crate::random_world::load;

/// A yard, with a hut inside it and a lane to the east, which leads north to a field.
pub fn game(lang: Lang, fields: &str) -> Session {
    let source = format!(
        r#"Rooms(version: 1, title: "T", start: "yard",
        rooms: {{"yard": (), "hut": (name: {{"en": "Stone Hut", "zh-TW": "小屋"}}), "lane": (), "field": ()}},
        links: [(from: "yard", dir: In, to: "hut"), (from: "yard", dir: East, to: "lane"), (from: "lane", dir: North, to: "field")],
        {fields})"#
    );
    Session::new(load(&source), lang)
}

/// Each line, typed in a new game, makes just these moves.
#[track_caller]
pub fn assert_moves(fields: &str, cases: &[(&str, &str)]) {
    for (line, moves) in cases {
        let mut session = game(Lang::English, fields);
        let reply = session.enter(line);
        assert_eq!(session.commands().collect::<Vec<_>>().join(". "), *moves, "{line}\n{reply}");
    }
}

/// Each line, typed in a new game, gets a reply that ends so.
#[track_caller]
pub fn assert_replies(lang: Lang, fields: &str, cases: &[(&str, &str)]) {
    for (line, ending) in cases {
        let reply = game(lang, fields).enter(line).to_string();
        assert!(reply.trim_end().ends_with(ending), "{line}\n{reply}");
    }
}
