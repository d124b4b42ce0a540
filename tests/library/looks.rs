//! Pictures, the theme, the status line, and the options that hide the way.

use mazewright::{Lang, LoadError, Loader, Session, Style, World};

const SVG: &[u8] = include_bytes!("../fixtures/v1/gallery/door.svg");
const PNG: &[u8] = include_bytes!("../fixtures/v1/gallery/dot.png");

fn source(fields: &str) -> String {
    format!(r#"Rooms(version: 1, title: "T", start: "a", {fields})"#)
}

/// Every file that the world names has these contents.
fn load(fields: &str, contents: &[u8]) -> Result<World, LoadError> {
    Loader::new(Lang::English).load_with("w.ron", source(fields), |_| Ok::<_, String>(contents.to_vec()))
}

fn start(fields: &str) -> Session {
    Session::new(load(fields, SVG).unwrap(), Lang::English)
}

fn say(session: &mut Session, line: &str) -> String {
    session.enter(line).to_string()
}

/// The text that the world's one problem points at, and all that is said of it.
fn only_problem(fields: &str, contents: &[u8]) -> (String, String) {
    let error = load(fields, contents).unwrap_err();
    let [problem] = error.problems() else { panic!("{error}") };
    let place = problem.location().unwrap().excerpt()[1].to_owned();
    (place, format!("{problem} {}", problem.help().unwrap_or_default()))
}

#[test]
fn a_picture_comes_with_the_full_description_in_the_players_language() {
    let fields = r#"rooms: {
        "a": (text: "Here.", picture: (file: "./art\\a.svg", alt: {"en": "Day.", "zh-TW": "白天。"})),
        "b": (dark: true, picture: (file: "b.svg", alt: "Unseen.")),
    }, links: [(from: "a", dir: North, to: "b")]"#;
    let mut session = Session::new(load(fields, SVG).unwrap(), Lang::TraditionalChinese);
    let reply = session.enter("look");
    let (block, picture) = (&reply.blocks()[1], reply.blocks()[1].picture().unwrap());
    assert_eq!((block.style(), block.text()), (Style::Picture, "［圖：白天。］"));
    assert_eq!((&*picture.file, &*picture.alt), ("art/a.svg", "白天。"));
    assert!(session.enter("n. s").blocks().iter().all(|block| block.picture().is_none()));
}

