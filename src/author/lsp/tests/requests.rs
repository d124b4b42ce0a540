//! Completion, hover, navigation and quick fixes.

use serde_json::json;

use super::{Editor, FILES, MAIN, MAIN_URI, PART, PART_URI, apply, assert_has, each};

#[test]
fn columns_follow_the_encoding_that_was_agreed() {
    let text = MAIN.replace("{coins}", "{coin}").replace('\n', "\r\n");
    let before = text.lines().nth(3).unwrap().split_once("coin").unwrap().0;
    let widths =
        [("utf-8", before.len()), ("utf-32", before.chars().count()), ("?", before.encode_utf16().count())];
    for (encoding, width) in widths {
        let params = json!({"capabilities": {"general": {"positionEncodings": [encoding]}}});
        let mut editor = Editor::initialized_with(&FILES, params);
        editor.write(MAIN_URI, &text);
        let [start, end] = [width, width + 4].map(|character| json!({"line": 3, "character": character}));
        assert_eq!(editor.diagnostics(MAIN_URI)[0]["range"], json!({"start": start, "end": end}));
    }
}

#[test]
fn completion_offers_what_fits_in_half_written_text() {
    let mut editor = Editor::new(&FILES);
    let cases = [
        ("links: [(from: \"‸", "hall", "key"),
        ("links: [(from: \"hall\", ‸", "dir", "from"),
        ("links: [(dir: No‸", "NorthWest", "Dark"),
        ("items: {\"key\": (), \"box\": (traits: [Fixed, ‸", "Container", "North"),
        ("rules: [(instead: [\"take\", \"‸\"])],\n)", "listen", "hall"),
        ("rules: [(when: [Not(Any([‸", "Reachable", "Say"),
        ("rules: [(when: [At(\"#‸", "#indoors", "rung"),
        ("rules: [(then: [If([Dark], [‸", "Goto", "Dark"),
        ("rules: [(then: [Set(‸", "rung", "coins"),
        ("items: {\"key\": ()}, rules: [(then: [Move(\"key\", \"‸", "here", "coins"),
        ("endings: {\"mercy\": ()}, rules: [(then: [End(\"‸", "mercy", "rung"),
        ("conditions: {\"cosy\": []}, rules: [(when: [Holds(\"‸", "cosy", "rung"),
        ("rules: [(refuse: \"{if ‸}\")]", "rung", "coins"),
        ("items: {\"pip\": (obeys: [\"‸", "take", "sing"),
        ("rules: [(refuse: \"😀 {c‸", "coins", "rung"),
    ];
    for (typed, fitting, other) in cases {
        let answer = editor.ask(PART_URI, &format!("Part(\n    {typed}"), "completion", json!({}));
        let labels = each(&answer["result"], "label");
        assert!(labels.contains(&fitting.into()) && !labels.contains(&other.into()), "{typed}: {labels:?}");
    }
    let answer = editor.ask(PART_URI, "Part( // ‸\n)", "completion", json!({}));
    assert_eq!(answer["result"], json!([]));
}

#[test]
fn every_field_condition_and_effect_has_its_meaning() {
    let mut editor = Editor::new(&FILES);
    let places = "|rooms: {\"a\": (|rooms: {\"a\": (scenery: [(|links: [(|items: {\"a\": (|items: {\"a\": (traits: [|\
        items: {\"a\": (choices: [(|counters: {\"a\": (|options: (|theme: (|time: (|endings: {\"a\": (|items: {\"a\": (schedule: [(|cover: (|rooms: {\"a\": (variants: [(picture: (|opening: [Show((|hints: [(|rules: [(|rules: [(when: [|rules: [(then: [";
    for place in places.split('|') {
        let answer = editor.ask(MAIN_URI, &format!("Rooms({place}‸"), "completion", json!({}));
        let items = answer["result"].as_array().unwrap();
        assert!(!items.is_empty(), "{place}");
        for item in items {
            assert!(item["documentation"]["value"].is_string(), "{place} {item}");
        }
    }
}

