//! The eight-room maze, played through a pipe.

use crate::support::{Run, Sandbox};

fn play(lines: &[&str]) -> Run {
    Sandbox::new().play("eight-rooms", lines)
}

#[test]
fn with_no_arguments_south_then_east_wins() {
    let run = Sandbox::new().pipe(&[], "s\ne\n").exits(0);
    run.says("Entrance (es) [8 moves left] > s\n").says("Mirror Room (wesn) [7 moves left] > e\n");
    run.says("*** You win, in 2 moves. ***\nPath: s e\nRooms: Entrance → Mirror Room → Exit\n");
    assert_eq!(run.stderr, "");
}

#[test]
fn directions_can_be_typed_in_many_ways() {
    for lines in [["S", "E"], ["South", " EAST "], ["go south", "walk e"], ["南", "往東走"], ["ｓ", "ｅ"]]
    {
        play(&lines).says("You win, in 2 moves.");
    }
}

#[test]
fn bad_input_lists_the_choices_and_costs_nothing() {
    let run = play(&["qwerty", "n", "", "s", "e"]);
    run.says("I do not understand \"qwerty\". Choose e, s or q.");
    run.says("You cannot go north from here. Choose e, s or q.").says("You win, in 2 moves.");
}

#[test]
fn the_dizzy_room_spins_east_and_west_door_or_no_door() {
    let run = play(&["s", "n", "w", "e"]);
    assert_eq!(run.replies()[2..4], ["The room spins, and you end up where you began."; 2]);
    run.says("Dizzy Room (wsn) [4 moves left] > ").never_says("Room 4");
}

#[test]
fn a_win_on_the_eighth_move_counts_and_anything_else_loses() {
    play(&["e.w.e.w.e.w.s", "e"]).says("You win, in 8 moves.");
    play(&["e.w.e.w.e.w.s", "w"]).says("You lose, after 8 moves.").says("Path: e w e w e w s w\n");
}

#[test]
fn quitting_and_the_end_of_input_both_show_the_path() {
    for lines in [&["e", "q", "w"][..], &["e"]] {
        play(lines).says("You quit after 1 move.\nPath: e q\nRooms: Entrance → Room 2\n");
    }
}

#[test]
fn undo_is_offered_after_an_ending() {
    let run = play(&["s", "e", "n", "undo", "w"]);
    run.says("undo, restart or quit > n\nThe game is over.").says("Room 3 (w) [6 moves left] > ");
}

#[test]
fn restart_gives_all_the_moves_back() {
    play(&["e", "w", "restart", "s", "e"]).says("You win, in 2 moves.");
}

#[test]
fn help_lists_only_what_applies() {
    play(&["help"]).says("In a mirror room").never_says("inventory").never_says("Diagonals");
    Sandbox::new().play("classic", &["help"]).says("Diagonals").never_says("mirror");
}

#[test]
fn chinese_comes_from_the_option_or_the_locale() {
    let sandbox = Sandbox::new();
    let by_option = sandbox.pipe(&["--lang", "zh-TW"], "南\n東\n");
    by_option.says("鏡子房 (wesn) [剩 7 步] > 東").says("入口 → 鏡子房 → 出口");
    let by_locale = Run::of(sandbox.command(&[]).env("LC_ALL", "zh_TW.UTF-8"), "南\n東\n");
    assert_eq!(by_locale.stdout, by_option.stdout);
}

#[test]
fn a_piped_game_has_no_escape_codes_and_writes_no_file() {
    let sandbox = Sandbox::new();
    sandbox.play("eight-rooms", &["\x1b[2J", "s", "e"]).says("You win").never_says("\x1b");
    assert_eq!(sandbox.saves(), [""; 0]);
}

#[test]
fn a_line_that_cannot_be_read_is_refused_alone() {
    let input = [b"\xEF\xBB\xBFs\r\n\xFF\xFE\n", "n".repeat(50_000).as_bytes(), b"\ne"].concat();
    let run = Sandbox::new().pipe(&[], input).exits(0);
    run.says("not valid UTF-8").says("over the limit of 4096 characters").says("You win, in 2 moves.");
}

#[test]
fn a_grid_shows_the_cells_around_unless_it_is_plain() {
    let sandbox = Sandbox::with("map.txt", "001\n100\n110\n");
    sandbox.play("map.txt", &["se", "se"]).says("## @ .##").says("You win, in 2 moves.");
    sandbox.pipe(&["play", "map.txt", "--plain"], "se\n").says("The goal is at 3,3.").never_says("##");
}
