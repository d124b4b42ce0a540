//! The bundled adventures.

use crate::support::Sandbox;

#[test]
fn the_cloak_has_three_outcomes() {
    for (script, ending, score) in [
        ("w. hang cloak on hook. e. s. read message", "You win", "Score: 2 of 2."),
        ("w. drop cloak. e. s. read message", "You win", "Score: 1 of 2."),
        ("s. z. z. n. w. hang cloak on hook. e. s. read message", "You lose", "Score: 1 of 2."),
    ] {
        Sandbox::new().play("cloak", &[script]).says(ending).says(score);
    }
}

#[test]
fn in_the_dark_bar_a_wrong_way_disturbs_twice_as_much_as_a_wait() {
    for (blunder, ending) in [("z", "You win"), ("e", "You lose")] {
        Sandbox::new().play("cloak", &["s", blunder, "n. w. drop cloak. e. s. read message"]).says(ending);
    }
}

#[test]
fn the_foyer_refuses_the_street_and_the_cloak() {
    let run = Sandbox::new().play("cloak", &["n", "drop cloak"]);
    run.says("only just arrived").says("no place to leave a good cloak").says("You quit after 0 moves.");
}

#[test]
fn the_cloak_can_be_won_in_chinese() {
    let run =
        Sandbox::new().pipe(&["play", "cloak", "--lang", "zh-TW"], "西\n把斗篷掛在掛鉤上\n東\n南\n讀留言\n");
    run.says("你贏了，共 5 步");
}

#[test]
fn the_river_is_crossed_one_passenger_at_a_time() {
    let lines = [
        "take goat. e. drop goat. w",
        "take wolf. enter boat. drop it. take goat. w. drop goat",
        "take cabbage. e. drop cabbage. w. take goat. e. drop goat",
    ];
    Sandbox::new().play("river", &lines).says("You win, in 17 moves.");
    Sandbox::new().play("river", &["take goat", "take wolf"]).says("Your hands are full.");
}

#[test]
fn the_river_is_lost_when_a_meal_is_left_behind() {
    Sandbox::new().play("river", &["take cabbage. e"]).says("one short bleat").says("You lose, after 2");
    Sandbox::new().play("river", &["take wolf. e"]).says("crunching").says("You lose, after 2");
}