#[test]
fn hover_definition_references_and_outline() {
    let mut editor = Editor::new(&FILES);
    let mut at = |word: &str, method| {
        let marked = MAIN.replacen(&word.replace('‸', ""), word, 1);
        editor.ask(MAIN_URI, &marked, method, json!({"context": {"includeDeclaration": true}}))["result"]
            .take()
    };
    let hovers = [
        ("H‸as", "holds or wears"),
        ("go‸al", "The room that wins"),
        ("\"ha‸ll\"", r"Great \*Hall\*"),
        ("\"k‸ey\"", "brass key, at first in **hall**\n\nUsed by 1 rule:\n- a b\\.ron:3"),
    ];
    for (word, meaning) in hovers {
        assert_has(at(word, "hover")["contents"]["value"].as_str().unwrap(), meaning);
    }
    let definition = at("\"k‸ey\"", "definition");
    assert_eq!(
        (&definition["uri"], &definition["range"]["start"]),
        (&json!(PART_URI), &json!({"line": 1, "character": 13}))
    );
    assert_eq!(each(&at("{co‸ins}", "references"), "uri"), [MAIN_URI, MAIN_URI, PART_URI]);
    assert_eq!(each(&at("‸Rooms", "documentSymbol"), "name"), ["hall", "yard", "rung", "coins"]);
}

#[test]
fn quick_fixes_mend_the_world() {
    let mut editor = Editor::new(&FILES);
    let cases = [
        ("at: \"hall\"", "at: \"h‸al\"", "Write `hall`"),
        ("at: \"hall\"", "at: \"‸attic\"", "Declare the room `attic`"),
        ("item: \"key\"", "item: \"b‸ucket\"", "Declare the item `bucket`"),
        ("at: \"hall\"", "at: \"‸ห้อง\"", "Declare the room `ห้อง`"),
        ("Set(\"rung\")", "Set(\"w‸oken\")", "Declare the flag `woken`"),
    ];
    for (right, wrong, title) in cases {
        let marked = PART.replace(right, wrong);
        let action = &editor.ask(PART_URI, &marked, "codeAction", json!({}))["result"][0];
        assert_eq!(action["title"], title);
        editor.write(PART_URI, &apply(&marked.replace('‸', ""), &action["edit"]["changes"][PART_URI]));
        assert!(
            editor.diagnostics(PART_URI).as_array().unwrap().iter().all(|found| found["severity"] == 2),
            "{wrong}"
        );
    }
}

#[test]
fn a_range_gets_the_fixes_of_each_problem_in_it() {
    let text = r#"Rooms(version: 1, title: "😀", start: "a", rooms: {"a": (text: "😀 {n}")},
links: [(from: "a", dir: Up, to: "b", when: [Flag("f"), Has("i")])], flags: [])"#;
    let mut editor = Editor::new(&[]);
    editor.open(MAIN_URI, text);
    let range = json!({"start": {"line": 0, "character": 0}, "end": {"line": 9, "character": 0}});
    let answer =
        editor.request("textDocument/codeAction", json!({"textDocument": {"uri": MAIN_URI}, "range": range}));
    let declared = ["counter `n`", "room `b`", "flag `f`", "item `i`"].map(|id| format!("Declare the {id}"));
    assert_eq!(each(&answer["result"], "title"), declared);
    assert_has(&apply(text, &answer["result"][2]["edit"]["changes"][MAIN_URI]), r#"flags: ["f", ]"#);
}

#[test]
fn nothing_that_is_typed_or_asked_ends_the_server() {
    let mut editor = Editor::new(&FILES);
    let methods =
        ["completion", "hover", "definition", "references", "rename", "codeAction", "documentSymbol"];
    // Every prefix takes over an hour, so `STRIDE=1` is for now and then.
    let stride = std::env::var("STRIDE").map_or(197, |stride| stride.parse().unwrap());
    let worlds = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/worlds")).unwrap();
    for path in
        worlds.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("ron".as_ref()))
    {
        let text = std::fs::read_to_string(path).unwrap();
        for (end, _) in text.char_indices().step_by(stride) {
            for method in methods {
                let answer =
                    editor.ask(MAIN_URI, &format!("{}‸", &text[..end]), method, json!({"newName": "x"}));
                assert!(method == "rename" || answer["error"].is_null(), "{answer}");
            }
        }
    }
    editor.write(MAIN_URI, MAIN);
    assert_eq!(editor.request("textDocument/unheardOf", json!({}))["error"]["code"], -32601);
    for method in methods.map(|method| format!("textDocument/{method}")) {
        assert_eq!(editor.request(&method, json!([1]))["error"]["code"], -32602);
        for line in [json!(-1), json!(u32::MAX), json!(3)] {
            let position = json!({"line": line, "character": u32::MAX});
            editor.request(&method, json!({"textDocument": {"uri": MAIN_URI}, "position": position}));
        }
    }
}
