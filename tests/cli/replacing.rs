//! Nothing is replaced that the user did not ask to have replaced.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use crate::support::{Run, Sandbox, assert_has, world};

const OLD_LOG: &str = "# mazewright log 1\n# world: eight-rooms\ne\n";

#[test]
fn update_rewrites_only_transcripts() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "."]).exits(0);
    let notes = "Ideas\n> a quotation\nMore ideas\n";
    sandbox.write("NOTES.md", notes);
    sandbox.write("named.transcript", "> look\n");
    sandbox.write("headed.txt", "# mazewright transcript 1\n> look\n");
    let run = sandbox.run(&["test", "--update", "NOTES.md", "named.transcript", "headed.txt"]).exits(2);
    run.reports("`NOTES.md` was not rewritten").says("updated  named.transcript").says("updated  headed.txt");
    assert_eq!(sandbox.read("NOTES.md"), notes);
}

#[test]
fn a_read_only_file_is_replaced_only_by_force() {
    let sandbox = Sandbox::with("kept/old.log", OLD_LOG);
    sandbox.write("t.transcript", "# world: cloak\n> look\n");
    for file in ["kept/old.log", "t.transcript"] {
        fs::set_permissions(sandbox.path(file), Permissions::from_mode(0o444)).unwrap();
    }
    sandbox.play("eight-rooms", &["s", "save old"]).says("could not save");
    for args in [
        ["play", "--log", "kept/old.log"],
        ["solve", "--log", "kept/old.log"],
        ["test", "--update", "t.transcript"],
    ] {
        sandbox.run(&args).exits(2).reports("permission denied");
    }
    assert_eq!(
        [sandbox.read("kept/old.log"), sandbox.read("t.transcript")],
        [OLD_LOG, "# world: cloak\n> look\n"]
    );
    sandbox.run(&["solve", "--log", "kept/old.log", "--force"]).exits(0);
    assert_eq!(sandbox.logged("kept/old.log"), ["s", "e"]);
}

#[test]
fn a_replaced_file_keeps_its_mode_and_owner() {
    let sandbox = Sandbox::with("map.txt", "mine");
    let path = sandbox.path("map.txt");
    fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away. For anyone else, the mode is what is tested.
    let _ = chown(&path, Some(4242), Some(4242));
    let marks = || fs::metadata(&path).map(|data| (data.mode(), data.uid(), data.gid())).unwrap();
    let before = marks();
    sandbox.run(&["generate", "-o", "map.txt", "--force"]).exits(0);
    assert_eq!(marks(), before);
    assert_eq!(sandbox.read("map.txt").lines().count(), 25);
}

#[test]
fn a_link_is_written_through_even_if_it_dangles() {
    let sandbox = Sandbox::with("far/.keep", "");
    symlink("far/real.log", sandbox.path("link.log")).unwrap();
    for command in ["solve", "play"] {
        sandbox.pipe(&[command, "--log", "link.log"], "s\ne\n").exits(0);
        assert!(sandbox.path("link.log").is_symlink());
        assert_eq!(sandbox.logged("far/real.log"), ["s", "e"]);
    }
}

#[test]
fn a_file_that_the_shell_has_opened_is_added_to() {
    let sandbox = Sandbox::new();
    let script = r#"(echo before; "$@"; echo after) >out; exit"#;
    Run::of(&mut sandbox.command_after(script, &["solve", "--log", "/dev/stdout"]), "").exits(0);
    let out = sandbox.read("out");
    assert!(out.starts_with("before\n# mazewright log 1\n") && out.ends_with("shorter.\nafter\n"), "{out}");
}

#[test]
fn a_dash_is_standard_output_and_never_a_file() {
    let sandbox = Sandbox::new();
    let log = sandbox.run(&["solve", "--log", "-"]).exits(0).stdout;
    assert_eq!(sandbox.pipe(&["replay", "-", "--json"], log).exits(0).json()["outcome"], "won");
    for option in ["--log", "--transcript"] {
        sandbox.run(&["play", option, "-"]).exits(2).reports("need a file");
    }
    assert!(!sandbox.path("-").exists());
}

#[test]
fn a_log_and_a_transcript_cannot_share_a_file() {
    let sandbox = Sandbox::new();
    symlink("both", sandbox.path("alias")).unwrap();
    for other in ["both", "./both", "alias"] {
        sandbox.run(&["play", "--log", "both", "--transcript", other]).exits(2).reports("a file of its own");
    }
    assert!(!sandbox.path("both").exists());
}

#[test]
fn a_full_disk_leaves_no_half_made_world() {
    let sandbox = Sandbox::new();
    for blocks in [0, 1] {
        let setup = format!("trap '' XFSZ; ulimit -f {blocks}");
        Run::of(&mut sandbox.command_after(&setup, &["new", "games/attic"]), "").exits(2);
        assert!(!sandbox.path("games").exists());
    }
    sandbox.run(&["new", "games/attic"]).exits(0);
}

#[test]
fn the_next_write_clears_abandoned_drafts_and_no_others() {
    let names = [".mazewright-Dead00", ".mazewright-Busy00", ".mazewright-my-notes"];
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.write(name, "half");
    }
    let busy = File::open(sandbox.path(names[1])).unwrap();
    busy.lock().unwrap();
    sandbox.run(&["generate", "-o", "map.txt"]).exits(0);
    assert_eq!(names.map(|name| sandbox.path(name).exists()), [false, true, true]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_log_finds_a_world_whose_path_is_not_utf8() {
    let sandbox = Sandbox::new();
    let [folder, twin] = [b"caf\xe9", b"caf\xe8"].map(|name| sandbox.path(OsStr::from_bytes(name)));
    for (folder, title) in [(&folder, "Right"), (&twin, "Wrong")] {
        fs::create_dir(folder).unwrap();
        fs::write(folder.join("world.ron"), world(r#"include: ["part.ron"], rooms: {}"#)).unwrap();
        fs::write(folder.join("part.ron"), format!(r#"Part(rooms: {{"a": (name: "{title}")}})"#)).unwrap();
    }
    Run::of(sandbox.command(&["play", "--log", "g.log"]).arg(&folder), "wait\n").exits(0);
    assert_has(&sandbox.run(&["replay", "g.log"]).exits(0).stdout, "Right");
}
