//! `save` and `load`.

use crate::support::{Run, Sandbox, world};

#[test]
fn a_save_is_loaded_by_name_and_can_then_be_undone() {
    let sandbox = Sandbox::new();
    sandbox.play("eight-rooms", &["e", "w", "save Mine"]).says("Mine.log");
    assert_eq!(sandbox.logged("kept/Mine.log"), ["e", "w"]);
    let run = sandbox.play("eight-rooms", &["s", "load Mine", "undo"]);
    run.says("after 2 moves.").says("Took back 1 move.").says("Path: e q\n");
}

#[test]
fn with_no_name_the_world_names_the_save() {
    let sandbox = Sandbox::new();
    sandbox.play("cloak", &["load", "w", "save", "e", "load"]).says("no saves yet").says("Path: w q\n");
    assert_eq!(sandbox.saves(), ["cloak.log"]);
}

#[test]
fn a_name_is_never_a_path() {
    let sandbox = Sandbox::new();
    let replies = sandbox.play("cloak", &["save ../out", "save a/b", "save a\\b"]).replies();
    assert!(replies[..3].iter().all(|reply| reply.contains("it is a name, not a path")), "{replies:?}");
    assert_eq!(sandbox.saves(), [""; 0]);
}

#[test]
fn a_local_saves_folder_is_used_and_searched() {
    let sandbox = Sandbox::with("saves/.keep", "");
    Run::of(sandbox.command(&[]).env_remove("MAZEWRIGHT_SAVES"), "e\nsave near\n").exits(0);
    assert_eq!(sandbox.logged("saves/near.log"), ["e"]);
    sandbox.play("eight-rooms", &["load neat", "load near"]).says("did you mean `near`?").says("Path: e q\n");
}

#[test]
fn the_save_of_another_world_is_neither_loaded_nor_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.play("cloak", &["w", "save one"]);
    sandbox.play("river", &["load one", "save one"]).says("from another world").says("is in use");
    assert_eq!(sandbox.logged("kept/one.log"), ["w"]);
}

#[test]
fn a_load_that_fails_leaves_the_game_alone_and_offers_what_fits() {
    let sandbox = Sandbox::with("kept/bad.log", "e\nn\n");
    sandbox.play("eight-rooms", &["s", "load bad"]).says("move 2, `n` on line 2").says("Path: s q\n");
    sandbox.play("eight-rooms", &["s", "load bad", "yes"]).says("Path: e q\n");
}

#[test]
fn a_save_still_loads_after_items_are_added_and_reordered() {
    let with_items = |items| world(&format!(r#"rooms: {{"a": ()}}, items: {{{items}}}"#));
    let sandbox = Sandbox::with("w.ron", with_items(r#""cup": (at: "a"), "pen": (at: "a")"#));
    sandbox.play("w.ron", &["take cup", "save"]);
    sandbox
        .write("w.ron", with_items(r#""axe": (at: "a"), "pen": (at: "a"), "cup": (name: "mug", at: "a")"#));
    sandbox.play("w.ron", &["load", "i"]).says("You are carrying a mug.");
}

#[test]
fn a_game_that_restart_or_load_replaces_is_kept() {
    for line in ["restart", "load other", "w. e. restart"] {
        let sandbox = Sandbox::with("kept/other.log", "s\n");
        let run = sandbox.pipe(&["play", "--log", "g.log"], format!("e\n{line}\n")).exits(0);
        let journal = sandbox.saves().remove(0);
        run.says(&format!("type: load {}\n", journal.trim_end_matches(".log")));
        let moves = if line.contains('.') { &["e", "w", "e", "q"][..] } else { &["e", "q"] };
        assert_eq!(sandbox.logged(&format!("kept/{journal}")), moves);
    }
}

#[test]
fn nothing_is_kept_when_no_move_would_be_lost() {
    let sandbox = Sandbox::with("kept/further.log", "e\nw\n");
    sandbox.pipe(&["play", "--log", "g.log"], "restart\ne\nload further\n").exits(0).never_says("is kept");
    assert_eq!(sandbox.saves(), ["further.log"]);
}

#[test]
fn saves_follow_a_world_that_is_moved_and_edited() {
    let with_text =
        |text| world(&format!(r#"rooms: {{"a": (text: "{text}")}}, items: {{"cup": (at: "a")}}"#));
    for (old, new, first) in
        [("w.ron", "far/w.ron", "look"), ("a/world.ron", "b/world.ron", "look"), ("w.ron", "x.ron", "load")]
    {
        let sandbox = Sandbox::with(old, with_text("Old."));
        sandbox.play(old, &["take cup", "save s1"]);
        std::fs::remove_file(sandbox.path(old)).unwrap();
        sandbox.write(new, with_text("New."));
        sandbox.play(new, &["load"]).says("after 1 move");
        sandbox.play(new, &[first, "wait", "save s1"]).says("Saved to");
    }
}

#[test]
fn a_save_whose_world_has_gone_is_not_loaded_unasked() {
    let sandbox = Sandbox::with("kept/old.log", "# mazewright log 1\n# world-file: gone.ron\ne\n");
    sandbox.write("map.txt", "000\n");
    sandbox.play("eight-rooms", &["load old"]).says("from another world").never_says("Loaded");
    sandbox.play("map.txt", &["load old"]).says("seems to be another game").never_says("Loaded");
    sandbox.play("map.txt", &["load old", "yes"]).says("Resumed after 1 move");
}