#[test]
fn a_bad_picture_or_style_sheet_is_reported_where_it_is_named() {
    let huge = [PNG, &vec![0; 8 << 20]].concat();
    let cases: [(&str, &[u8], &str); 15] = [
        ("../a.png", PNG, "within the world's folder"),
        ("art/../../a.png", PNG, "within the world's folder"),
        ("/home/me/a.png", PNG, "within the world's folder"),
        ("C:a.png", PNG, "within the world's folder"),
        ("https://example.com/a.png", PNG, "within the world's folder"),
        ("notes.txt", PNG, "use a .png"),
        ("a.png", b"my private notes, which are long enough", "use a .png"),
        ("a.jpg", PNG, "should end in .png"),
        ("a.png", &huge, "8 MiB"),
        ("a.svg", b"<html><svg xmlns='http://www.w3.org/2000/svg'/></html>", "first element"),
        ("a.svg", b"<svg/>", "xmlns"),
        ("a.svg", b"<svg xmlns='http://www.w3.org/2000/svg'><g></svg>", "`<g>` is never closed"),
        ("a.css", b"TOKEN=secret", "not a style sheet"),
        ("a.css", b"a { background: url(b.png) }", "url(b.png)"),
        ("../a.css", b"a {}", "within the world's folder"),
    ];
    for (file, contents, expected) in cases {
        let field = if file.ends_with("css") {
            format!(r#"theme: (css: "{file}")"#)
        } else {
            format!(r#"cover: (file: "{file}", alt: "x")"#)
        };
        let (place, said) = only_problem(&format!(r#"rooms: {{"a": ()}}, {field}"#), contents);
        assert!(place == file && said.contains(expected), "{file}: {place} {said}");
    }
}

#[test]
fn a_mistaken_value_gets_a_suggestion() {
    let cases = [
        (r#"theme: (text: "102030")"#, "`#102030`"),
        (r#"theme: (accent: "red;}")"#, "hexadecimal"),
        (r#"theme: (font: "serrif")"#, "`serif`"),
        (r#"theme: (font: "a;}b")"#, "`monospace`"),
        (r#"theme: (css: ".env")"#, ".css"),
        (r##"theme: (backgroud: "#fff")"##, "`background`"),
        (r#"options: (goto: false)"#, "`go_to`"),
        (r#"cover: (file: "a.svg")"#, "`alt`"),
        (r#"cover: (file: "a.svg", alt: " ")"#, "say what it shows"),
        (r#"counters: {"pence": (max: 1)}, status: "{pense}""#, "`pence`"),
    ];
    for (field, expected) in cases {
        let (_, said) = only_problem(&format!(r#"rooms: {{"a": ()}}, {field}"#), SVG);
        assert!(said.contains(expected), "{field}: {said}");
    }
}

#[test]
fn too_little_contrast_is_a_warning_whose_fix_ends_it() {
    let warnings = |theme: &str| {
        let source = source(&format!(r#"goal: "a", rooms: {{"a": ()}}, theme: ({theme})"#));
        Loader::default().analyse("w.ron", source, |_| Err("none")).problems().to_vec()
    };
    // The lightest grey that passes on white, and the next.
    assert!(warnings(r##"background: "#fff", text: "#767676""##).is_empty());
    let found = warnings(r##"background: "#fff", text: "#777777""##);
    assert_eq!(found.iter().map(|problem| problem.code()).collect::<Vec<_>>(), ["low-contrast"]);
    let offered = found[0].help().unwrap().split('`').nth(1).unwrap();
    assert!(warnings(&format!(r##"background: "#fff", text: "{offered}""##)).is_empty());
    assert_eq!(warnings(r##"background: "#102030", accent: "#203040""##).len(), 1);
    assert!(warnings(r##"background: "#777""##).is_empty());
}

#[test]
fn the_status_is_in_the_prompt_and_the_score() {
    let mut session = start(
        r#"rooms: {"a": ()}, counters: {"pence": (max: 9)}, status: "{room}\n{pence}d",
        rules: [(after: "wait", then: [Add("pence", 1)])]"#,
    );
    session.enter("wait");
    assert_eq!(session.prompt(), "a () [a 1d] > ");
    assert_eq!(session.status().text.as_deref(), Some("a 1d"));
    assert_eq!(say(&mut session, "score"), "a\n1d\n");
}

const ROW: &str = r#"links: [(from: "a", dir: East, to: "b"), (from: "b", dir: East, to: "c")]"#;

fn row_with(options: &str) -> Session {
    start(&format!(r#"rooms: {{"a": (name: "Yard"), "b": (), "c": ()}}, {ROW}, options: ({options})"#))
}

#[test]
fn each_option_takes_away_its_own_help() {
    let mut session = row_with("map: false");
    assert_eq!(say(&mut session, "map"), "This game has no map.\n");
    assert!(session.map().is_none() && !say(&mut session, "help").contains("map"));
    session.enter("e. go to yard");
    assert_eq!(session.room(), "a");

    let mut session = row_with("go_to: false");
    assert!(say(&mut session, "e. go to yard").contains("find your own way"));
    assert_eq!(session.room(), "b");

    let mut session = row_with("list_exits: false");
    let said = ["look", "n", "xyzzyx", "go to attic"].map(|line| say(&mut session, line)).concat();
    assert!(!said.contains("east") && !said.contains("  ") && !said.contains(" \n"), "{said}");
    assert_eq!((session.prompt(), session.exits().len()), ("Yard > ".into(), 0));
    session.enter("e");
    assert_eq!(session.map().unwrap().rooms.len(), 2);
}

#[test]
fn nothing_gives_an_unmapped_room_away() {
    let rooms = r#"rooms: {"a": (name: "Yard"), "b": (name: "Hedges", unmapped: true), "c": (name: "Lawn")}"#;
    let mut session = start(&format!("{rooms}, {ROW}"));
    session.enter("e. e");
    let said = ["look", "look west", "map", "go to hedges", "go to yard"].map(|line| say(&mut session, line));
    assert!(!said.concat().contains("Hedges") && said[2].contains("Yard"), "{said:?}");
    assert_eq!(session.room(), "c");
    assert!(session.map().unwrap().rooms.iter().all(|room| room.id.as_deref() != Some("b")));

    session.enter("w. go to lawn");
    session.enter("enter lawn");
    assert_eq!(session.room(), "b");
    assert!(session.exits().iter().all(|exit| exit.destination.is_none()));
    assert!(say(&mut session, "map").contains("cannot tell where you are"));
    assert!(start(r#"rooms: {"a": (unmapped: true)}"#).map().unwrap().rooms.is_empty());
}
