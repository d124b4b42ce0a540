//! A rename keeps the game, in every world that it touches, or is refused.

use crate::{Lang, Loader, Outcome, Session};
use serde_json::json;

use super::{Editor, FILES, MAIN, MAIN_URI, PART, PART_URI, apply, assert_has};

const GARDEN: &str = r##"Rooms(version: 1, title: "T", start: "lawn", rooms: {"lawn": ()},
counters: {"pears": (max: 3)},
verbs: {"shake": ["rattle"], "prod": (grammar: ["prod {item} hard"]), "sniff": (words: {"en": []}), "rub": []},
items: {"tree": (at: "lawn", traits: [Fixed], tags: ["plant"]), "k1": (name: "iron key", at: "lawn"), "k2": (name: "peg")},
rules: [
    (instead: ["shake", "prod", "sniff", "rub"], item: "#plant", then: [Add("pears", 1), Say("{pears} from {item}."), Win("!")]),
    (after: "take", item: "#portable", then: [Say("Mine.")]),
])"##;

/// The text after renaming the first `"old"`, or the refusal.
fn renamed(text: &str, old: &str, new: &str) -> Result<String, String> {
    let marked = text.replacen(&format!("\"{old}\""), &format!("\"‸{old}\""), 1);
    let answer = Editor::new(&[]).ask(MAIN_URI, &marked, "rename", json!({"newName": new}));
    match answer["error"]["message"].as_str() {
        Some(reason) => Err(reason.into()),
        None => Ok(apply(text, &answer["result"]["changes"][MAIN_URI])),
    }
}

#[test]
fn rename_reaches_every_file_and_text_and_warns_of_saves() {
    let mut editor = Editor::new(&FILES);
    let marked = PART.replace("\"coins\"", "\"co‸ins\"");
    let changes = &editor.ask(PART_URI, &marked, "rename", json!({"newName": "錢"}))["result"]["changes"];
    assert_eq!(apply(MAIN, &changes[MAIN_URI]), MAIN.replace("coins", "錢"));
    assert_eq!(apply(PART, &changes[PART_URI]), PART.replace("coins", "錢"));
    assert_has(&editor.heard.last().unwrap()["params"]["message"].to_string(), "Saves");
    for name in ["hall", "two words", "a\"", "", "player"] {
        let marked = PART.replacen("\"key\"", "\"k‸ey\"", 1);
        assert!(
            editor.ask(PART_URI, &marked, "rename", json!({"newName": name}))["error"].is_object(),
            "{name}"
        );
    }
}

#[test]
fn players_read_and_type_what_they_did_before() {
    let play = |text: &str, line: &str| {
        let mut session =
            Session::new(Loader::new(Lang::English).load("w.ron", text).unwrap(), Lang::English);
        let shown = ["look", "take key", line].map(|line| session.enter(line).to_string());
        assert_eq!(session.outcome(), Outcome::Won, "{line}: {shown:?}\n{text}");
        shown
    };
    let renames = ["lawn", "tree", "k1", "pears", "plant", "shake", "prod", "sniff"].map(|old| (old, "zz"));
    for (old, new) in renames.into_iter().chain([("shake", "rattle"), ("k1", "key"), ("tree", "Tree")]) {
        let text = renamed(GARDEN, old, new).unwrap_or_else(|reason| panic!("{old}: {reason}"));
        assert_has(&text, &format!("\"{new}\""));
        for line in ["shake tree", "rattle tree", "prod tree hard", "sniff tree", "polish tree"] {
            assert_eq!(play(&text, line), play(GARDEN, line), "{old}");
        }
    }
}

#[test]
fn a_name_that_means_something_else_is_refused() {
    let changes_game = [("pears", "item"), ("plant", "portable"), ("rub", "zz")];
    let verbs = ["take", "get", "x", "dig", "polish", "again", "north", "拿"].map(|new| ("shake", new));
    let takes_word = [("sniff", "rattle"), ("k2", "key"), ("k2", "all")].into_iter().chain(verbs);
    for (old, new) in changes_game {
        assert_has(&renamed(GARDEN, old, new).unwrap_err(), "would change the game");
    }
    for (old, new) in takes_word {
        assert!(renamed(GARDEN, old, new).is_err(), "{old} to {new}");
    }
    assert_has(&renamed(GARDEN, "shake", "get").unwrap_err(), "already type `get`");
    assert_has(&renamed(&GARDEN.replace("Fixed", "Fixd"), "tree", "zz").unwrap_err(), "errors first");
}

