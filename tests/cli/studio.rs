//! `studio`, as far as it can be judged with no browser. `web/tests/studio` works in the page.

use std::io::read_to_string;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::support::{Sandbox, repo, utf16, world};

/// The `Embedded` of `web/studio/protocol.d.ts`.
fn embedded(sandbox: &Sandbox, world: &str) -> Value {
    let page = sandbox.run(&["studio", world, "-o", "-"]).exits(0).stdout;
    let data =
        page.split_once(r#"<script id="data" type="text/plain">"#).unwrap().1.split_once('<').unwrap().0;
    let packed = BASE64_STANDARD.decode(data).unwrap();
    serde_json::from_str(&read_to_string(GzDecoder::new(&packed[..])).unwrap()).unwrap()
}

#[test]
fn it_is_one_file_under_three_megabytes_and_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run(&["studio"]).exits(0).says("studio.html");
    assert!(sandbox.read("studio.html").len() < 3_000_000);
    sandbox.run(&["studio"]).exits(2).reports("--force");
}

#[test]
fn it_holds_the_files_of_a_world_that_does_not_load_and_no_others() {
    let main = world(r#"rooms: {"a": ()}, goal: "nowhere", include: ["parts/b.ron", "missing.ron"]"#);
    let sandbox = Sandbox::with("game/world.ron", &main);
    sandbox.write("game/parts/b.ron", utf16("Part() // 塔"));
    sandbox.write("game/win.transcript", "> n\n");
    sandbox.write("game/diary.txt", "Private.");
    let files = json!({"world.ron": main, "parts/b.ron": "Part() // 塔", "win.transcript": "> n\n"});
    assert_eq!(embedded(&sandbox, "game")["world"]["files"], files);
}

#[test]
fn a_bare_map_or_a_file_outside_the_folder_is_refused() {
    let sandbox = Sandbox::with("map.txt", "####\n#SG#\n####\n");
    sandbox.run(&["studio", "map.txt"]).exits(2).reports("Grid");
    sandbox.write("up.ron", "Part()");
    sandbox.write("game/world.ron", world(r#"rooms: {"a": ()}, include: ["../up.ron"]"#));
    sandbox.run(&["studio", "game"]).exits(2).reports("up.ron");
    assert!(!sandbox.path("studio.html").exists());
}

#[test]
fn the_guide_is_the_docs() {
    let data = embedded(&Sandbox::new(), "cloak");
    let pages = [&data["guide"], &data["steps"]].into_iter().flat_map(|pages| pages.as_array().unwrap());
    for page in pages {
        let path = repo(&format!("docs/{}", page["name"].as_str().unwrap()));
        assert_eq!(page["text"], std::fs::read_to_string(path).unwrap());
    }
    assert!(data["guide"].as_array().unwrap().iter().any(|page| page["name"] == "rules.md"));
}
