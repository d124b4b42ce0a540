//! How the binary shows load errors, and reads files as editors save them.

use encoding_rs::{BIG5, GBK, WINDOWS_1252};

use crate::support::{Run, Sandbox, utf16, world};

fn load(source: impl AsRef<[u8]>) -> Run {
    Sandbox::with("w.ron", source).run(&["play", "w.ron"])
}

fn with_rooms(fields: &str) -> String {
    world(&format!("rooms: {{\"a\": (), \"cellar\": ()}},\n{fields}"))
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
fn a_missing_file_is_reported_where_it_is_named() {
    load(r#"Grid(version: 1, map: "lost.txt")"#)
        .exits(2)
        .reports("no file `lost.txt`")
        .reports("w.ron:1:24\n");
    load(with_rooms(r#"include: ["lost.ron"],"#))
        .exits(2)
        .reports("no file `lost.ron`")
        .reports("w.ron:3:12\n");
}
