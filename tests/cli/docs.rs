//! The examples in the docs.

use std::fs;

use crate::support::{Sandbox, repo};

/// The fenced blocks of a page that are marked with this language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(repo(page)).unwrap().replace("\r\n", "\n");
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).map(String::from).collect()
}

/// Each example names its file in a first comment, and may give a winning line in another.
#[test]
fn every_world_in_the_reference_loads_and_its_solution_wins() {
    let sandbox = Sandbox::new();
    let examples = ["worlds", "rules", "people", "story", "recipes", "looks"]
        .map(|page| blocks(&format!("docs/{page}.md"), "ron"))
        .concat();
    let name = |example: &str| example.lines().next().unwrap().strip_prefix("// ").unwrap().to_owned();
    for example in &examples {
        sandbox.write(&name(example), example);
    }
    for picture in ["art/ferry.svg", "art/quay.svg"] {
        sandbox.write(picture, fs::read(repo("worlds/salt/cover.svg")).unwrap());
    }
    let worlds: Vec<&String> = examples.iter().filter(|example| !example.contains("\nPart(")).collect();
    assert!(worlds.len() >= 22);
    for example in worlds {
        let solution = example.lines().find_map(|line| line.strip_prefix("// To win: "));
        sandbox.run(&["check", &name(example)]).exits(0).says("0 errors, 0 warnings");
        let run = sandbox.play(&name(example), solution.as_slice());
        run.says(if solution.is_some() { "You win" } else { "You quit" });
    }
}

#[test]
fn every_listed_stock_reply_can_be_replaced_and_the_list_is_whole() {
    let page = fs::read_to_string(repo("docs/worlds.md")).unwrap();
    let source = crate::support::world(r#"rooms: {"a": ()}, messages: {"?": ""}"#);
    let error = Sandbox::with("w.ron", source).run(&["check", "w.ron", "--json"]).exits(2).stdout;
    let names = error.split_once("expected ").unwrap().1.split_once('"').unwrap().0.split(", ");
    let table = page.split_once("| Its text can name |").unwrap().1.split_once("\n\n").unwrap().0;
    let listed = table.split('`').skip(1).step_by(2).filter(|name| !name.starts_with('{'));
    assert_eq!(listed.collect::<Vec<_>>(), names.collect::<Vec<_>>());
}

#[test]
fn the_log_in_the_players_manual_replays() {
    let sandbox = Sandbox::with("game.log", &blocks("docs/saves.md", "log")[0]);
    assert_eq!(sandbox.run(&["replay", "game.log", "--json"]).json()["outcome"], "quit");
}

#[test]
fn the_readme_shows_a_real_game_and_a_real_check() {
    let (sandbox, shown) =
        (Sandbox::with("cellar.ron", &blocks("README.md", "ron")[0]), blocks("README.md", "text"));
    let unwrapped = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(unwrapped(&sandbox.play("eight-rooms", &["s", "e"]).stdout).contains(&unwrapped(&shown[0])));
    assert_eq!(unwrapped(&sandbox.run(&["check", "cellar.ron"]).stdout), unwrapped(&shown[1]));
}

#[test]
fn the_readme_shows_the_present_map_of_the_showcase() {
    let sandbox = Sandbox::new();
    sandbox.run(&["map", "showcase", "-o", "map.svg", "--budget", "0"]).exits(0);
    assert_eq!(
        sandbox.read("map.svg"),
        fs::read_to_string(repo("docs/showcase.svg")).unwrap().replace("\r\n", "\n")
    );
}

#[test]
fn every_problem_code_is_explained() {
    let page = fs::read_to_string(repo("docs/checking.md")).unwrap();
    for code in mazewright::Code::ALL {
        assert!(page.contains(&format!("`{}`", code.name())), "{code:?}");
    }
}

#[test]
fn the_man_page_and_completions_cover_the_commands() {
    let sandbox = Sandbox::new();
    sandbox.run(&["man"]).exits(0).says(".TH mazewright").says(".SH GENERATE").says("braid");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        sandbox.run(&["completions", shell]).exits(0).says("replay").says("coverage");
    }
}
