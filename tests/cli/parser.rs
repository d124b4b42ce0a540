//! What players can type, and the prose that answers it.

use crate::support::{Sandbox, converse};

const HOUSE: &str = include_str!("../fixtures/worlds/house.ron");

/// Each line is typed into a new game.
#[track_caller]
fn assert_moves(cases: &[(&str, &[&str])]) {
    for &(line, moves) in cases {
        assert_eq!(converse(HOUSE, &[(line, "")]), moves, "after {line:?}");
    }
}

#[test]
fn phrasings_and_abbreviations_are_logged_as_canonical_commands() {
    assert_moves(&[
        ("get the apple", &["take apple"]),
        ("pick up an apple", &["take apple"]),
        ("Pick Apple Up!", &["take apple"]),
        ("take apple from table", &["take apple"]),
        ("take iron", &["take iron_key"]),
        ("take iron_key", &["take iron_key"]),
        ("x painting", &["examine hall_old_portrait"]),
        ("look at the apple", &["examine apple"]),
        ("hang my hat on the table", &["put hat on table"]),
        ("turn lamp on", &["light lamp"]),
        ("put hat on", &["wear hat"]),
        ("climb ladder", &["u"]),
        ("z", &["wait"]),
        ("rub lamp", &["polish lamp"]),
        ("buff the lamp up", &["polish lamp"]),
        ("i. l. score. path. help. exits. x me. z", &["wait"]),
    ]);
}

#[test]
fn several_items_can_be_named_at_once() {
    assert_moves(&[
        ("take apple and bag", &["take apple", "take bag"]),
        ("take apple, box and bag", &["take apple", "take box", "take bag"]),
        ("take all", &["take iron_key", "take tin_key", "take bag", "take box", "take apple"]),
        ("take all except bag and box", &["take iron_key", "take tin_key", "take apple"]),
        ("take all the keys", &["take iron_key", "take tin_key"]),
        ("take the keys", &["take iron_key", "take tin_key"]),
        ("take all but the keys", &["take bag", "take box", "take apple"]),
        ("drop all but hat", &["drop lamp"]),
        ("take bag. put all in bag", &["take bag", "put lamp in bag", "put hat in bag"]),
    ]);
}

#[test]
fn pronouns_and_again_refer_to_the_last_command() {
    assert_moves(&[
        ("x apple. take it", &["examine apple", "take apple"]),
        ("take bag and box. drop them", &["take bag", "take box", "drop bag", "drop box"]),
        ("rub lamp. g. again", &["polish lamp"; 3]),
        ("x butler. take apple. give it to him", &["examine butler", "take apple", "give apple to butler"]),
    ]);
    converse(HOUSE, &[("g", "nothing to repeat"), ("take it", "not sure what \"it\" means")]);
}

#[test]
fn a_chain_stops_at_the_first_refusal() {
    assert_moves(&[
        ("take apple then u. d", &["take apple", "u", "d"]),
        ("take apple, then u", &["take apple", "u"]),
        ("take apple. take table. u", &["take apple"]),
        ("take apple. xyzzy. u", &["take apple"]),
    ]);
}

#[test]
fn accents_and_case_do_not_matter_and_chinese_needs_no_spaces() {
    assert_moves(&[
        ("öffne box", &["open box"]),
        ("ÖFFNE box", &["open box"]),
        ("o\u{308}ffne box", &["open box"]),
        ("拿鐵鑰匙", &["take iron_key"]),
        ("拿袋子和錫鑰匙然後上", &["take bag", "take tin_key", "u"]),
        ("把鐵鑰匙放進袋子裡", &["take iron_key", "put iron_key in bag"]),
    ]);
}

#[test]
fn topics_are_found_among_other_words_with_or_without_their_article() {
    converse(
        HOUSE,
        &[
            ("ask Mr. Grey about this awful weather", "Wet, he says."),
            ("ask butler about rain", "Wet, he says."),
            ("ask butler about cheese", "nothing to say"),
            ("say \"please\"", "Manners at last."),
        ],
    );
}

#[test]
fn an_ambiguous_noun_is_asked_about_and_the_chain_goes_on() {
    let turns = [("take key. u", "Which do you mean, the iron key or the tin key?"), ("tin", "Attic")];
    assert_eq!(converse(HOUSE, &turns), ["take tin_key", "u"]);
    assert_eq!(converse(HOUSE, &[("拿鑰匙", "Which"), ("鐵", "")]), ["take iron_key"]);
    assert_eq!(converse(HOUSE, &[("take key. z", "Which"), ("u", "Attic")]), ["u"]);
}

