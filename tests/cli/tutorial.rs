//! Follows the tutorial from an empty folder.

use std::fs;

use crate::support::{Sandbox, assert_has, repo, repo_files};

fn read(path: &str) -> String {
    fs::read_to_string(repo(path)).unwrap().replace("\r\n", "\n")
}

fn unindented(text: &str) -> String {
    text.lines().flat_map(|line| [line.trim_start(), "\n"]).collect()
}

/// Runs one `$ mazewright …`. A game is given whatever follows a prompt, and is shown only as far as that goes.
fn follow(sandbox: &Sandbox, example: &str) {
    let (command, shown) = example.split_once('\n').unwrap();
    let args: Vec<&str> = command.split(' ').collect();
    let typed = shown.lines().filter_map(|line| line.split_once(") > "));
    let input: String = typed.flat_map(|(_, line)| [line, "\n"]).collect();
    let run = sandbox.pipe(&args, input);
    let real = (run.stdout + &run.stderr).replace("fair\\", "fair/");
    if args[0] == "play" {
        assert!(real.starts_with(shown), "`{command}` really says:\n{real}");
    } else {
        assert_eq!(real, shown, "{command}");
    }
}

/// A link to a file of `docs/tutorial` puts it in the game's folder, and the next excerpts must come from it.
/// The game's test passes at the end of every section.
#[test]
fn the_tutorial_shows_its_real_files_and_their_real_output() {
    let (sandbox, page) = (Sandbox::new(), read("docs/tutorial.md"));
    let (mut file, mut linked, mut commands) = (String::new(), 0, 0);
    for (position, part) in page.split("```").enumerate() {
        if position % 2 == 0 {
            for (section, text) in part.split("\n## ").enumerate() {
                if section > 0 && commands > 0 {
                    sandbox.run(&["test", "fair"]).exits(0);
                }
                for name in text.split("](tutorial/").skip(1).map(|rest| rest.split_once(')').unwrap().0) {
                    file = read(&format!("docs/tutorial/{name}"));
                    sandbox.write(
                        if name.ends_with(".ron") { "fair/world.ron" } else { "fair/win.transcript" },
                        &file,
                    );
                    linked += 1;
                }
            }
        } else if let Some(session) = part.strip_prefix("console\n") {
            for example in session.split("$ mazewright ").skip(1) {
                follow(&sandbox, example);
                commands += 1;
            }
        } else {
            assert_has(&unindented(&file), &unindented(part.split_once('\n').unwrap().1));
        }
    }
    assert_eq!(linked, ["ron", "transcript"].map(|kind| repo_files("docs/tutorial", kind)).concat().len());
    assert_eq!(commands, page.matches("$ mazewright ").count());
}
