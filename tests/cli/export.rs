//! `export`, as far as it can be judged with no browser. `web/tests` plays the pages.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{Sandbox, assert_has, repo, repo_files, world};

fn ifid(page: &str) -> &str {
    page.split_once(r#"<meta property="ifiction:ifid" content=""#).unwrap().1.split_once('"').unwrap().0
}

#[test]
fn a_page_carries_the_card_and_the_notices() {
    let sandbox = Sandbox::new();
    sandbox.run(&["export", "showcase"]).exits(0).says("showcase.html");
    let page = sandbox.read("showcase.html");
    assert!(page.len() < 900_000, "{}", page.len());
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
