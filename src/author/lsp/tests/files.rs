//! Diagnostics and proofs, as files are opened, edited, saved, and changed from outside.

use serde_json::{Value, json};

use super::{Editor, FILES, MAIN, MAIN_URI, PART, PART_URI, apply, assert_has, each};

const WORLD: &str = r#"Rooms(version: 1, title: "T", start: "a", goal: "b", rooms: {"a": (), "b": ()},
links: [(from: "a", dir: Up, to: "b")], include: ["pit.ron"])"#;
const PIT: &str = r#"Part(rooms: {"pit": ()},
links: [(from: "a", dir: Down, to: "pit", one_way: true)])"#;
const WORLD_URI: &str = "file:///w/world.ron";
const PIT_URI: &str = "file:///w/pit.ron";

fn with_world_open() -> Editor {
    let mut editor = Editor::new(&[("/w/world.ron", WORLD), ("/w/pit.ron", PIT)]);
    editor.open(WORLD_URI, WORLD);
    assert_eq!(editor.diagnostics(WORLD_URI), json!([]));
    editor
}

fn report_change(editor: &mut Editor, uri: &str) {
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": uri, "type": 2}]}));
}

#[test]
fn errors_follow_unsaved_text_across_files_whichever_was_opened() {
    let mut editor = Editor::new(&FILES);
    editor.open(PART_URI, PART);
    assert_eq!(editor.diagnostics(PART_URI), json!([]));
    assert_eq!(
        editor.request("mazewright/mainFile", json!({"textDocument": {"uri": PART_URI}}))["result"],
        MAIN_URI
    );
    editor.write(PART_URI, &PART.replacen("\"key\"", "\"keys\"", 1));
    assert_has(&each(&editor.diagnostics(MAIN_URI), "message")[0], "no item `key`");
    editor.close(PART_URI);
    assert_eq!([editor.diagnostics(MAIN_URI), editor.diagnostics(PART_URI)], [json!([]), json!([])]);

    let other = "file:///other.ron";
    for text in ["Config(size: (800, 600)", "(items: [1, 2", "Grid(width: 3)"] {
        editor.write(other, text);
        assert_eq!(editor.diagnostics(other), Value::Null);
    }
}

#[test]
fn a_dead_end_stays_until_an_edit() {
    let harmless: [fn(&mut Editor); 5] = [
        |editor| editor.open(PIT_URI, PIT),
        |editor| editor.open(PIT_URI, &PIT.replace('\n', "\r\n")),
        |editor| {
            editor.open(PIT_URI, PIT);
            editor.close(WORLD_URI);
        },
        |editor| editor.write(WORLD_URI, WORLD),
        |editor| report_change(editor, PIT_URI),
    ];
    for (number, act) in harmless.into_iter().enumerate() {
        for is_during_proof in [true, false] {
            let mut editor = with_world_open();
            editor.save(WORLD_URI);
            if !is_during_proof {
                editor.finish_proofs();
            }
            act(&mut editor);
            editor.finish_proofs();
            assert_eq!(each(&editor.diagnostics(PIT_URI), "code"), ["dead-end"], "{number}");
            editor.write(PIT_URI, &format!("{PIT} "));
            assert_eq!(editor.diagnostics(PIT_URI), json!([]));
        }
    }
}

#[test]
fn a_proof_of_older_text_is_cancelled_and_never_shown() {
    let edits: [fn(&mut Editor); 2] =
        [|editor| editor.write(PIT_URI, "Part()"), |editor| editor.disk.write("/w/pit.ron", "Part()")];
    for edit in edits {
        let mut editor = with_world_open();
        editor.save(WORLD_URI);
        assert!(editor.jobs[0].is_wanted());
        edit(&mut editor);
        editor.request("none", Value::Null);
        assert!(!editor.jobs[0].is_wanted());
        editor.finish_proofs();
        assert!(!editor.diagnostics(PIT_URI)[0].is_object());
    }
}

#[test]
fn no_answer_rests_on_a_file_that_changed_unannounced() {
    let mut editor = Editor::new(&FILES);
    editor.open(MAIN_URI, MAIN);
    assert_eq!(editor.diagnostics(MAIN_URI), json!([]));
    let marked = MAIN.replace("{coins}", "{co‸ins}");
    let longer = format!("// A new line.\n{PART}");
    editor.disk.write(FILES[1].0, &longer);
    let answer = editor.ask_without_typing(MAIN_URI, &marked, "rename", json!({"newName": "gold"}));
    assert_eq!(apply(&longer, &answer["result"]["changes"][PART_URI]), longer.replace("coins", "gold"));
    editor.disk.write(FILES[1].0, &format!("\n{longer}"));
    let answer = editor.ask_without_typing(MAIN_URI, &marked, "references", json!({}));
    assert_eq!(answer["result"][1]["range"]["start"]["line"], 4);
}

#[test]
fn watched_files_are_asked_for_and_heeded() {
    assert_eq!(Editor::new(&[]).heard, [Value::Null; 0]);
    let watching =
        json!({"capabilities": {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}});
    let mut editor = Editor::initialized_with(&[], watching);
    assert_eq!(editor.heard[0]["params"]["registrations"][0]["method"], "workspace/didChangeWatchedFiles");

    editor.open(WORLD_URI, WORLD);
    assert_eq!(each(&editor.diagnostics(WORLD_URI), "message"), ["no /w/pit.ron"]);
    editor.disk.write("/w/pit.ron", PIT);
    report_change(&mut editor, PIT_URI);
    assert_eq!(editor.diagnostics(WORLD_URI), json!([]));
}

#[test]
fn a_part_joins_a_world_that_appears_later() {
    let mut editor = Editor::new(&[]);
    editor.open(PIT_URI, &PIT.replace("\"a\"", "\"z\""));
    assert_eq!(editor.diagnostics(PIT_URI), Value::Null);
    editor.disk.write("/w/world.ron", WORLD);
    report_change(&mut editor, WORLD_URI);
    assert_eq!(each(&editor.diagnostics(PIT_URI), "code"), ["unknown-name"]);
}

#[test]
fn a_world_on_another_host_has_its_parts_there() {
    let mut editor =
        Editor::new(&[("//host/share/world.ron", WORLD), ("//host/share/pit.ron", "Part(zz: 1)")]);
    editor.open("file://host/share/world.ron", WORLD);
    assert_has(&each(&editor.diagnostics("file://host/share/pit.ron"), "message")[0], "zz");
    editor.close("file://host/share/world.ron");
    editor.open("file://host/share/pit.ron", PIT);
    let params = json!({"textDocument": {"uri": "file://host/share/pit.ron"}});
    assert_eq!(editor.request("mazewright/mainFile", params)["result"], "file://host/share/world.ron");
}