#[test]
fn every_id_of_a_bundled_world_can_be_renamed() {
    let (mut editor, uri) = (Editor::new(&[]), "file:///salt.ron");
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/worlds/salt")).unwrap().flatten() {
        let path = format!("/salt/{}", entry.file_name().display());
        editor.disk.write(&path, &std::fs::read_to_string(entry.path()).unwrap());
    }
    editor.write(uri, include_str!("../../../../worlds/salt.ron"));
    let outline = editor.request("textDocument/documentSymbol", json!({"textDocument": {"uri": uri}}));
    assert!(outline["result"].as_array().unwrap().len() > 40);
    for symbol in outline["result"].as_array().unwrap() {
        let params =
            json!({"textDocument": {"uri": uri}, "position": symbol["range"]["start"], "newName": "zz"});
        let answer = editor.request("textDocument/rename", params);
        assert!(answer["result"].is_object(), "{symbol} {answer}");
    }
}

#[test]
fn endings_named_conditions_and_the_counters_of_items_are_renamed_everywhere() {
    let text = r#"Rooms(version: 1, title: "T", start: "a", endings: {"mercy": (title: "M", wins: true)},
        conditions: {"cosy": [At("a")]}, counters: {"pence": (max: 9)}, rooms: {"a": (text: "{if cosy}Warm{end}")},
        items: {"rope": (name: "R", at: "a", counters: {"price": 4}, text: "{item.price} {rope.price|d|ds}")},
        rules: [(instead: "buy", when: [Holds("cosy")], then: [Add("pence", "$item.price"), Add("pence", "rope.price"), End("mercy")])])"#;
    for old in ["mercy", "cosy", "price", "rope"] {
        assert_eq!(renamed(text, old, "zz"), Ok(text.replace(old, "zz")));
    }
}

const TOWER: &str =
    r#"Part(rooms: {"gallery": (name: "G")}, links: [(from: "rocks", dir: Up, to: "gallery")])"#;

fn world_of(parts: &str, more: &str) -> String {
    format!(
        r#"Rooms(version: 1, title: "T", start: "rocks", goal: "gallery", rooms: {{"rocks": (name: "R"), {more}}}, include: [{parts}])"#
    )
}

#[test]
fn every_world_that_shares_a_part_is_edited_whether_open_or_not() {
    let files = [
        ("/r/g/common/tower.ron", TOWER.to_owned()),
        ("/r/g/common/demo.ron", world_of(r#""tower.ron""#, "")),
        ("/r/g/full/w.ron", world_of(r#""../common/tower.ron", "cat.ron""#, "")),
        ("/r/g/full/cat.ron", r#"Part(items: {"cat": (at: "gallery"), "rat": (at: "rocks")})"#.into()),
        // This one shares only `cat.ron`.
        ("/r/far/away/w.ron", world_of(r#""../../g/full/cat.ron""#, r#""gallery": (name: "H")"#)),
    ];
    let on_disk = files.each_ref().map(|(path, text)| (*path, text.as_str()));
    for (old, opened) in [("gallery", 0), ("rocks", 1)] {
        let mut editor = Editor::initialized_with(&on_disk, json!({"rootUri": "file:///r"}));
        let (path, text) = on_disk[opened];
        let marked = text.replacen(old, &format!("‸{old}"), 1);
        let answer = editor.ask(&format!("file://{path}"), &marked, "rename", json!({"newName": "zz"}));
        for (path, text) in on_disk {
            let edits = &answer["result"]["changes"][format!("file://{path}")];
            assert_eq!(apply(text, edits), text.replace(old, "zz"), "{answer}");
        }
    }
}

#[test]
fn a_rename_that_another_world_cannot_follow_is_refused() {
    let demo = world_of(r#""tower.ron""#, "");
    for (more, reason) in [(r#""zz": ()"#, "zz"), (r#""yard": (wrong: 1)"#, "errors first")] {
        let full = world_of(r#""tower.ron""#, more);
        let mut editor = Editor::new(&[("/tower.ron", TOWER), ("/demo.ron", &demo), ("/full.ron", &full)]);
        let marked = demo.replace("gallery", "‸gallery");
        let answer = editor.ask("file:///demo.ron", &marked, "rename", json!({"newName": "zz"}));
        let message = answer["error"]["message"].as_str().unwrap();
        assert_has(message, "`full.ron` includes");
        assert_has(message, reason);
    }
}
