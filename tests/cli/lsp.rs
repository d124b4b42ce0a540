//! The language server. In a text, `‸` marks the cursor.

use std::fs;

use serde_json::{Value, json};

use crate::editor::Editor;
use crate::support::{Sandbox, assert_has, repo, repo_files};

const MAIN: &str = r##"Rooms(
    version: 1, title: "T", start: "hall", goal: "yard", include: ["parts/a b.ron"],
    rooms: {
        "hall": (name: "Great *Hall*", text: "😀 大廳 {coins}", tags: ["indoors"]),
        "yard": (),
    },
    links: [(from: "hall", dir: North, to: "yard", when: [Has("key")])],
    flags: ["rung"], counters: {"coins": (max: 3)},
)"##;
const PART: &str = r##"Part(
    items: {"key": (name: "brass key", at: "hall")},
    rules: [(after: "take", item: "key", when: [Not(Flag("rung"))], then: [Set("rung"), Add("coins", 1)])],
)"##;

struct Project {
    editor: Editor,
    sandbox: Sandbox,
    main: String,
    part: String,
}

fn project(capabilities: Value) -> Project {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("100% 我/parts")).unwrap();
    sandbox.write("100% 我/w.ron", MAIN);
    sandbox.write("100% 我/parts/a b.ron", PART);
    let folder = format!("file://{}100%25%20%E6%88%91", sandbox.path("").display());
    let editor = Editor::start(sandbox.command(&["lsp"]), capabilities);
    Project { editor, sandbox, main: format!("{folder}/w.ron"), part: format!("{folder}/parts/a%20b.ron") }
}

/// Types the text, and asks at its cursor.
fn ask(editor: &mut Editor, uri: &str, marked: &str, method: &str, mut params: Value) -> Value {
    let before = marked.split_once('‸').unwrap().0;
    let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
    let position = json!({"line": before.matches('\n').count(), "character": character});
    editor.write(uri, &marked.replace('‸', ""));
    params["range"] = json!({"start": position, "end": position});
    (params["textDocument"], params["position"]) = (json!({"uri": uri}), position);
    editor.request(&format!("textDocument/{method}"), params)
}

fn each(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|entry| entry[key].as_str().unwrap().to_owned()).collect()
}

fn apply(text: &str, edits: &Value) -> String {
    let mut lines: Vec<Vec<u16>> = text.split('\n').map(|line| line.encode_utf16().collect()).collect();
    for edit in edits.as_array().unwrap().iter().rev() {
        let at = |end: &str, key: &str| edit["range"][end][key].as_u64().unwrap() as usize;
        let new = edit["newText"].as_str().unwrap().encode_utf16();
        lines[at("start", "line")].splice(at("start", "character")..at("end", "character"), new);
    }
    lines.iter().map(|line| String::from_utf16(line).unwrap()).collect::<Vec<_>>().join("\n")
}

#[test]
fn errors_follow_unsaved_text_across_files_whichever_was_opened() {
    let Project { mut editor, main, part, sandbox } = project(json!({}));
    editor.notify("textDocument/didOpen", json!({"textDocument": {"uri": part, "text": PART}}));
    assert_eq!(editor.diagnostics(&part), json!([]));
    assert_eq!(editor.request("mazewright/mainFile", json!({"textDocument": {"uri": part}}))["result"], main);
    editor.write(&part, &PART.replacen("\"key\"", "\"keys\"", 1));
    assert_has(&each(&editor.diagnostics(&main), "message")[0], "no item `key`");
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": part}}));
    assert_eq!([editor.diagnostics(&main), editor.diagnostics(&part)], [json!([]), json!([])]);

    let other = format!("file://{}", sandbox.path("other.ron").display());
    for text in ["Config(size: (800, 600)", "(items: [1, 2", "Grid(width: 3)"] {
        editor.write(&other, text);
        assert_eq!(editor.diagnostics(&other), Value::Null);
    }
}

