//! The author's tools: `new`, `play --watch` and `test`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use crate::support::{Sandbox, assert_has, repo, repo_files, utf16, world};

/// A sandbox with a new world in `attic`.
fn attic() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "attic"]).exits(0);
    sandbox
}

fn edit(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let text = sandbox.read(file);
    assert_has(&text, old);
    sandbox.write(file, text.replace(old, new));
}

/// A watched game, played through pipes.
struct Watched(Child, BufReader<ChildStdout>);

impl Watched {
    fn start(sandbox: &Sandbox, world: &str) -> Watched {
        let mut command = sandbox.command(&["play", world, "--watch"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Watched(child, output)
    }

    /// Types a line, then `state`, whose answer shows that the game has caught up.
    fn enter(&mut self, line: &str) -> String {
        writeln!(self.0.stdin.as_ref().unwrap(), "{line}\nstate").unwrap();
        let mut said = String::new();
        while !said.contains("Player: in") {
            assert!(self.1.read_line(&mut said).unwrap() > 0, "the game ended:\n{said}");
        }
        said
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn the_bundled_worlds_pass_their_transcripts() {
    let count = repo_files("worlds/tests", "transcript").len();
    let sandbox = Sandbox::new();
    sandbox.run(&["test", &repo("worlds/tests")]).exits(0).says(&format!("{count} passed, 0 failed"));
    for line in sandbox.run(&["worlds"]).stdout.lines() {
        let name = line.split(' ').next().unwrap();
        assert!(fs::exists(repo(&format!("worlds/tests/{name}.transcript"))).unwrap(), "{name} has none");
    }
}

#[test]
fn a_new_world_plays_checks_clean_and_passes_its_test() {
    let sandbox = attic();
    sandbox.play("attic", &["e", "take key", "w", "n"]).says("You win");
    sandbox.run(&["check", "attic"]).exits(0).says("0 errors, 0 warnings");
    sandbox.run(&["test", "attic"]).exits(0).says("1 passed, 0 failed");
}

#[test]
fn new_never_overwrites() {
    let sandbox = Sandbox::with("attic/world.ron", "mine");
    sandbox.write("notes", "mine too");
    for name in ["attic", "notes"] {
        sandbox.run(&["new", name]).exits(2).reports("never overwrites");
    }
    assert_eq!([sandbox.read("attic/world.ron"), sandbox.read("notes")], ["mine", "mine too"]);
}

#[test]
fn an_awkward_name_becomes_the_title_and_is_quoted_for_the_shell() {
    let sandbox = Sandbox::new();
    let quoted = if cfg!(windows) { r#"check "Ann's {attic}""# } else { r"check 'Ann'\''s {attic}'" };
    sandbox.run(&["new", "Ann's {attic}"]).exits(0).says(quoted);
    sandbox.play("Ann's {attic}", &[]).says("Ann's {attic}\n");
}

#[test]
fn a_file_saved_in_place_or_by_renaming_is_reloaded_where_the_author_stands() {
    let sandbox = attic();
    let mut game = Watched::start(&sandbox, "attic");
    game.enter("e");
    edit(&sandbox, "attic/world.ron", "in a hurry", "at leisure, it seems");
    let said = game.enter("look");
    assert_has(&said, "Reloaded, and replayed 1 move.");
    assert_has(&said, "at leisure");

    sandbox.write("attic/draft", sandbox.read("attic/world.ron").replace("at leisure", "for good"));
    fs::rename(sandbox.path("attic/draft"), sandbox.path("attic/world.ron")).unwrap();
    assert_has(&game.enter("look"), "for good");
}

#[test]
fn a_broken_file_is_reported_and_the_game_goes_on() {
    let sandbox = attic();
    let mut game = Watched::start(&sandbox, "attic");
    game.enter("e");
    edit(&sandbox, "attic/world.ron", r#"to: "study""#, r#"to: "stud""#);
    let said = game.enter("take key");
    for fragment in ["did you mean `study`?", "The world was not reloaded", "You take the brass key"] {
        assert_has(&said, fragment);
    }
}

#[test]
fn a_move_that_stops_working_is_traced_and_comes_back_once_mended() {
    let sandbox = attic();
    let mut game = Watched::start(&sandbox, "attic");
    game.enter("e. take key. w");
    let rule = r#"rules: [(instead: "take", item: "key", refuse: "Too hot."),"#;
    edit(&sandbox, "attic/world.ron", "rules: [", rule);
    let said = game.enter("trace");
    for fragment in ["stopped after 1 move", "Too hot.", "fired, and refused the move", "Player: in study"] {
        assert_has(&said, fragment);
    }
    edit(&sandbox, "attic/world.ron", rule, "rules: [");
    assert_has(&game.enter("look"), "Player: in hall, after 3 moves");
}

#[test]
fn an_included_part_is_watched_too() {
    let sandbox = Sandbox::with("w.ron", world(r#"rooms: {"a": ()}, include: ["part.ron"]"#));
    sandbox
        .write("part.ron", r#"Part(rooms: {"b": (text: "Dust.")}, links: [(from: "a", dir: Up, to: "b")])"#);
    let mut game = Watched::start(&sandbox, "w.ron");
    game.enter("u");
    edit(&sandbox, "part.ron", "Dust", "Cobwebs");
    assert_has(&game.enter("look"), "Cobwebs.");
}

#[test]
fn trace_and_state_explain_the_game_but_only_to_authors() {
    let sandbox = attic();
    let lines = "e\ntake key\ndrop key\ntake key\ntrace\nstate\n";
    let run = sandbox.pipe(&["play", "attic", "--watch"], lines).exits(0);
    run.says("it is `once`, and has fired before").says("key: held").says("door: in a doorway, Locked");
    sandbox.play("attic", &["state"]).says("for authors").never_says("key");
}

#[test]
fn a_recorded_game_passes_until_the_world_changes_and_then_can_be_updated() {
    let sandbox = attic();
    sandbox.pipe(&["play", "attic", "--transcript", "attic/key.transcript"], "e\ntake key\nmap\n").exits(0);
    sandbox.run(&["test", "attic"]).exits(0).says("2 passed");

    edit(&sandbox, "attic/world.ron", "still warm", "cold");
    let before = sandbox.read("attic/key.transcript");
    let run = sandbox.run(&["test", "attic"]).exits(1);
    run.says("> take key").says("- It is still warm.\n+ It is cold.").says("0 passed, 2 failed");
    assert_eq!(sandbox.read("attic/key.transcript"), before);

    sandbox.run(&["test", "attic", "--update"]).exits(0);
    assert_eq!(sandbox.read("attic/key.transcript"), before.replace("still warm", "cold"));
    sandbox.run(&["test", "attic"]).exits(0);
}

#[test]
fn each_kind_of_expectation_can_fail() {
    let sandbox = Sandbox::with("t.transcript", "# world: cloak\n> w\n+ Bar\n- hook\n= won\n");
    let run = sandbox.run(&["test", "t.transcript"]).exits(1);
    run.says("t.transcript:2: > w").says("but did not: Bar").says("should not have appeared: hook");
    run.says("should be `won`, but is `playing`");
}

#[test]
fn bare_commands_fail_until_update_fills_them_in() {
    let sandbox = Sandbox::with("t.transcript", "# world: cloak\n> w\n");
    sandbox.run(&["test", "t.transcript"]).exits(1).says("expects nothing");
    sandbox.run(&["test", "t.transcript", "--update"]).exits(0);
    assert_has(&sandbox.read("t.transcript"), "\n\n> w\nCloakroom\n");
    sandbox.run(&["test", "t.transcript"]).exits(0);
}

#[test]
fn coverage_lists_what_no_transcript_shows() {
    let sandbox = attic();
    sandbox.write("attic/win.transcript", "> e\n+ Study\n");
    let run = sandbox.run(&["test", "attic", "--coverage"]).exits(0);
    run.says("no transcript enters the room `garden`").says("no transcript fires this rule");
    run.says("no transcript shows: Ink stains");
    run.says("2/3 rooms, 0/1 rules").never_says("in a hurry");
}

#[test]
fn a_transcript_means_the_same_however_it_was_saved() {
    let text = fs::read_to_string(repo("worlds/tests/cloak-zh-TW.transcript")).unwrap();
    for (text, code) in [(text.clone(), 0), (text.replace("清清楚楚", "模模糊糊"), 1)] {
        let notepad = format!("\u{FEFF}{}", text.replace("\r\n", "\n").replace('\n', "\r\n"));
        for bytes in [notepad.into_bytes(), utf16(&text), encoding_rs::BIG5.encode(&text).0.into_owned()] {
            Sandbox::with("t.transcript.txt", bytes).run(&["test", "."]).exits(code);
        }
    }
}

#[test]
fn a_transcript_cannot_play_on_after_quitting() {
    let sandbox = Sandbox::with("t.transcript", "# world: eight-rooms\n> s\n> q\n> e\n= won\n");
    sandbox.run(&["test", "t.transcript"]).exits(1);
}

#[test]
fn coverage_counts_a_text_only_if_that_very_text_was_shown() {
    let fields = r#"goal: "b", rooms: {"a": (text: "A hall."), "b": (text: "A yard.")}, counters: {"n": (max: 3)},
        items: {"bell": (at: "a", text: "{n}"), "gong": (at: "a", text: "A yard."), "drum": (at: "a", text: "A {n} cent coin.")},
        links: [(from: "a", dir: North, to: "b")]"#;
    let sandbox = Sandbox::with("world.ron", world(fields));
    for (first, count) in [("look", "3/6 texts"), ("x bell", "4/6 texts")] {
        sandbox.write("a.transcript", format!("> {first}\n> n\n= won\n"));
        sandbox.run(&["test", ".", "--coverage"]).exits(0).says(count);
    }
}
