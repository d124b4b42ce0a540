//! Worlds that will not load, and files as editors save them. In the tables, `§` marks where the error
//! must point.

use encoding_rs::{BIG5, GBK, WINDOWS_1252};

use crate::support::{Run, Sandbox, utf16, world};

fn load(source: impl AsRef<[u8]>) -> Run {
    Sandbox::with("w.ron", source).run(&["play", "w.ron"])
}

/// What was printed instead, unless the error has this message and stands at the mark.
fn mismatch(marked: &str, message: &str) -> Option<String> {
    let before = marked.split_once('§').unwrap().0;
    let (line, column) =
        (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
    let (place, run) = (format!("w.ron:{line}:{column}\n"), load(marked.replace('§', "")));
    let is_right = run.code == Some(2) && run.stderr.contains(&place) && run.stderr.contains(message);
    (!is_right).then(|| format!("expected {message:?} at {place}{}\n", run.stderr))
}

#[track_caller]
fn assert_errors(around: impl Fn(&str) -> String, cases: &[(&str, &str)]) {
    let wrong: String = cases.iter().filter_map(|(text, message)| mismatch(&around(text), message)).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

fn with_rooms(fields: &str) -> String {
    world(&format!("rooms: {{\"a\": (), \"cellar\": ()}},\n{fields}"))
}

#[test]
fn a_file_must_be_a_world_of_a_known_version() {
    assert_errors(
        str::to_owned,
        &[
            ("§", "starts with `Rooms(` or `Grid(`"),
            ("§Room(version: 1)", "starts with `Rooms(` or `Grid(`"),
            ("§Part(rooms: {})", "this is a part of a world"),
            ("Rooms(version: §2, weather: Rain)", "format version 2, which is newer"),
            (r#"Grid(version: §0, map: "m")"#, "no format version 0"),
            (r#"Grid(version: 1, map: "§lost.txt")"#, "no file `lost.txt`"),
            (r#"Rooms§(version: 1, title: "T", rooms: {})"#, "`start` is missing"),
        ],
    );
}

#[test]
fn mistyped_marks_are_named() {
    assert_errors(
        with_rooms,
        &[
            ("intro: §“Hello”,", "`“` (U+201C) is a curly quote"),
            ("intro: \"Hello§”,\ngoal: \"a\",", "`”` (U+201D) is a curly quote"),
            ("intro: §'Hello',", "type a plain `\"`"),
            ("intro: \"你好\"§，\ngoal: \"a\",", "`，` (U+FF0C) is a full-width character"),
            ("intro§：\"Hello\",", "type a plain `:`"),
            ("items: {\"x\": §（)},", "type a plain `(`"),
            ("intro:§\u{3000}\"Hello\",", "U+3000"),
            ("intro §= \"Hello\",", "type a plain `:`"),
            ("intro: §\"Hello,\ngoal: \"a\",", "this string is never closed"),
            ("intro: §\"Hello,", "this string is never closed"),
            ("intro: \"Hello\"§\ngoal: \"a\",", "a comma is missing"),
            ("flags: [\"f\"§ \"g\"],", "a comma is missing"),
            ("intro§ \"Hello\",", "a colon is missing"),
            ("flags: §[\"f\",\ngoal: \"a\",", "this `[` is never closed"),
            ("items: {\"x\": §(at: \"a\",\n\"y\": ()},", "this `(` is never closed"),
            ("items: §{\"x\": (),\ngoal: \"a\",", "this `{` is never closed"),
            ("flags: [\"f\"]§],", "closes no bracket"),
            ("goal: \"a\",§\x1b[0m", "(U+001B) does not belong here"),
            (r#"items: {"x"§：(), "y": (name: "鑰匙"）},"#, "type a plain `:`"),
            ("§# a comment\ngoal: \"a\",", "`//`"),
        ],
    );
}

#[test]
fn wrong_fields_and_values_say_what_is_wanted() {
    assert_errors(
        with_rooms,
        &[
            ("§gaol: \"a\",", "did you mean `goal`?"),
            ("items: {\"x\": (§zzz: 1)},", "no field `zzz` here"),
            ("goal: \"a\", §goal: \"a\",", "`goal` is given twice"),
            (r#"intro: {"en": "A", "§en": "B"},"#, "`en` is given twice"),
            (r#"links: [(from: "a", dir: §north, to: "cellar")],"#, "did you mean `North`?"),
            (r#"links: [(from: "a", dir: §NE, to: "cellar")],"#, "did you mean `NorthEast`?"),
            (r#"links: [(from: "a", dir: §"North", to: "cellar")],"#, "without quotes"),
            (r#"links: [§(from: "a", dir: Up)],"#, "`to` is missing"),
            ("goal: §cellar,", "goes in double quotes"),
            ("intro: §Hello,", "double quotes"),
            ("move_limit: §\"8\",", "a whole number"),
            ("move_limit: §99999999999,", "too large"),
            ("move_limit: §-1,", "negative"),
            ("move_limit: §0,", "at least 1"),
            ("items: {\"x\": (worn: §yes)},", "`true` or `false`"),
            ("flags: §\"f\",", "a list is needed"),
            ("items: §[],", "a map is needed"),
            ("items: {\"x\": §\"thing\"},", "round brackets"),
            ("intro: §5,", "wrong kind of value"),
            ("intro: \"§Hello {\",", "no closing brace"),
            (r#"counters: {"§n": (max: 1, start: 2)},"#, "starts above its `max`"),
        ],
    );
}

#[test]
fn names_are_checked_with_suggestions() {
    assert_errors(
        with_rooms,
        &[
            (r#"intro: "中文", goal: "§celar","#, "no room `celar`; did you mean `cellar`?"),
            (r#"goal: "§x", items: {"x": ()},"#, "another kind of thing: item"),
            (r#"items: {"x": (at: "§nowhere")},"#, "no room or item `nowhere`"),
            (r#"rules: [(instead: "§tkae", refuse: "No.")],"#, "did you mean `take`?"),
            (r#"rules: [(after: "any", then: [Set("§f")])],"#, "no flag `f`"),
            (r#"intro: "{§n} left","#, "no counter `n`"),
            (r#"items: {"x": (), "§x": ()},"#, "`x` is declared twice"),
            (r#"items: {"§Cellar": ()},"#, "already the room at w.ron:2"),
            (r#"items: {"§my key": ()},"#, "cannot be an id"),
            (r#"items: {"§player": ()},"#, "reserved word"),
            (r#"verbs: {"§undo": []},"#, "reserved word"),
            (r#"include: ["§lost.ron"],"#, "no file `lost.ron`"),
            (r#"include: ["§w.ron"],"#, "or include itself"),
        ],
    );
}

#[test]
fn links_are_checked() {
    assert_errors(
        |link| {
            let items = r#"items: {"slab": (), "gate": (state: Open, at: "a")}"#;
            with_rooms(&format!("{items}, links: [(from: \"a\", dir: Down, to: \"cellar\"),\n({link})],"))
        },
        &[
            (r#"from: "§a", dir: Down, to: "a""#, "two links leave `a` going Down"),
            (r#"from: "§cellar", dir: Up, to: "cellar""#, "two links leave `cellar` going Up"),
            (r#"from: "§cellar", dir: Up, to: "a", when: [Dark]"#, "both ends of a passage"),
            (r#"from: "§a", dir: In, to: "cellar", one_way: true, back: Out"#, "no way `back`"),
            (r#"from: "a", dir: In, to: "cellar", door: "§slab""#, "needs a `state`"),
            (r#"from: "a", dir: In, to: "cellar", door: "§gate""#, "may not have an `at`"),
        ],
    );
}

#[test]
fn items_are_checked() {
    assert_errors(
        |items| with_rooms(&format!("items: {{{items}}},")),
        &[
            (r#""§x": (state: On)"#, "the `state` of `x`"),
            (r#""§x": (switch: Open)"#, "the `switch` of `x`"),
            (r#""§x": (key: "x")"#, "no `state`"),
            (r#""§x": (traits: [Container, Surface])"#, "but not both"),
            (r#""§x": (worn: true)"#, "to start worn"),
            (r#""§x": (at: "here")"#, "cannot start at \"here\""),
            (r#""§x": (at: "x", traits: [Container])"#, "starts inside itself"),
            (r#""x": (), "y": (at: "§x")"#, "nothing can be in `x`"),
            (r#""x": (shines: [§Dark])"#, "may not use `Dark`"),
            (r#""x": (also: [(when: [§Entered("a")], text: "")])"#, "only rules may use"),
        ],
    );
}

#[test]
fn rules_and_hints_are_checked() {
    assert_errors(
        |rule| with_rooms(&format!("items: {{\"x\": ()}},\nrules: [{rule}],")),
        &[
            (r#"(instead: "§take", after: "take", then: [])"#, "either `instead` or `after`"),
            (r#"§(when: [At("a")], then: [])"#, "either `instead` or `after`"),
            (r#"(instead: "§take")"#, "either `then` or `refuse`"),
            (r#"(after: "§take", refuse: "No.")"#, "too late to `refuse`"),
            (r#"(after: "§eat", then: [])"#, "`eat` has no built-in action"),
            (r#"(instead: "§wait", item: "x", then: [])"#, "can never match"),
            (
                r#"(instead: "§any", second: "x", topic: ["t"], then: [])"#,
                "both a `second` item and a `topic`",
            ),
            (r#"(instead: "say", topic: ["§?"], then: [])"#, "at least one word"),
            (r#"(after: "any", then: [Make("§x", On)])"#, "can never be `On`"),
        ],
    );
    load(with_rooms("hints: [(texts: [])],")).exits(2).reports("a hint needs at least one text");
}

#[test]
fn conditions_nest_24_deep_and_no_more() {
    let nested = |depth| {
        let condition = "All([".repeat(depth) + "Dark" + &"])".repeat(depth);
        load(with_rooms(&format!("rules: [(after: \"any\", when: [{condition}], then: [])],")))
    };
    nested(24).exits(0);
    for depth in [25, 31, 10_000] {
        nested(depth).exits(2).reports("nested at most 24 deep").reports("w.ron:3:");
    }
}

#[test]
fn every_name_and_link_error_is_reported_at_once_with_its_source_line() {
    let links =
        r#"links: [(from: "b", dir: Up, to: "a"), (from: "a", dir: In, to: "a", back: Out, one_way: true)],"#;
    let run = load(with_rooms(&format!("goal: \"celar\",\n{links}"))).exits(2);
    run.reports("3 | goal: \"celar\",\n  |        ^^^^^").reports("no room `b`").reports("no way `back`");
    assert_eq!(run.stdout, "");
}

#[test]
fn an_error_in_a_part_names_the_part() {
    let sandbox = Sandbox::with("w.ron", with_rooms(r#"include: ["p.ron"],"#));
    for (part, message, place) in [
        (r#"Part(items: {"x": (at: "celar")})"#, "did you mean `cellar`?", "p.ron:1:25"),
        (r#"Part(include: ["q.ron"])"#, "a part cannot include", "p.ron:1:17"),
        ("Rooms()", "does not start with `Part(`", "w.ron:3:12"),
    ] {
        sandbox.write("p.ron", part);
        sandbox.run(&["play", "w.ron"]).exits(2).reports(message).reports(place);
    }
}

#[test]
fn what_is_not_a_readable_text_file_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run(&["play", "lost.ron"]).exits(2).reports("`lost.ron`");
    sandbox.run(&["play", "claok"]).exits(2).reports("cloak");
    std::fs::File::create(sandbox.path("big.ron")).unwrap().set_len(65 << 20).unwrap();
    sandbox.run(&["play", "big.ron"]).exits(2).reports("limit of 64 MiB");
    load(b"Rooms(\0\0\0\0\0\0)").exits(2).reports("not a text file");
    load(b"Rooms(\"\xE5\xA4\xA7\xE5\xBB\xB3\xFF\")")
        .exits(2)
        .reports("the bytes here are not")
        .reports("w.ron:1:10");
}

#[test]
fn errors_are_translated() {
    let run =
        Sandbox::with("w.ron", with_rooms("goal: \"celar\"")).run(&["play", "w.ron", "--lang", "zh-TW"]);
    run.exits(2).reports("房間").reports("cellar").reports("w.ron:3:8");
}

#[test]
fn notepad_and_utf16_give_the_same_game() {
    let source = with_rooms("intro: \"大廳 is wide\n    and long.\n\n    Go on.\",");
    let clean = load(&source).exits(0);
    clean.says("大廳 is wide and long.\n\nGo on.\n");
    let windows = source.replace('\n', "\r\n");
    for bytes in [format!("\u{FEFF}{windows}").into_bytes(), utf16(&windows), utf16(&windows)[2..].to_vec()] {
        assert_eq!(load(bytes).stdout, clean.stdout);
    }
}

#[test]
fn older_encodings_load_with_a_note() {
    for (encoding, text) in [
        (BIG5, "你站在大廳裡，許多蠟燭照亮了出口。"),
        (BIG5, "入口"),
        (GBK, "你站在大厅里，许多蜡烛照亮了出口。"),
        (WINDOWS_1252, "Le café est fermé – désolé."),
    ] {
        let source = with_rooms(&format!("intro: \"{text}\","));
        load(encoding.encode(&source).0).exits(0).says(text).reports(encoding.name());
    }
}

#[test]
fn control_characters_in_a_world_never_reach_the_screen() {
    load(with_rooms(r#"intro: "Be\x1b[2Jware\x07","#))
        .exits(0)
        .says("ware")
        .never_says("\x1b")
        .never_says("\x07");
}

#[test]
fn a_rule_for_a_word_that_only_players_type_is_told_the_verbs() {
    for (verb, advice) in [("look", "the verb is `examine`"), ("turn on", "`light`, `douse`")] {
        let fields = format!(r#"rooms: {{"a": ()}}, rules: [(instead: "{verb}", refuse: "No.")]"#);
        Sandbox::with("w.ron", world(&fields)).run(&["play", "w.ron"]).exits(2).reports(advice);
    }
}

/// The problems that `check` gives, each as its line, column and the start of its message.
fn all_problems(source: &str) -> Vec<String> {
    let json = Sandbox::with("w.ron", source).run(&["check", "w.ron", "--json"]).json();
    let brief = |problem: &serde_json::Value| {
        format!("{}:{} {}", problem["line"], problem["column"], problem["message"].as_str().unwrap())
    };
    json["problems"].as_array().unwrap().iter().map(brief).collect()
}

#[track_caller]
fn assert_only_marked(marked: &str) {
    let places: Vec<String> = (marked.lines().zip(1..))
        .flat_map(|(line, number)| {
            let columns = line.chars().enumerate().filter(|&(_, c)| c == '§').enumerate();
            columns.map(move |(earlier, (at, _))| format!("{number}:{}", at - earlier + 1))
        })
        .collect();
    let found = all_problems(&marked.replace('§', ""));
    assert_eq!(
        found.iter().map(|problem| problem.split(' ').next().unwrap()).collect::<Vec<_>>(),
        places,
        "{found:#?}"
    );
}

#[test]
fn every_mistake_is_reported_once_and_none_is_made_up() {
    assert_only_marked(
        r#"Rooms(
        version: 1, title: "T", start: "§hal", goal: "yard",
        rooms: {
            "hall": (§nme: "Hall"§ text: "She says \"{{coinz}} is {§coinz}\"."),
            "yard": (§txt: "Yard", dark: [Not(§Spun), §Zzz]),
            "shed": §"a shed",
            "loft": (text: "C:§\dos\files"),
            "well"§：(name: §“Well”),
        },
        items: {
            "box": (traits: [§Basket], at: "shed"),
            "cup": (at: "box", name: §"Cup, words: ["mug"]),
            "pen": §(at: "loft",
            "ink": (at: "§pem", name:§ ),
        },
        counters: {"coins": (max: 3), "keys": §()},
        links: [(from: "hall", dir: §Nrth, to: "§yrad"), (from: "hall", dir: §Sideways, to: "well")],
        rules: [(instead: "wait", when: [AtLeast("keys", 1)], then: [§"You hum.", Move("cup", "§attic")])],
        )"#,
    );
}

#[test]
fn a_comment_or_an_attribute_is_blamed_only_if_it_is_wrong() {
    let fields = r#"version: 1, title: "T", start: "a", goal: "b", rooms: {"a": (), "b": ()}, links: [(from: "a", dir: Up, to: "b")]"#;
    for marked in [
        format!("/* old /* inner */ still a comment */\nRooms({fields})"),
        format!("({fields})"),
        format!("/* see maps§/*.txt */\nRooms({fields})"),
        format!("§/* never closed\nRooms({fields})"),
        format!("#![type = \"Rooms\"]\nRooms({})", fields.replace("Up", "§Pu")),
        format!("Rooms({fields})§)"),
    ] {
        assert_only_marked(&marked);
    }
}

#[test]
fn fixes_are_data_that_mend_the_file() {
    let mut lines: Vec<Vec<char>> = [
        r#"Rooms(version: 1, title: "T", start: hall, gaol: "yrad","#,
        r#"rooms: {"hall": (name "Hall") "yard": (text: "a\d")}， flags: "f","#,
        r#"links: [(from: "hall", dir: "North", to: "yard")],"#,
        r#"rules: [(instead: "wait", then: ["Hum.", Set("f")])])"#,
    ]
    .map(|line| line.chars().collect())
    .into();
    let check = |lines: &[Vec<char>]| {
        let text: Vec<String> = lines.iter().map(String::from_iter).collect();
        Sandbox::with("w.ron", text.join("\n")).run(&["check", "w.ron", "--json"])
    };
    for problem in check(&lines).exits(2).json()["problems"].as_array().unwrap().iter().rev() {
        let fix = &problem["fixes"][0];
        let [line, start, end] =
            ["line", "column", "end_column"].map(|key| fix[key].as_u64().unwrap() as usize - 1);
        lines[line].splice(start..end, fix["replacement"].as_str().unwrap().chars());
    }
    check(&lines).exits(0);
}

#[test]
fn a_second_place_is_given_as_data() {
    let run =
        Sandbox::with("w.ron", with_rooms(r#"items: {"cellar": ()},"#)).run(&["check", "w.ron", "--json"]);
    let (problem, first) = (&run.json()["problems"][0], &run.json()["problems"][0]["related"][0]);
    assert_eq!([&problem["line"], &problem["column"], &problem["end_column"]], [3, 10, 16]);
    assert_eq!([&first["line"], &first["column"], &first["end_column"]], [2, 19, 25]);
}

#[test]
fn a_long_line_gives_a_clean_excerpt_and_its_true_column() {
    let source =
        format!(r#"Rooms(version: 1, title: "{}", start: "zz", rooms: {{"a": ()}})"#, "word ".repeat(100));
    assert!(!load(source).exits(2).reports("w.ron:1:538\n").stderr.contains(":::"));
}

#[test]
fn a_full_width_bracket_around_the_wrong_kind_of_value_is_reported() {
    for fields in ["rooms: ［1］", "rooms: {\"a\": ｛｝}", "rooms: {}, links: [（）]", "rooms: {}, goal: ｛"]
    {
        let sandbox = Sandbox::with("w.ron", crate::support::world(fields));
        sandbox.run(&["check", "w.ron"]).exits(2).reports("w.ron:");
    }
}