#[test]
fn columns_follow_the_encoding_that_was_agreed() {
    let text = MAIN.replace("{coins}", "{coin}").replace('\n', "\r\n");
    let before = text.lines().nth(3).unwrap().split_once("coin").unwrap().0;
    let widths =
        [("utf-8", before.len()), ("utf-32", before.chars().count()), ("?", before.encode_utf16().count())];
    for (encoding, width) in widths {
        let mut project = project(json!({"general": {"positionEncodings": [encoding]}}));
        project.editor.write(&project.main, &text);
        let [start, end] = [width, width + 4].map(|character| json!({"line": 3, "character": character}));
        assert_eq!(
            project.editor.diagnostics(&project.main)[0]["range"],
            json!({"start": start, "end": end})
        );
    }
}

#[test]
fn completion_offers_what_fits_in_half_written_text() {
    let mut project = project(json!({}));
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
        ("rules: [(refuse: \"😀 {c‸", "coins", "rung"),
    ];
    for (typed, fitting, other) in cases {
        let answer =
            ask(&mut project.editor, &project.part, &format!("Part(\n    {typed}"), "completion", json!({}));
        let labels = each(&answer["result"], "label");
        assert!(labels.contains(&fitting.into()) && !labels.contains(&other.into()), "{typed}: {labels:?}");
    }
    let answer = ask(&mut project.editor, &project.part, "Part( // ‸\n)", "completion", json!({}));
    assert_eq!(answer["result"], json!([]));
}

#[test]
fn every_field_condition_and_effect_has_its_meaning() {
    let mut project = project(json!({}));
    let places = "|rooms: {\"a\": (|rooms: {\"a\": (scenery: [(|links: [(|items: {\"a\": (|items: {\"a\": (traits: [|\
        items: {\"a\": (choices: [(|counters: {\"a\": (|options: (|hints: [(|rules: [(|rules: [(when: [|rules: [(then: [";
    for place in places.split('|') {
        let answer =
            ask(&mut project.editor, &project.main, &format!("Rooms({place}‸"), "completion", json!({}));
        let items = answer["result"].as_array().unwrap();
        assert!(!items.is_empty(), "{place}");
        for item in items {
            assert!(item["documentation"]["value"].is_string(), "{place} {item}");
        }
    }
}

#[test]
fn hover_definition_references_and_outline() {
    let Project { mut editor, main, part, sandbox: _sandbox } = project(json!({}));
    let mut at = |word: &str, method| {
        let marked = MAIN.replacen(&word.replace('‸', ""), word, 1);
        ask(&mut editor, &main, &marked, method, json!({"context": {"includeDeclaration": true}}))["result"]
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
        (&json!(part), &json!({"line": 1, "character": 13}))
    );
    assert_eq!(each(&at("{co‸ins}", "references"), "uri"), [&*main, &main, &part]);
    assert_eq!(each(&at("‸Rooms", "documentSymbol"), "name"), ["hall", "yard", "rung", "coins"]);
}

#[test]
fn rename_reaches_every_file_and_text_and_warns_of_saves() {
    let Project { mut editor, main, part, sandbox: _sandbox } = project(json!({}));
    let marked = PART.replace("\"coins\"", "\"co‸ins\"");
    let changes = &ask(&mut editor, &part, &marked, "rename", json!({"newName": "錢"}))["result"]["changes"];
    assert_eq!(apply(MAIN, &changes[&main]), MAIN.replace("coins", "錢"));
    assert_eq!(apply(PART, &changes[&part]), PART.replace("coins", "錢"));
    assert_has(&editor.heard.last().unwrap()["params"]["message"].to_string(), "Saves");
    for name in ["hall", "two words", "a\"", "", "player"] {
        let marked = PART.replacen("\"key\"", "\"k‸ey\"", 1);
        assert!(
            ask(&mut editor, &part, &marked, "rename", json!({"newName": name}))["error"].is_object(),
            "{name}"
        );
    }
}