#[test]
fn two_items_with_one_name_stay_selectable() {
    let turns =
        [("d", ""), ("x coin", "Type its number"), ("2", "Tails."), ("x coin", ""), ("first", "Heads.")];
    converse(HOUSE, &turns);
}

#[test]
fn a_missing_noun_is_asked_for() {
    let turns =
        [("put", "want to put?"), ("hat", "In or on what?"), ("in the bag", "You put the hat in the bag.")];
    assert_eq!(converse(HOUSE, &turns), ["put hat in bag"]);
}

#[test]
fn input_may_end_at_any_question() {
    for question in ["take key", "take", "put hat", "ask butler"] {
        Sandbox::with("w.ron", HOUSE).play("w.ron", &[question]).says("?\n").says("You quit after 0 moves.");
    }
}

#[test]
fn obvious_steps_are_announced_logged_and_undone_together() {
    let turns = [("take iron key", ""), ("n", "(first unlocking the oak door)")];
    assert_eq!(converse(HOUSE, &turns), ["take iron_key", "unlock door with iron_key", "open door", "n"]);
    assert_eq!(
        converse(HOUSE, &[("take iron key. n", ""), ("undo", "Took back 3 moves.")]),
        ["take iron_key"]
    );
    converse(HOUSE, &[("take iron key", ""), ("unlock door", "(with the iron key)")]);
    converse(HOUSE, &[("give apple", "(to Mr. Grey)\n(first taking the apple)")]);
}

#[test]
fn a_slip_is_named_and_only_words_in_sight_are_suggested() {
    converse(
        HOUSE,
        &[("tkae bag", "\"tkae\". Did you mean \"take\"?"), ("x aple", "Did you mean \"apple\"?")],
    );
    let run = Sandbox::with("w.ron", HOUSE).play("w.ron", &["x saphire", "take pearl", "take unicorn"]);
    let unseen = ["saphire", "pearl", "unicorn"].map(|word| format!("You see no \"{word}\" here."));
    assert_eq!(run.replies()[..3], unseen);
}

#[test]
fn oops_after_a_second_typo_mends_the_latest() {
    let turns =
        [("take aple", ""), ("take bgg", ""), ("oops bga", "\"bga\""), ("oops bag", "You take the bag.")];
    assert_eq!(converse(HOUSE, &turns), ["take bag"]);
    converse(HOUSE, &[("z", ""), ("oops bag", "Straight after a word")]);
}

#[test]
fn back_needs_a_real_exit_so_it_cannot_climb_a_one_way_drop() {
    let turns =
        [("back", "not been anywhere"), ("u", ""), ("back", "Hall"), ("d", ""), ("back", "No exit leads")];
    assert_eq!(converse(HOUSE, &turns), ["u", "d", "d"]);
}

#[test]
fn a_room_with_no_exits_does_not_offer_quitting_as_the_only_choice() {
    Sandbox::with("w.ron", HOUSE)
        .play("w.ron", &["d", "n"])
        .says("You cannot go north")
        .never_says("Choose q");
}

#[test]
fn undo_past_the_start_does_nothing() {
    let turns = [("z", ""), ("undo", "Took back 1"), ("undo", "nothing to undo"), ("u", "Attic")];
    assert_eq!(converse(HOUSE, &turns), ["u"]);
}

#[test]
fn a_bag_cannot_go_inside_itself_directly_or_through_another() {
    let turns = [
        ("take bag and box. open box", ""),
        ("put bag in bag", "inside itself"),
        ("put box in bag", "You put the box in the bag."),
        ("put bag in box", "inside itself"),
    ];
    assert_eq!(converse(HOUSE, &turns), ["take bag", "take box", "open box", "put box in bag"]);
}

#[test]
fn a_room_lists_its_things_and_is_brief_on_a_return_visit() {
    let run = Sandbox::with("w.ron", HOUSE).play("w.ron", &["u", "d", "look"]);
    run.says("an iron key, a tin key, a bag, a box (closed) and Mr. Grey.\nOn the table is an apple.\n");
    run.says("Exits: north (oak door, shut), up (Attic), down.").never_says("portrait");
    let shows_text: Vec<bool> = run.replies().iter().map(|reply| reply.contains("Draughty.")).collect();
    assert_eq!(shows_text[1..3], [false, true]);
}

#[test]
fn the_same_script_gives_the_same_bytes_on_every_run() {
    let script =
        ["take all", "x kye", "put all in bag", "i", "tkae", "light lamp. u. take all. d. d", "x coin"];
    let run = || Sandbox::with("w.ron", HOUSE).play("w.ron", &script).stdout;
    let first = run();
    for _ in 0..4 {
        assert_eq!(run(), first);
    }
}
