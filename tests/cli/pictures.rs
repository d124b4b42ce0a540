//! `map`, as a command and in play, and `solve --animate`.

use std::fs;

use crate::support::{Sandbox, assert_has, repo, world};

/// Stairs, a loop that fits no plane, a bent passage, a self-link, a pit, a lost room and awkward names.
const TANGLE: &str = r#"goal: "e",
    rooms: {"a": (name: "<b>&\"\\"), "b": (name: "碼頭倉庫", behaviour: Mirror), "c": (name: "\\N ]]>"),
        "d": (behaviour: Dizzy), "e": (), "lost": (), "pit": ()},
    links: [(from: "a", dir: East, to: "b"), (from: "b", dir: East, to: "c"), (from: "c", dir: East, to: "a"),
        (from: "a", dir: Up, to: "d"), (from: "d", dir: North, to: "d", one_way: true),
        (from: "d", dir: South, to: "e", back: East), (from: "a", dir: South, to: "pit", one_way: true)]"#;

fn drawn(sandbox: &Sandbox, world: &str, file: &str) -> String {
    sandbox.run(&["map", world, "-o", file]).exits(0);
    sandbox.read(file)
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split_once(&format!(" {name}=\"")).unwrap().1.split_once('"').unwrap().0
}

/// Fails if two boxes overlap or a line enters one. Gives the number of boxes.
fn assert_tidy(svg: &str) -> usize {
    let rooms = svg.split('<').filter(|element| element.starts_with("rect") && element.contains(" rx="));
    let boxes: Vec<[i32; 4]> = rooms
        .map(|rect| ["x", "y", "width", "height"].map(|name| attribute(rect, name).parse().unwrap()))
        .collect();
    for (at, [x, y, width, height]) in boxes.iter().enumerate() {
        assert!(boxes[..at].iter().all(|[a, b, ..]| (a - x).abs() > *width || (b - y).abs() > *height));
    }
    for line in svg.split('<').filter(|element| element.starts_with("polyline")) {
        let numbers: Vec<i32> =
            attribute(line, "points").split([' ', ',']).map(|n| n.parse().unwrap()).collect();
        for ends in numbers.windows(4).step_by(2) {
            let along = |axis: usize, step: i32| ends[axis] + (ends[axis + 2] - ends[axis]) * step / 32;
            for (a, b) in (0..=32).map(|step| (along(0, step), along(1, step))) {
                let is_inside =
                    |&[x, y, w, h]: &[i32; 4]| x + 1 < a && a < x + w - 1 && y + 1 < b && b < y + h - 1;
                assert!(!boxes.iter().any(is_inside), "{a},{b} is in a room: {line}");
            }
        }
    }
    boxes.len()
}

#[test]
fn rooms_are_laid_out_by_compass_direction() {
    let run = Sandbox::new().run(&["map", "eight-rooms"]).exits(0);
    run.says("              [Entrance S]-----[Room 2]\n                    |\n");
    run.says(" [Exit G]-----{Mirror Room}----[Room 3]").says("[Room 4 X]----(Dizzy Room)");
}

#[test]
fn links_that_cannot_be_drawn_are_listed_with_the_fatal_moves() {
    let run = Sandbox::with("w.ron", world(TANGLE)).run(&["map", "w.ron", "--route"]).exits(0);
    run.says("up to d (route)").says("d: north to d (one way)").says("back by east");
    run.says("[lost X]").says("[e G*]").says("Fatal: `s` in ");
}

