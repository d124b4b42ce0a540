//! `export`, as far as it can be judged with no browser. `web/tests` plays the pages.

use std::collections::BTreeMap;
use std::fs;
use std::io::read_to_string;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;
use mazewright::Bundle;
use mazewright::{Lang, MoveLog, Session};

use crate::support::{Sandbox, assert_has, repo, repo_files, world};

fn ifid(page: &str) -> &str {
    page.split_once(r#"<meta property="ifiction:ifid" content=""#).unwrap().1.split_once('"').unwrap().0
}

fn embedded(page: &str, id: &str) -> Vec<u8> {
    let start = format!(r#"<script id="{id}" type="text/plain">"#);
    BASE64_STANDARD.decode(page.split_once(&start).unwrap().1.split_once('<').unwrap().0).unwrap()
}

/// The JSON that the page's engine opens.
fn packed(page: &str) -> String {
    read_to_string(GzDecoder::new(&embedded(page, "world")[..])).unwrap()
}

fn open(page: &str) -> (mazewright::World, mazewright::Header) {
    serde_json::from_str::<Bundle>(&packed(page)).unwrap().open(Lang::English).unwrap()
}

#[test]
fn only_the_game_is_published_and_saves_pass_both_ways() {
    let sandbox = Sandbox::new();
    let far = sandbox.path("SECRET/far.ron");
    let main = format!(
        r#"#![enable(/* SECRET */ implicit_some)] // SECRET
        Rooms(version: 1, title: "a // b /* c */", start: "a", goal: "c", /* SECRET /* nested */ SECRET */ rooms: {{}},
            include: [{far:?}, "../SECRET/up.ron"], cover: (file: "c.svg", alt: "x"), theme: (css: "s.css"),
            walkthroughs: ["win.log", "../SECRET/win.transcript", "diary.txt", "/SECRET/missing.log"]) // SECRET"#
    );
    sandbox.write("game/w.ron", main);
    sandbox.write("SECRET/far.ron", r#"Part(rooms: {"a": (), "b": (), "c": ()}) // SECRET"#);
    let links = r#"Part(links: [(from: "a", dir: North, to: "b"), (from: "b", dir: East, to: "c")])"#;
    sandbox.write("SECRET/up.ron", links);
    sandbox.write("game/win.log", "# SECRET\nn # SECRET\ne\nSECRET\n");
    sandbox.write("SECRET/win.transcript", "# SECRET\n> SECRET\nSECRET\n> n\n+ SECRET\n> e\n");
    sandbox.write("game/diary.txt", "SECRET\n");
    sandbox.write("game/s.css", "/* SECRET */ a { color: red }");
    let svg = r#"<!-- SECRET --><svg xmlns="http://www.w3.org/2000/svg" inkscape:export-filename="/SECRET">
        <style>/* SECRET */ a {}</style></svg>"#;
    sandbox.write("game/c.svg", svg);

    let page = sandbox.run(&["export", "game/w.ron", "-o", "-"]).exits(0).stdout;
    let published = [packed(&page), String::from_utf8(embedded(&page, "picture-0")).unwrap()].concat();
    assert!(!published.contains("SECRET") && !page.contains("SECRET"), "{published}");
    assert!(!published.contains(sandbox.path("game").parent().unwrap().to_str().unwrap()));
    let (world, header) = open(&page);
    assert_eq!((world.title(Lang::English), world.failing_walkthroughs().count()), ("a // b /* c */", 2));

    sandbox.pipe(&["play", "game/w.ron", "--log", "terminal.log"], "n\n").exits(0);
    let log = MoveLog::parse("log", sandbox.read("terminal.log").into(), Lang::English).unwrap();
    assert!(log.header().is_stamped_by(&world));
    let mut session = Session::new(world, Lang::English);
    session.enter("n");
    sandbox.write("game/page.log", session.write_log(&header));
    let run = sandbox.pipe(&["play", "--resume", "game/page.log"], "e\n").exits(0);
    assert!(!run.says("You win").stderr.contains("changed") && !run.stdout.contains("changed"));
}

#[test]
fn a_map_is_published_as_its_cells_alone() {
    let maps: [(&str, &[&str]); 6] = [
        ("// SECRET\n0 0 1\n1 0 0\n", &[]),
        ("#S.#\n#G.#\n", &["--moves", "4"]),
        ("110\n011\n", &["--walls", "0", "--start", "2,1", "--goal", "2,2"]),
        ("0000\n", &[]),
        ("0\n0\n0\n", &[]),
        ("0\n", &[]),
    ];
    for (map, options) in maps {
        let sandbox = Sandbox::with("SECRET/m.txt", map);
        sandbox
            .write("g.ron", format!("Grid(version: 1, map: {:?}) // SECRET", sandbox.path("SECRET/m.txt")));
        for name in ["SECRET/m.txt", "g.ron"] {
            let page = sandbox.run(&[&["export", name, "-o", "-"], options].concat()).exits(0).stdout;
            assert!(!packed(&page).contains("SECRET"), "{map}");
            let played = sandbox.pipe(&[&["play", name], options].concat(), "").stdout;
            let session = Session::new(open(&page).0, Lang::English);
            assert_has(&played, &session.opening().to_string());
        }
    }
}

#[cfg(unix)]
#[test]
fn a_picture_that_is_missing_or_a_link_out_of_the_folder_is_refused() {
    let sandbox = Sandbox::with("private.svg", fs::read(repo("worlds/salt/cover.svg")).unwrap());
    let export = |file: &str| {
        sandbox
            .write("game/w.ron", world(&format!(r#"rooms: {{"a": ()}}, cover: (file: "{file}", alt: "x")"#)));
        sandbox.run(&["export", "game/w.ron", "-o", "-"]).exits(2)
    };
    export("quay.svg").reports("there is no file").reports("w.ron:");
    std::os::unix::fs::symlink("../private.svg", sandbox.path("game/quay.svg")).unwrap();
    std::os::unix::fs::symlink("..", sandbox.path("game/up")).unwrap();
    export("quay.svg").reports("is a link");
    export("up/private.svg").reports("is a link");
    export("qauy.svg").reports("did you mean `quay.svg`?");
}

#[test]
fn a_page_carries_the_card_and_the_notices() {
    let sandbox = Sandbox::new();
    sandbox.run(&["export", "showcase"]).exits(0).says("showcase.html");
    let page = sandbox.read("showcase.html");
    assert_eq!(ifid(&page), "1BA84ACC-8311-40DA-8B41-48F3C2021D8A");
    for fragment in
        ["<title>The Late Morning</title>", "RON developers", "Permission is hereby granted", "SCOWL"]
    {
        assert_has(&page, fragment);
    }
    assert_eq!(sandbox.run(&["export", "showcase", "-o", "-"]).stdout, page);
}

#[test]
fn a_bad_world_and_an_existing_file_are_refused() {
    let sandbox = Sandbox::with("bad.ron", world(r#"rooms: {"b": ()}"#));
    sandbox.run(&["export", "bad.ron", "-o", "game.html"]).exits(2).reports("bad.ron:");
    assert!(!sandbox.path("game.html").exists());
    sandbox.write("game.html", "mine");
    sandbox.run(&["export", "cloak", "-o", "game.html"]).exits(2).reports("--force");
    assert_eq!(sandbox.read("game.html"), "mine");
    sandbox.run(&["export", "cloak", "-o", "game.html", "--force"]).exits(0);
}

#[test]
fn a_world_with_no_ifid_keeps_the_one_that_it_is_given() {
    let sandbox = Sandbox::new();
    let export = |name: &str, fields: &str| {
        sandbox.write(name, world(fields));
        ifid(&sandbox.run(&["export", name, "-o", "-"]).exits(0).stdout).to_owned()
    };
    let first = export("one.ron", r#"rooms: {"a": ()}"#);
    assert_eq!(export("one.ron", r#"rooms: {"a": (), "b": ()}"#), first);
    assert_ne!(export("two.ron", r#"rooms: {"a": ()}"#), first);
}

#[test]
fn a_page_does_not_depend_on_where_the_world_lies() {
    let pages = [Sandbox::new(), Sandbox::new()].map(|sandbox| {
        sandbox
            .write("w.ron", world(r#"goal: "b", rooms: {}, include: ["p.ron"], walkthroughs: ["win.log"]"#));
        sandbox
            .write("p.ron", r#"Part(rooms: {"a": (), "b": ()}, links: [(from: "a", dir: North, to: "b")])"#);
        sandbox.pipe(&["play", "w.ron", "--log", "win.log"], "n\n").exits(0);
        assert_has(&sandbox.read("win.log"), "# world-path:");
        sandbox.run(&["export", sandbox.path("w.ron").to_str().unwrap(), "-o", "-"]).exits(0).stdout
    });
    assert!(pages[0] == pages[1]);
}

#[test]
fn the_page_has_just_the_words_that_it_uses_in_both_languages() {
    let [english, chinese] = ["en", "zh-TW"].map(|lang| {
        let read =
            |path| ron::from_str::<BTreeMap<String, String>>(&fs::read_to_string(path).unwrap()).unwrap();
        let strings = repo_files(&format!("locales/{lang}/page"), "ron").into_iter().flat_map(read);
        strings.collect::<BTreeMap<_, _>>().into_keys().collect::<Vec<_>>()
    });
    assert_eq!(english, chinese);
    let files = ["js", "html"].into_iter().flat_map(|extension| repo_files("web/page", extension));
    let code: String = files.map(|path| fs::read_to_string(path).unwrap()).collect();
    let starts =
        ["say(\"", "data-say=\"", "data-label=\""].into_iter().flat_map(|mark| code.split(mark).skip(1));
    let mut used: Vec<&str> = starts.filter_map(|rest| rest.split('"').next()).collect();
    used.extend(["NeedsScript", "OwnName"]);
    used.sort_unstable();
    used.dedup();
    assert_eq!(used, english);
}