#[test]
fn every_id_of_a_bundled_world_can_be_renamed() {
    let (sandbox, text) = (Sandbox::new(), fs::read_to_string(repo("worlds/salt.ron")).unwrap());
    let (mut editor, uri) = (Editor::start(sandbox.command(&["lsp"]), json!({})), "untitled:1");
    editor.write(uri, &text);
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
fn quick_fixes_mend_the_world() {
    let Project { mut editor, part, sandbox: _sandbox, .. } = project(json!({}));
    let cases = [
        ("at: \"hall\"", "at: \"h‸al\"", "Write `hall`"),
        ("at: \"hall\"", "at: \"‸attic\"", "Declare the room `attic`"),
        ("item: \"key\"", "item: \"b‸ucket\"", "Declare the item `bucket`"),
        ("at: \"hall\"", "at: \"‸ห้อง\"", "Declare the room `ห้อง`"),
        ("Set(\"rung\")", "Set(\"w‸oken\")", "Declare the flag `woken`"),
    ];
    for (right, wrong, title) in cases {
        let marked = PART.replace(right, wrong);
        let action = &ask(&mut editor, &part, &marked, "codeAction", json!({}))["result"][0];
        assert_eq!(action["title"], title);
        editor.write(&part, &apply(&marked.replace('‸', ""), &action["edit"]["changes"][&part]));
        assert!(
            editor.diagnostics(&part).as_array().unwrap().iter().all(|found| found["severity"] == 2),
            "{wrong}"
        );
    }
}

#[test]
fn saving_shows_a_dead_end_at_its_cause_until_the_next_edit() {
    let Project { mut editor, part, sandbox: _sandbox, .. } = project(json!({}));
    let fatal =
        PART.replace("rules: [", "rules: [\n(instead: \"eat\", item: \"key\", then: [Destroy(\"key\")]),");
    editor.write(&part, &fatal);
    assert_eq!(editor.diagnostics(&part), json!([]));
    editor.save(&part);
    let found = loop {
        let mut heard = editor.receive();
        if heard["params"]["diagnostics"][0].is_object() {
            break heard["params"]["diagnostics"][0].take();
        }
    };
    assert_eq!((&found["code"], &found["range"]["start"]["line"]), (&json!("dead-end"), &json!(3)));
    assert_has(found["message"].as_str().unwrap(), "To see it: eat key");
    editor.save(&part);
    editor.write(&part, PART);
    assert_eq!(editor.diagnostics(&part), json!([]));
}

#[test]
fn nothing_that_is_typed_or_sent_ends_the_server() {
    let Project { mut editor, main, sandbox: _sandbox, .. } = project(json!({}));
    let methods =
        ["completion", "hover", "definition", "references", "rename", "codeAction", "documentSymbol"];
    // Every prefix takes over an hour, so `STRIDE=1` is for now and then.
    let stride = std::env::var("STRIDE").map_or(197, |stride| stride.parse().unwrap());
    for path in repo_files("worlds", "ron") {
        let (text, uri) = (fs::read_to_string(&path).unwrap(), format!("file://{}", path.display()));
        for (end, _) in text.char_indices().step_by(stride) {
            for method in methods {
                let answer =
                    ask(&mut editor, &uri, &format!("{}‸", &text[..end]), method, json!({"newName": "x"}));
                assert!(method == "rename" || answer["error"].is_null(), "{answer}");
            }
        }
        editor.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
        editor.heard.clear();
    }
    editor.write(&main, MAIN);
    for body in ["{", "[]", "{\"id\": 7}", "{\"method\": \"textDocument/didOpen\", \"params\": 3}"] {
        editor.send(body);
    }
    for length in [usize::MAX, 1 << 31, 3] {
        editor.send_claiming(length, "{\"method\": \"none\"}");
    }
    assert_eq!(editor.request("textDocument/unheardOf", json!({}))["error"]["code"], -32601);
    for method in methods.map(|method| format!("textDocument/{method}")) {
        assert_eq!(editor.request(&method, json!([1]))["error"]["code"], -32602);
        for line in [json!(-1), json!(u32::MAX), json!(2)] {
            let position = json!({"line": line, "character": u32::MAX});
            editor.request(&method, json!({"textDocument": {"uri": main}, "position": position}));
        }
    }
    editor.request("shutdown", Value::Null);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}
