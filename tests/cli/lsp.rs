//! What the binary adds to the language server: the transport, the disk and the prover's thread.

use std::fs;

use serde_json::{Value, json};

use crate::editor::Editor;
use crate::support::{Sandbox, assert_has};

#[test]
fn saving_a_part_shows_the_dead_end_of_the_world_above_it() {
    let world = r#"Rooms(version: 1, title: "T", start: "hall", goal: "yard", include: ["parts/a b.ron"],
        rooms: {"hall": (), "yard": ()}, links: [(from: "hall", dir: North, to: "yard", when: [Has("key")])])"#;
    let part = r#"Part(items: {"key": (at: "hall")},
        rules: [(instead: "eat", item: "key", then: [Destroy("key")])])"#;
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("100% 我/parts")).unwrap();
    sandbox.write("100% 我/w.ron", world);
    let uri = format!("file://{}100%25%20%E6%88%91/parts/a%20b.ron", sandbox.path("").display());
    let mut editor = Editor::start(sandbox.command(&["lsp", "--budget", "600"]), json!({}));
    editor.write(&uri, part);
    assert_eq!(editor.diagnostics(&uri), json!([]));
    editor.save(&uri);
    let found = loop {
        let mut heard = editor.receive();
        if heard["params"]["diagnostics"][0].is_object() {
            break heard["params"]["diagnostics"][0].take();
        }
    };
    assert_eq!((&found["code"], &found["range"]["start"]["line"]), (&json!("dead-end"), &json!(1)));
    assert_has(found["message"].as_str().unwrap(), "To see it: eat key");
}

#[test]
fn no_damaged_message_ends_the_server() {
    let sandbox = Sandbox::new();
    let mut editor = Editor::start(sandbox.command(&["lsp", "--budget", "600"]), json!({}));
    for body in ["{", "[]", "{\"id\": 7}", "{\"method\": \"textDocument/didOpen\", \"params\": 3}"] {
        editor.send(body);
    }
    for length in [usize::MAX, 1 << 31, 3] {
        editor.send_claiming(length, "{\"method\": \"none\"}");
    }
    assert_eq!(editor.request("textDocument/unheardOf", json!({}))["error"]["code"], -32601);
    editor.request("shutdown", Value::Null);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}
