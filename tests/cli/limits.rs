//! Each limit, from both sides, under a cap on memory.

use std::fs::File;

use crate::large_worlds::{self, each, one_room};
use crate::support::{Run, Sandbox, world};

const MIB: u64 = 1 << 20;
const LOG: &str = "# mazewright log 1\n# world: eight-rooms\ns\ne\n";

/// A file that goes on in zeros, which take no room on disk.
fn sparse(name: &str, start: &str, length: u64) -> Sandbox {
    let sandbox = Sandbox::with(name, start);
    File::options().write(true).open(sandbox.path(name)).unwrap().set_len(length).unwrap();
    sandbox
}

#[test]
fn a_ron_file_can_have_64_mib_and_no_more() {
    let mut source = one_room("") + "//";
    source += &" ".repeat(64 * MIB as usize - source.len());
    Sandbox::with("w.ron", source).capped(&["play", "w.ron"], "").exits(0).says("Test");
    sparse("w.ron", "", 64 * MIB + 1).capped(&["play", "w.ron"], "").exits(2).reports("limit of 64 MiB");
}

#[test]
fn a_huge_ron_file_is_refused_unread_whatever_its_name() {
    let start = format!("Rooms( // {}", "房".repeat(2000));
    sparse("w.txt", &start, 1000 * MIB).capped(&["play", "w.txt"], "").exits(2).reports("limit of 64 MiB");
    let sandbox = sparse("part", "Part(", 1000 * MIB);
    sandbox.write("w.ron", one_room(r#"include: ["part"]"#));
    sandbox.capped(&["play", "w.ron"], "").exits(2).reports("limit of 64 MiB");
}

#[test]
fn endless_ron_on_standard_input_is_refused_at_the_limit_for_ron() {
    let sandbox = Sandbox::new();
    let mut command =
        sandbox.command_after(r#"ulimit -v 409600 2>/dev/null; yes 'Rooms(' | "$@"; exit"#, &["check", "-"]);
    Run::of(&mut command, "").exits(2).reports("limit of 64 MiB");
}

#[test]
fn a_room_can_have_very_many_hidden_exits_one_way() {
    let sandbox = Sandbox::with("w.ron", large_worlds::hidden_exits(60_000));
    sandbox.capped(&["play", "w.ron"], "n\n").exits(0).says("after 1 move");
}

#[test]
fn a_long_corridor_of_dark_rooms_with_fixed_lamps_is_checked() {
    let sandbox = Sandbox::with("w.ron", large_worlds::corridor_of_fixed_lamps(80_000));
    sandbox.capped(&["check", "w.ron"], "").exits(0).says("Dead ends: none");
}

#[test]
fn a_long_corridor_of_idle_items_is_solved_in_little_memory() {
    let run = Sandbox::with("w.ron", large_worlds::corridor_of_idle_items(30_000))
        .capped(&["solve", "w.ron", "--memory", "100", "--budget", "300", "--json"], "");
    assert_eq!(run.exits(0).json()["moves"], 29_999);
}

/// With no `--budget`, the check that `map` makes is bounded by counted work.
#[test]
fn a_search_in_a_heap_of_boxes_stops_within_its_memory() {
    for (count, is_nested) in [(1000, false), (50, true)] {
        let sandbox = Sandbox::with("w.ron", large_worlds::boxes(count, is_nested));
        sandbox.capped(&["map", "w.ron", "--memory", "100"], "").exits(0).reports("check");
        for command in ["check", "solve"] {
            sandbox.capped(&[command, "w.ron", "--budget", "0", "--memory", "100"], "").exits(3);
        }
    }
}

#[test]
fn a_map_can_have_16384_cells_a_side_and_no_more() {
    let maps = |side| [("0".repeat(side) + "\n").repeat(2), "00\n".repeat(side)];
    let solve = |map| Sandbox::with("m.txt", map).capped(&["solve", "m.txt", "--json"], "");
    for map in maps(16_384) {
        assert_eq!(solve(map).exits(0).json()["moves"], 16_383);
    }
    for map in maps(16_385) {
        solve(map).exits(2).reports("limit of 16384 cells a side");
    }
}

#[test]
fn a_map_file_over_1_gib_is_refused() {
    let sandbox = sparse("m.txt", "00\n", 1024 * MIB + 1);
    sandbox.capped(&["solve", "m.txt"], "").exits(2).reports("limit of 1024 MiB");
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_within_its_limit_that_does_not_fit_in_memory_is_an_error_not_a_crash() {
    sparse("m.txt", "00\n", 1024 * MIB).capped(&["solve", "m.txt"], "").exits(2).reports("out of memory");
}

#[test]
fn conditions_and_effects_can_nest_24_deep_and_no_more() {
    let nests =
        [("when", "Not(", "Dark", ")"), ("when", "All([", "Dark", "])"), ("then", "If([], [", "", "])")];
    for (field, open, core, close) in nests {
        let play = |depth| {
            let nest = [&open.repeat(depth), core, &close.repeat(depth)].concat();
            let rest = if field == "when" { "then: []" } else { "" };
            let source = one_room(&format!(r#"rules: [(instead: "wait", {field}: [{nest}], {rest})]"#));
            Sandbox::with("w.ron", source).capped(&["play", "w.ron"], "wait\n")
        };
        play(24).exits(0);
        for depth in [25, 100_000] {
            play(depth).exits(2).reports("at most 24 deep");
        }
    }
}

#[test]
fn a_typed_line_can_have_4096_characters_and_no_more() {
    let lines = [format!("{:<4096}", "s"), format!("{:<4097}", "e"), "東".repeat(3_000_000), "e".into()];
    let run = Sandbox::new().capped(&[], lines.join("\n") + "\n").exits(0);
    assert_eq!(run.replies()[1..3], ["That line is over the limit of 4096 characters."; 2]);
    run.says("You win, in 2 moves.");
}

#[test]
fn a_log_can_have_256_mib_and_no_more() {
    let replay = |length| sparse("g.log", LOG, length).capped(&["replay", "g.log", "--json"], "");
    assert_eq!(replay(256 * MIB).exits(0).json()["outcome"], "won");
    replay(256 * MIB + 1).exits(2).reports("limit of 256 MiB");
}

#[test]
fn a_search_that_runs_out_of_memory_is_undecided() {
    let run = Sandbox::new().capped(&["check", "showcase", "--memory", "1", "--budget", "600"], "");
    run.exits(3).says("ran out of memory").says("--memory");
    Sandbox::new().run(&["--help"]).says("[default: 2048]");
}

#[test]
fn items_can_be_nested_far_deeper_than_the_stack() {
    let inner = each(20_000, |n| format!(r#""i{}": (at: "i{n}", traits: [Container]),"#, n + 1));
    let source = one_room(&format!(r#"items: {{"i0": (at: "a", traits: [Container]), {inner}}}"#));
    Sandbox::with("w.ron", source).capped(&["play", "w.ron"], "take i0\n").exits(0).says("You take the i0.");
}

#[test]
fn a_million_open_brackets_are_one_error() {
    let source = one_room(&format!("hints: [(texts: {})]", "[".repeat(1_000_000)));
    Sandbox::with("w.ron", source).capped(&["play", "w.ron"], "").exits(2).reports("is never closed");
}

#[test]
fn thousands_of_unknown_names_among_thousands_of_known_ones_give_a_short_list() {
    let sandbox = Sandbox::with("w.ron", large_worlds::unknown_names(10_000));
    let run = sandbox.capped(&["check", "w.ron", "--json"], "").exits(2);
    assert_eq!(run.json()["problems"].as_array().unwrap().len(), 201);
}

#[test]
fn a_huge_room_id_is_not_copied_for_each_piece_of_scenery() {
    let (id, scenery) = ("b".repeat(100_000), r#"(name: "moss"),"#.repeat(10_000));
    let source = world(&format!(r#"rooms: {{"a": (), "{id}": (scenery: [{scenery}])}}"#));
    Sandbox::with("w.ron", source).capped(&["play", "w.ron"], "").exits(0).says("Test");
}

#[test]
fn take_all_copes_with_dark_lamps_and_nested_boxes() {
    const COUNT: usize = 50_000;
    for (source, taken) in [
        (large_worlds::lamps_switched_off(COUNT), COUNT),
        (large_worlds::lamps_without_power(COUNT), COUNT),
        (large_worlds::nested_lamps(COUNT), 1),
    ] {
        let run = Sandbox::with("w.ron", source).capped(&["play", "w.ron"], "take all\n").exits(0);
        assert_eq!(run.stdout.matches("You take").count(), taken);
    }
}

#[test]
fn one_lamp_among_many_still_lights_and_darkens_the_room() {
    let spares: String =
        (0..20).map(|n| format!(r#""spare{n}": (at: "a", shines: true, switch: Off),"#)).collect();
    let fields = format!(
        r#"flags: ["power"], rooms: {{"a": (dark: true, text: "Seen.")}},
        items: {{{spares} "bulb": (at: "a", shines: [Flag("power")], switch: Off)}},
        rules: [(instead: "wait", then: [Set("power")])]"#
    );
    let turns = [
        ("turn on bulb. look", "too dark"),
        ("wait", "Seen."),
        ("turn off bulb", "too dark"),
        ("undo. look", "Seen."),
    ];
    crate::support::converse(&world(&fields), &turns);
}

#[test]
fn graphviz_is_given_no_string_too_long_for_it() {
    let long = "word ".repeat(4000);
    let source = world(&format!(r#"rooms: {{"a": (name: "{long}")}}"#)).replace("Test", &long);
    let sandbox = Sandbox::with("w.ron", source);
    sandbox.run(&["map", "w.ron", "-o", "w.dot"]).exits(0);
    assert!(sandbox.read("w.dot").len() < 1000);
}
