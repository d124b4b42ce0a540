//! How soon the language server answers, in a world the size of Zork I or in each one that is named.
//! The peer is a whole run of `play` that loads the same file and leaves.

#[path = "../tests/cli/editor.rs"]
mod editor;

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::json;

use self::editor::Editor;

const BINARY: &str = env!("CARGO_BIN_EXE_mazewright");

/// 120 rooms, 120 items and 360 rules, with too many ways to go wrong for the prover to finish soon.
fn large_world() -> String {
    let each = |entry: &dyn Fn(usize, usize) -> String| {
        (0..120).map(|n| entry(n, (n + 1) % 120)).collect::<String>()
    };
    let prose = "Some words of description, as long as a real game's. ".repeat(3);
    format!(
        "Rooms(version: 1, title: \"Large\", start: \"r0\", carry_limit: 5,\nrooms: {{\n{}}},\nlinks: [\n{}],\n\
         items: {{\n{}}},\nflags: [\n{}],\nrules: [\n{}(after: \"wait\", when: [{}], then: [Win(\"!\")])])",
        each(&|n, _| format!("\"r{n}\": (text: \"{prose}\", dark: {}),\n", n % 3 == 1)),
        each(&|n, next| format!("(from: \"r{n}\", dir: North, to: \"r{next}\"),\n")),
        each(&|n, _| format!(
            "\"i{n}\": (at: \"r{}\", shines: {}, text: \"{prose}\"),\n",
            n * 7 % 120,
            n % 9 == 0
        )),
        each(&|n, _| format!("\"f{n}\",\n")),
        each(&|n, next| format!(
            "(instead: \"use\", item: \"i{n}\", when: [At(\"r{n}\"), Has(\"i{next}\")], then: [Set(\"f{n}\")]),\n\
             (instead: \"push\", item: \"i{n}\", when: [Flag(\"f{n}\")], then: [Clear(\"f{next}\")]),\n\
             (instead: \"eat\", item: \"i{n}\", refuse: \"No.\"),\n"
        )),
        each(&|n, _| format!("Flag(\"f{n}\"), ")),
    )
}

fn report(work: &str, mut run: impl FnMut()) {
    let time = |_| {
        let started = Instant::now();
        run();
        started.elapsed()
    };
    let mut times: Vec<_> = (0..41).map(time).collect();
    times.sort();
    println!("  {work}: median {:.1?}, worst {:.1?}", times[20], times[40]);
}

/// Asks for the code actions of a whole file, in which each of `entries` has a problem.
fn code_actions(work: &str, entries: String) {
    let text = format!("Rooms(version: 1, title: \"T\", start: \"r\", rooms: {{\"r\": ()}},\n{entries})");
    let mut editor = start_server();
    editor.write("untitled:1", &text);
    let problems = editor.diagnostics("untitled:1").as_array().unwrap().len();
    let range = json!({"start": {"line": 0, "character": 0}, "end": {"line": u32::MAX, "character": 0}});
    let params = json!({"textDocument": {"uri": "untitled:1"}, "range": range});
    report(&format!("{problems} {work}"), || {
        assert!(editor.request("textDocument/codeAction", params.clone())["result"].is_array());
    });
}

fn start_server() -> Editor {
    let mut server = Command::new(BINARY);
    server.arg("lsp");
    Editor::start(server, json!({}))
}

fn main() {
    println!("code actions over a whole file");
    let flags: String = (0..1000).map(|n| format!("\"f{n}\",\n")).collect();
    code_actions("warnings", format!("flags: [{flags}]"));
    code_actions("warnings on one line", format!("flags: [{}]", flags.replace('\n', "")));
    let items: String = (0..200).map(|n| format!("\"i{n}\": (at: \"nowhere{n}\"),\n")).collect();
    code_actions("unknown names", format!("flags: [{flags}], items: {{{items}}}"));

    let folder = tempfile::tempdir().unwrap();
    let named = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    for text in [large_world()].into_iter().chain(named.map(|path| std::fs::read_to_string(path).unwrap())) {
        println!("{} kB", text.len() / 1000);
        let path = folder.path().join("w.ron");
        std::fs::write(&path, &text).unwrap();
        let mut play = Command::new(BINARY);
        play.arg("play").arg(&path).stdin(Stdio::null());
        report("play, to the first prompt", || assert!(play.output().unwrap().status.success()));

        let mut editor = start_server();
        // A second copy keeps the prover at work, since an edit would cancel the proof of the first.
        editor.write("untitled:proved", &text);
        editor.save("untitled:proved");
        editor.diagnostics("untitled:proved");
        editor.heard.clear();
        let before = &text[..text.rfind("item: \"").unwrap_or(0) + 7];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": character});
        let mut edited = text.clone();
        report("diagnostics after an edit", || {
            edited.push(' ');
            editor.write("untitled:edited", &edited);
            assert!(editor.diagnostics("untitled:edited").is_array());
        });
        report("completion", || {
            let params = json!({"textDocument": {"uri": "untitled:edited"}, "position": position});
            assert!(editor.request("textDocument/completion", params)["result"][0].is_object());
        });
        let is_over = editor.heard.iter().any(|news| news["params"]["uri"] == "untitled:proved");
        println!("  the proof {}", if is_over { "ended sooner" } else { "ran throughout" });
    }
}
