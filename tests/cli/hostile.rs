//! Files and input that no one should supply get a clear answer, or a quiet exit.

use std::fs::{self, File};
use std::process::Command;

use crate::support::{Run, Sandbox, assert_has, repo, world};

/// Clears the screen in both spellings, and rings the bell.
const ESCAPES: &str = "\x1b[2J\u{9b}2J\x07";

#[track_caller]
fn assert_harmless(run: &Run) {
    for text in [&run.stdout, &run.stderr] {
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "a control character in {text:?}");
    }
}

#[test]
fn a_device_a_named_pipe_or_a_folder_is_no_world_part_map_or_log() {
    let sandbox = Sandbox::with("folder/.keep", "");
    assert!(Command::new("mkfifo").arg(sandbox.path("fifo")).status().unwrap().success());
    for (path, answer) in
        [("/dev/zero", "not a regular file"), ("fifo", "not a regular file"), ("folder", "is a folder")]
    {
        sandbox.write("rooms.ron", world(&format!(r#"rooms: {{"a": ()}}, include: ["{path}"]"#)));
        sandbox.write("grid.ron", format!(r#"Grid(version: 1, map: "{path}")"#));
        for command in ["play", "solve", "check", "map", "replay"] {
            let run = sandbox.capped(&[command, path], "").exits(2);
            assert_has(&(run.stdout + &run.stderr), answer);
        }
        for args in [&["play", "--resume", path][..], &["play", "rooms.ron"], &["play", "grid.ron"]] {
            sandbox.capped(args, "").exits(2).reports(answer);
        }
    }
}

#[test]
fn endless_zeros_on_standard_input_are_no_world_or_log() {
    for command in ["solve", "replay"] {
        let sandbox = Sandbox::new();
        let output =
            sandbox.command(&[command, "-"]).stdin(File::open("/dev/zero").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_has(&String::from_utf8_lossy(&output.stderr), "not a text file");
    }
}

#[test]
fn no_file_is_included_twice_or_in_itself_however_its_path_is_spelt() {
    let sandbox = Sandbox::with("loop.ron", r#"Part(include: ["loop.ron"])"#);
    sandbox.write("sub/part.ron", "Part()");
    for (include, answer) in [
        (r#""loop.ron""#, "a part cannot include anything"),
        (r#""w.ron""#, "or include itself"),
        (r#""sub/../w.ron""#, "or include itself"),
        (r#""sub/part.ron", "sub/.././sub//part.ron""#, "cannot be included twice"),
    ] {
        sandbox.write("w.ron", world(&format!(r#"rooms: {{"a": ()}}, include: [{include}]"#)));
        sandbox.capped(&["play", "w.ron"], "").exits(2).reports(answer);
    }
}

#[test]
fn save_and_load_cannot_leave_the_saves_folder() {
    let sandbox = Sandbox::with("x.log", "s\n");
    let absolute = format!("save {}", sandbox.path("x").display());
    let lines = ["save ../../x", "load ../../x", "save ..\\..\\x", &absolute];
    let mut command = sandbox.command(&[]);
    let run = Run::of(command.env("MAZEWRIGHT_SAVES", sandbox.path("a/b")), lines.join("\n")).exits(0);
    assert_eq!(run.stdout.matches("it is a name, not a path").count(), lines.len(), "{}", run.stdout);
    assert_eq!(sandbox.read("x.log"), "s\n");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn escape_codes_in_a_worlds_text_or_at_the_prompt_are_never_printed() {
    let source = world(
        r#"intro: "Hello@", goal: "b", rooms: {"a": (name: "Hall@", text: "@"), "b": (name: "@"), "c": (name: "@")},
        links: [(from: "a", dir: Up, to: "b")], items: {"cup": (name: "cup @", article: "@", text: "@", at: "a")},
        rules: [(instead: "wait", then: [Say("Tick@")])], hints: [(texts: ["@"])]"#,
    );
    for escapes in [ESCAPES, r"\u{1b}[2J\u{9b}2J\u{7}"] {
        let sandbox = Sandbox::with("w.ron", source.replace('@', escapes));
        let typed = format!("x cup\nwait\nhint\nmap\nx {ESCAPES}\nsave {ESCAPES}\nload {ESCAPES}\nu\n");
        assert_harmless(sandbox.pipe(&["play", "w.ron"], typed).exits(0).says("Tick").says("You win"));
        for command in ["check", "solve", "map"] {
            assert_harmless(&sandbox.run(&[command, "w.ron"]).exits(0));
        }
    }
}

#[test]
fn escape_codes_in_ids_and_file_names_are_never_printed() {
    let name = format!("{ESCAPES}.ron");
    let sandbox = Sandbox::with(&name, world(&format!(r#"rooms: {{"a": (), "{ESCAPES}": ()}}"#)));
    assert_harmless(sandbox.run(&["play", &name]).exits(2).reports("cannot be an id"));
    let run = sandbox.run(&["check", &name, "--json"]).exits(2);
    assert_harmless(&run);
    assert_eq!(run.json()["problems"][0]["code"], "bad-id");

    for contents in [world(r#"rooms: {"a": (), "b": ()}"#).as_bytes(), b"Rooms( // caf\xe9 cr\xe8me"] {
        sandbox.write(&name, contents);
        for args in [&["check", &name][..], &["check", &name, "--json"], &["replay", &name], &["test", &name]]
        {
            assert_harmless(&sandbox.run(args));
        }
    }
    assert_harmless(sandbox.run(&["play", ESCAPES.trim_end_matches('\x07')]).exits(2).reports("no file"));
}

#[test]
fn invalid_utf8_at_the_prompt_costs_no_move() {
    let run = Sandbox::new().pipe(&[], b"s\n\xff\xfe e\ne\n").exits(0);
    run.says("not valid UTF-8").says("You win, in 2 moves.");
}

#[test]
fn every_command_is_quiet_when_its_output_is_closed() {
    let (log, transcript) = (repo("saves/example-win.log"), repo("tests/fixtures/v1/mill.transcript"));
    for args in [
        &["play"][..],
        &["replay", &log],
        &["replay", &log, "--json"],
        &["solve"],
        &["solve", "--json"],
        &["check", "eight-rooms"],
        &["check", "eight-rooms", "--json"],
        &["generate", "--seed", "1", "--size", "500x500"],
        &["map"],
        &["new", "fresh"],
        &["test", &transcript],
        &["worlds"],
        &["completions", "bash"],
        &["man"],
        &["--help"],
    ] {
        let (sandbox, (reader, writer)) = (Sandbox::new(), std::io::pipe().unwrap());
        drop(reader);
        let run = Run::of(sandbox.command(args).stdout(writer), "s\n");
        assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{args:?}");
    }
}

#[test]
fn a_no_stays_a_no_when_its_output_is_closed() {
    // Each of these prints more than a buffer holds.
    let rooms: String = (0..2000).map(|n| format!("\"r{n}\": (),\n")).collect();
    let sandbox = Sandbox::with("world.ron", world(&format!(r#"goal: "r0", rooms: {{"a": (), {rooms}}}"#)));
    sandbox.write("long.transcript", "> look\n".to_owned() + &"Not what the game says.\n".repeat(4000));
    sandbox.write("split.txt", ("0".repeat(150) + "1" + &"0".repeat(150) + "\n").repeat(300));
    for args in [
        &["check", "world.ron", "--json"][..],
        &["test", "long.transcript"],
        &["map", "split.txt", "--route"],
    ] {
        assert!(sandbox.run(args).exits(1).stdout.len() > 1 << 16, "{args:?}");
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Run::of(sandbox.command(args).stdout(writer), "").exits(1);
    }
}
