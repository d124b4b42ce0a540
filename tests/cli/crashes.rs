//! Kills, full disks and rival games lose no move.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, SystemTime};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::support::{Run, Sandbox, assert_has, world};
use crate::terminal::Terminal;

/// One room, in which every move works.
fn playground() -> Sandbox {
    let fields = r#"rooms: {"a": ()}, verbs: {"hum": ["hum"], "whistle": ["whistle"]},
        rules: [(instead: ["hum", "whistle"], then: [Say("La.")])]"#;
    Sandbox::with("w.ron", world(fields))
}

/// A game through pipes that writes a log.
struct Piped {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Piped {
    fn start(sandbox: &Sandbox, log: &str) -> Piped {
        let mut command = sandbox.command(&["play", "w.ron", "--log", log]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut game = Piped { output: BufReader::new(child.stdout.take().unwrap()), child };
        assert!(game.reaches_prompt());
        game
    }

    fn send(&mut self, line: &str) {
        self.child.stdin.as_ref().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    fn reaches_prompt(&mut self) -> bool {
        let mut shown = Vec::new();
        self.output.read_until(b'>', &mut shown).unwrap();
        shown.ends_with(b">")
    }

    fn enter(&mut self, line: &str) {
        self.send(line);
        assert!(self.reaches_prompt());
    }

    /// Gives the number of further lines that were answered before the end.
    fn kill(mut self) -> usize {
        self.child.kill().unwrap();
        assert_eq!(self.child.wait().unwrap().code(), None);
        std::iter::from_fn(|| self.reaches_prompt().then_some(())).count()
    }
}

/// The moves that stand after these lines.
fn standing<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let mut moves = Vec::new();
    for &line in lines {
        if line == "undo" {
            moves.pop();
        } else {
            moves.push(line);
        }
    }
    moves
}

#[test]
fn every_answered_move_survives_200_kills_at_random_moments() {
    let sandbox = playground();
    for seed in 0..200 {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let mut roll = |sides: usize| dice.next_u32() as usize % sides;
        let lines: Vec<&str> = (0..60).map(|_| ["hum", "whistle", "wait", "undo"][roll(4)]).collect();
        let (awaited, log) = (roll(12), format!("{seed}.log"));

        let mut game = Piped::start(&sandbox, &log);
        for line in &lines[..awaited] {
            game.enter(line);
        }
        let sent = awaited + roll(lines.len() - awaited);
        for line in &lines[awaited..sent] {
            game.send(line);
        }
        std::thread::sleep(Duration::from_micros(roll(300) as u64));
        let answered = awaited + game.kill();

        // The log may be ahead of the answers, but never behind them.
        let logged = sandbox.logged(&log);
        let fits = (answered..=sent).any(|played| logged == standing(&lines[..played]));
        assert!(fits, "seed {seed}: {logged:?} after {answered} answers to {:?}", &lines[..sent]);
        let resumed = sandbox.run(&["play", "--resume", &log, "--log", "/dev/stderr"]).exits(0);
        let moves: Vec<&str> =
            resumed.stderr.lines().filter(|line| !line.starts_with('#') && *line != "q").collect();
        assert_eq!(moves, logged, "seed {seed}");
    }
}

#[test]
fn a_last_line_that_is_torn_anywhere_is_dropped() {
    let (start, last) = ("# mazewright log 1\n# world: cloak\nw\n", "put cloak on hook");
    for (cut, zeros) in (0..last.len()).flat_map(|cut| [(cut, 0), (cut, 100)]) {
        let sandbox = Sandbox::with("g.log", [start, &last[..cut], &"\0".repeat(zeros)].concat());
        assert_eq!(
            sandbox.run(&["replay", "g.log", "--json"]).exits(0).json()["moves"],
            1,
            "{:?}",
            &last[..cut]
        );
    }
}

#[test]
fn a_full_disk_gives_warnings_and_spoils_neither_the_game_nor_an_earlier_save() {
    let sandbox = playground();
    sandbox.play("w.ron", &["hum", "save early"]);
    let mut command =
        sandbox.command_after("trap '' XFSZ; ulimit -f 1", &["play", "w.ron", "--log", "g.log"]);
    let input = "whistle\n".repeat(200) + "save early\nhum\n";
    let run = Run::of(&mut command, input).exits(0);
    run.says("could not save");
    assert_eq!(run.replies()[201], "La.");
    assert_eq!(run.stderr.matches("the game goes on").count(), 1, "{}", run.stderr);
    assert_eq!(sandbox.saves(), ["early.log"]);
    assert_eq!(sandbox.logged("kept/early.log"), ["hum"]);
    let logged = sandbox.logged("g.log");
    assert!(!logged.is_empty() && logged.iter().all(|line| line == "whistle"), "{logged:?}");
}

#[test]
fn a_log_catches_up_once_there_is_room_again() {
    let sandbox = playground();
    let mut command =
        sandbox.command_after("trap '' XFSZ; ulimit -f 1", &["play", "w.ron", "--log", "g.log"]);
    Run::of(&mut command, "whistle\n".repeat(200) + &"undo\n".repeat(199) + "hum\nq\n").exits(0);
    assert_eq!(sandbox.logged("g.log"), ["whistle", "hum", "q"]);
}

#[test]
fn an_unwritable_saves_folder_gives_warnings_and_the_game_goes_on() {
    let sandbox = Sandbox::with("file", "");
    let mut command = sandbox.command(&["--plain"]);
    command.env("MAZEWRIGHT_SAVES", sandbox.path("file/saves"));
    let mut terminal = Terminal::start(command);
    terminal.press("s\r", "not being journalled");
    terminal.press("save\r", "could not save");
    terminal.press("e\r", "You win, in 2 moves.");
    assert_eq!(terminal.finish("q\r").1, Some(0));
}

#[test]
fn two_games_at_once_never_write_to_one_file() {
    let sandbox = playground();
    sandbox.write("kept/.keep", "");
    let [mut first, mut second] = ["kept/one.log", "kept/two.log"].map(|log| Piped::start(&sandbox, log));
    for _ in 0..3 {
        first.enter("hum");
        second.enter("whistle");
    }
    sandbox.pipe(&["play", "w.ron", "--log", "kept/one.log"], "wait\n").exits(2).reports("another game");
    sandbox.play("w.ron", &["wait", "save two"]).says("in use for another game");
    assert_eq!([first.kill(), second.kill()], [0, 0]);
    assert_eq!(sandbox.logged("kept/one.log"), ["hum"; 3]);
    assert_eq!(sandbox.logged("kept/two.log"), ["whistle"; 3]);
}

#[test]
fn only_the_newest_20_journals_are_kept_and_no_save_is_pruned() {
    let sandbox = Sandbox::new();
    let old = (0..30).map(|n| format!("journal-cloak-{n:02}.log"));
    for (name, age) in ["mine.log".to_owned()].into_iter().chain(old).zip(1..) {
        let name = format!("kept/{name}");
        sandbox.write(&name, "# mazewright log 1\n# world: cloak\nw\n");
        let file = File::options().write(true).open(sandbox.path(name)).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(age * 60)).unwrap();
    }
    let mut terminal = Terminal::start(sandbox.command(&[]));
    terminal.press("e\r", "Room 2");
    terminal.finish("q\r");
    let saves = sandbox.saves();
    assert_eq!((saves.len(), &*saves[0], &*saves[20]), (21, "journal-cloak-11.log", "mine.log"));
    assert_has(&saves[19], "journal-eight-rooms-");
}

#[test]
fn a_refused_game_leaves_its_log_as_it_was() {
    let sandbox = Sandbox::with("notes.txt", "mine");
    sandbox.pipe(&["play", "--log", "a.log"], "s\n").exits(0);
    let before = sandbox.read("a.log");
    sandbox.run(&["play", "--log", "a.log", "--watch"]).exits(2);
    sandbox.run(&["play", "--log", "a.log", "--transcript", "notes.txt"]).exits(2);
    assert_eq!(sandbox.read("a.log"), before);
}

#[test]
fn the_save_of_a_world_that_has_gone_is_not_overwritten() {
    let sandbox = Sandbox::with("map.txt", "000\n");
    sandbox.play("map.txt", &["e", "save keep"]);
    std::fs::remove_file(sandbox.path("map.txt")).unwrap();
    sandbox.play("eight-rooms", &["s", "save keep"]).says("in use for another game");
    assert_eq!(sandbox.logged("kept/keep.log"), ["e"]);
}

#[test]
fn json_is_still_one_object_when_a_file_cannot_be_loaded() {
    for command in ["solve", "replay"] {
        let run = Sandbox::new().run(&[command, "missing.ron", "--json"]);
        assert_eq!(run.exits(2).json()["problems"][0]["code"], "unreadable");
    }
}