#[test]
fn names_stay_text_in_every_format() {
    let sandbox = Sandbox::with("w.ron", world(TANGLE));
    let [text, svg, dot] = ["m.txt", "m.svg", "m.dot"].map(|file| drawn(&sandbox, "w.ron", file));
    assert_has(&text, r#"[<b>&"\ S]"#);
    assert_has(&svg, r">&lt;b&gt;&amp;&quot;\</text>");
    assert!(!svg.contains("<b>") && !svg.contains("]]>"));
    assert_has(&dot, r#"label="<b>&amp;\"\\\nstart""#);
    assert_has(&dot, r#"label="\\N ]]>""#);
    assert!([text, svg, dot].iter().all(|picture| picture.contains("碼頭倉庫")));
}

#[test]
fn wide_characters_keep_their_columns() {
    let fields = r#"rooms: {"a": (name: "NAME"), "b": (), "c": ()},
        links: [(from: "a", dir: East, to: "b"), (from: "b", dir: South, to: "c")]"#;
    let map = |name| drawn(&Sandbox::with("w.ron", world(&fields.replace("NAME", name))), "w.ron", "m.txt");
    assert_eq!(map("碼頭").replace("碼頭", "quay"), map("quay"));
}

#[test]
fn a_cellar_is_drawn_below_the_hall_and_a_loft_above_it() {
    for stairs in [
        r#"(from: "a", dir: Down, to: "cellar"), (from: "a", dir: Up, to: "loft")"#,
        r#"(from: "cellar", dir: Up, to: "a"), (from: "loft", dir: Down, to: "a")"#,
    ] {
        let fields =
            format!(r#"rooms: {{"a": (name: "hall"), "cellar": (), "loft": ()}}, links: [{stairs}]"#);
        let map = drawn(&Sandbox::with("w.ron", world(&fields)), "w.ron", "m.txt");
        let rows = ["[loft", "[hall", "[cellar"]
            .map(|room| map.lines().position(|line| line.contains(room)).unwrap());
        assert!(rows[0] < rows[1] && rows[1] < rows[2], "{map}");
    }
}

#[test]
fn no_line_runs_through_a_room() {
    let sandbox = Sandbox::with("w.ron", world(TANGLE));
    assert_eq!(assert_tidy(&drawn(&sandbox, "w.ron", "tangle.svg")), 7);
    assert_eq!(assert_tidy(&drawn(&sandbox, &repo("worlds/eight-rooms.ron"), "eight.svg")), 8);
    assert!(assert_tidy(&drawn(&sandbox, "showcase", "showcase.svg")) > 20);
}

#[test]
fn a_thousand_rooms_with_stairs_across_them_are_all_drawn() {
    let rooms: Vec<String> = (0..1000).map(|n| format!(r#""r{n}": ()"#)).collect();
    let link = |from: usize, way: &str, to: usize| format!(r#"(from: "r{from}", dir: {way}, to: "r{to}")"#);
    let rows = (1..1000).map(|n| if n % 40 == 0 { link(n - 40, "South", n) } else { link(n - 1, "East", n) });
    let links: Vec<String> = rows.chain((0..30).map(|n| link(n * 13, "Up", 999 - n * 17))).collect();
    let fields = format!("goal: \"r999\", rooms: {{{}}}, links: [{}]", rooms.join(","), links.join(","));
    let sandbox = Sandbox::with("w.ron", world(&fields).replace("start: \"a\"", "start: \"r0\""));
    assert_eq!(assert_tidy(&drawn(&sandbox, "w.ron", "m.svg")), 1000);
    assert_eq!(drawn(&sandbox, "w.ron", "m.txt").matches("[r").count(), 1000);
}

#[test]
fn the_map_in_play_hides_what_has_not_been_seen() {
    let replies = Sandbox::new().play("cloak", &["map", "w", "map"]).replies();
    assert_has(&replies[0], "[Foyer @]");
    assert_has(&replies[0], "? somewhere unexplored");
    assert!(!replies[0].contains("Cloakroom"));
    assert_has(&replies[2], "[Cloakroom @]");
    assert!(!replies[2].contains("Bar"));
}

#[test]
fn a_plain_map_is_told_in_words() {
    Sandbox::new().run(&["map", "cloak", "--plain"]).exits(0).says("west to Cloakroom").never_says("--");
}

#[test]
fn a_grid_can_be_a_png_or_an_svg_but_rooms_cannot_be_a_png() {
    let sandbox = Sandbox::new();
    sandbox.run(&["map", "classic", "--method", "fill", "-o", "heat.png"]).exits(0);
    assert!(fs::read(sandbox.path("heat.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(drawn(&sandbox, "classic", "grid.svg").trim_end().ends_with("</svg>"));
    sandbox.run(&["map", "cloak", "-o", "cloak.png"]).exits(2).reports(".svg, .dot or .txt");
}

#[test]
fn a_picture_is_overwritten_only_with_force() {
    let sandbox = Sandbox::with("m.svg", "mine");
    sandbox.run(&["map", "-o", "m.svg"]).exits(2);
    assert_eq!(sandbox.read("m.svg"), "mine");
    sandbox.run(&["map", "-o", "m.svg", "--force"]).exits(0);
    assert_has(&sandbox.read("m.svg"), "Mirror Room");
}

#[test]
fn without_a_terminal_an_animation_is_told_in_words() {
    let run = Sandbox::new().run(&["solve", "classic", "--animate"]).exits(0);
    run.says("Write 0 at 1,1.\nWrite 1 at 2,1.").says("Solved in 36 moves").never_says("\x1b");
}

#[test]
fn a_map_tells_rooms_of_one_name_apart() {
    let fields = r#"goal: "out", rooms: {"a": (name: "Maze"), "b": (name: "Maze"), "pit": (), "out": ()},
        links: [(from: "a", dir: East, to: "b"), (from: "a", dir: North, to: "out"),
            (from: "b", dir: Down, to: "pit", one_way: true)]"#;
    let sandbox = Sandbox::with("w.ron", world(fields));
    let run = sandbox.run(&["map", "w.ron"]).exits(0);
    run.says("[Maze (a) S]").says("Maze (b): down to pit").says("Fatal: `d` in Maze (b)");
    assert_eq!(run.stderr, "");
    sandbox.play("w.ron", &["e", "map"]).never_says("(b)");
}

#[test]
fn a_map_says_when_its_marks_may_be_incomplete() {
    let hard = crate::support::repo("tests/fixtures/problems/undecided.ron");
    Sandbox::new().run(&["map", &hard, "--memory", "0"]).exits(0).reports("checked only briefly");
    Sandbox::new().run(&["map", "showcase", "--budget", "0"]).exits(0).reports("the check did not finish");
}
