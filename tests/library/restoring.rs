//! A record of turns gives back the whole session; notes to the author; the names of saves.

use mazewright::{Header, Host, Lang, Loader, MoveLog, RecordedTurn, Session, Tile, Transcribing, World};

const WORLD: &str = r#"Rooms(version: 1, title: "T", start: "hall",
    rooms: {"hall": (text: "Bare."), "den": (text: "Snug.")},
    items: {"k1": (name: "brass key", at: "hall"), "k2": (name: "iron key", at: "hall")},
    links: [(from: "hall", dir: East, to: "den")],
)"#;

fn world(text: &str) -> World {
    Loader::new(Lang::English).load("w.ron", text).unwrap()
}

fn session() -> Session {
    Session::new(world(WORLD), Lang::English)
}

#[derive(Default)]
struct Recorder {
    kept: usize,
}

impl Host for Recorder {
    fn rewound(&mut self, moves: usize) {
        self.kept = self.kept.min(moves);
    }

    fn save_names(&self) -> Vec<String> {
        ["Harbour wall", "hall", "den", "燈塔"].map(String::from).into()
    }

    fn transcribing(&self) -> Transcribing {
        Transcribing::On
    }
}

/// Plays the lines, and restores their record in the world `text`.
fn played_and_restored(lines: &[&str], text: &str) -> (Session, Session) {
    let (mut played, mut turns) = (session(), Vec::new());
    for &line in lines {
        let mut host = Recorder { kept: played.moves() };
        played.enter_with(line, &mut host);
        let moves = played.commands_from(host.kept).collect();
        turns.push(RecordedTurn { line: Some(line.into()), kept: host.kept, moves });
    }
    let log = MoveLog::parse("log", played.write_log(&Header::default()).into(), Lang::English).unwrap();
    let mut restored = Session::new(world(text), Lang::English);
    assert!(restored.restore(&turns, &log).is_none());
    (played, restored)
}

#[test]
fn a_restored_session_answers_as_the_first_would() {
    let lines = [
        "verbose", "e. w", "take all", "undo", "take key", "brass", "drop it", "g", "restart", "e", "hint",
        "undo",
    ];
    for length in 0..lines.len() {
        let (mut played, mut restored) = played_and_restored(&lines[..length], WORLD);
        for line in &lines[length..] {
            assert_eq!(restored.enter(line).to_string(), played.enter(line).to_string(), "{length}: {line}");
        }
    }
}

#[test]
fn the_moves_win_where_the_words_have_changed_their_meaning() {
    let swapped = WORLD.replace("brass", "tin").replace("iron", "brass");
    let (played, mut restored) = played_and_restored(&["verbose", "take brass key", "e"], &swapped);
    assert!(restored.commands().eq(played.commands()));
    assert!(restored.enter("w").to_string().contains("Bare."));
}

#[test]
fn a_note_costs_no_move_and_leaves_a_question_open() {
    let mut session = session();
    session.enter("take key");
    for note in ["* e. e", " ＊錯字", "*"] {
        assert_eq!(session.enter_with(note, &mut Recorder::default()).to_string(), "Noted for the author.\n");
    }
    assert!(session.enter("* lost").to_string().contains("no transcript is being written"));
    session.enter("iron");
    assert!(session.commands().eq(["take k2"]));
    session.resume("e\n* a note. w\n").unwrap();
    assert!(session.commands().eq(["e"]));
}

#[test]
fn load_completes_the_names_of_saves() {
    let complete = |line| session().complete_with(line, &Recorder::default());
    assert_eq!(complete("load ha"), (5, vec!["Harbour wall".into(), "hall".into()]));
    assert_eq!(complete("e. RESTORE harbour "), (11, vec!["Harbour wall".into()]));
    assert_eq!(complete("讀檔燈"), (6, vec!["燈塔".into()]));
    assert_eq!(complete("load ").1.len(), 4);
    assert_eq!(complete("load"), session().complete("load"));
}

#[test]
fn a_grid_drawn_after_each_move_is_that_of_a_fresh_game() {
    let map = format!("S{}\n{}G\n", ".".repeat(39), ".".repeat(39));
    let fresh = || Session::new(Loader::new(Lang::English).load("m.txt", &*map).unwrap(), Lang::English);
    let mut session = fresh();
    for line in ["e", &"e. ".repeat(20), "s", "undo", "undo", "w. s", "restart", "s"] {
        session.enter(line);
        let mut replayed = fresh();
        replayed.resume(session.write_log(&Header::default())).unwrap();
        assert_eq!(session.tiles(7, 4), replayed.tiles(7, 4), "{line}");
    }
    let walked = session.tiles(7, 4).unwrap().concat().into_iter().filter(|&tile| tile == Tile::Walked);
    assert_eq!(walked.count(), 1);
}
