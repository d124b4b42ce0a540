//! Games in a real pseudo-terminal.

use std::process::Command;
use std::time::Duration;

use expectrl::process::unix::{Signal, WaitStatus};
use expectrl::session::OsSession;
use expectrl::{Eof, Expect, Session};

use crate::support::{Sandbox, assert_has, world};

pub struct Terminal {
    session: OsSession,
    shown: String,
}

impl Terminal {
    pub fn start(command: Command) -> Terminal {
        Terminal::start_at(" > ", command)
    }

    fn start_at(text: &str, command: Command) -> Terminal {
        let mut session = Session::spawn(command).unwrap();
        session.set_expect_timeout(Some(Duration::from_secs(60)));
        let mut terminal = Terminal { session, shown: String::new() };
        terminal.wait_for(text);
        terminal
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        let found =
            self.session.expect(text).unwrap_or_else(|error| panic!("{error}: {text:?}\n{}", self.shown));
        self.shown.extend([&*String::from_utf8_lossy(found.before()), text]);
    }

    /// Presses the keys, and waits for the answer and the prompt after it.
    #[track_caller]
    pub fn press(&mut self, keys: &str, answer: &str) {
        self.session.send(keys).unwrap();
        self.wait_for(answer);
        self.wait_for(" > ");
    }

    fn signal(&mut self, signal: Signal) {
        self.session.get_process_mut().kill(signal).unwrap();
    }

    /// All that was shown, and the exit code.
    pub fn finish(mut self, keys: &str) -> (String, Option<i32>) {
        if !keys.is_empty() {
            self.session.send(keys).unwrap();
        }
        let rest = self.session.expect(Eof).unwrap();
        self.shown.push_str(&String::from_utf8_lossy(rest.as_bytes()));
        match self.session.get_process().wait().unwrap() {
            WaitStatus::Exited(_, code) => (self.shown, Some(code)),
            _ => (self.shown, None),
        }
    }
}

#[test]
fn tab_completes_verbs_and_what_is_within_reach() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(sandbox.command(&["play", "river"]));
    terminal.press("exami\t cab\t\r", "Enormous");
    let mut chinese = Terminal::start(sandbox.command(&["play", "river", "--lang", "zh-TW"]));
    chinese.press("檢查高\t\r", "好大一顆");
}

#[test]
fn the_up_arrow_recalls_a_line() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(sandbox.command(&[]));
    terminal.press("s\r", "Every wall is glass");
    terminal.press("\x1b[A\r", "you go north");
    assert_has(&terminal.finish("q\r").0, "Path: s s q");
}

#[test]
fn pasted_and_typed_ahead_lines_are_all_played() {
    for keys in ["\x1b[200~e\nw\ns\ne\n\x1b[201~\r", "e\rw\rs\re\r"] {
        let sandbox = Sandbox::new();
        Terminal::start(sandbox.command(&[])).press(keys, "You win, in 4 moves.");
    }
}

#[test]
fn ctrl_c_and_ctrl_d_quit_and_show_the_path() {
    for args in [&[][..], &["--plain"]] {
        for key in ["\x03", "\x04"] {
            let sandbox = Sandbox::new();
            let mut terminal = Terminal::start(sandbox.command(args));
            terminal.press("e\r", "Room 2");
            let (shown, code) = terminal.finish(key);
            assert_has(&shown, "Path: e q");
            assert_eq!(code, Some(0));
            assert_eq!(sandbox.logged(&format!("kept/{}", sandbox.saves()[0])), ["e", "q"]);
        }
    }
}

#[test]
fn a_killed_game_resumes_from_its_journal() {
    let sandbox = Sandbox::new();
    let mut killed = Terminal::start(sandbox.command(&[]));
    killed.press("s\r", "Every wall is glass");
    killed.signal(Signal::SIGKILL);
    assert_eq!(killed.finish("").1, None);

    let load = format!("load {}", sandbox.saves()[0].trim_end_matches(".log"));
    let mut resumed = Terminal::start(sandbox.command(&[]));
    assert_has(&resumed.shown, &load);
    resumed.press(&format!("{load}\r"), "Loaded");
    resumed.press("e\r", "You win, in 2 moves.");
}

#[test]
fn a_terminated_game_switches_bracketed_paste_off() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(sandbox.command(&[]));
    terminal.signal(Signal::SIGTERM);
    let (shown, code) = terminal.finish("");
    assert_has(&shown, "\x1b[?2004l");
    assert_eq!(code, Some(143));
}

#[test]
fn two_games_at_once_keep_separate_journals() {
    let sandbox = Sandbox::new();
    let [mut first, mut second] = [(); 2].map(|()| Terminal::start(sandbox.command(&[])));
    first.press("e\r", "Room 2");
    second.press("s\r", "Mirror Room");
    let mut journals: Vec<_> =
        sandbox.saves().iter().map(|name| sandbox.logged(&format!("kept/{name}"))).collect();
    journals.sort();
    assert_eq!(journals, [["e"], ["s"]]);
}

#[test]
fn no_color_removes_colour_and_plain_removes_every_escape_code() {
    let sandbox = Sandbox::new();
    let shown = |command| Terminal::start(command).finish("q\r").0;
    let has_colour = |text: &str| {
        text.split("\x1b[")
            .skip(1)
            .any(|code| code.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('m'))
    };
    let mut colourless = sandbox.command(&[]);
    colourless.env("NO_COLOR", "1");
    assert!(has_colour(&shown(sandbox.command(&[]))));
    assert!(!has_colour(&shown(colourless)));
    assert!(!shown(sandbox.command(&["--plain"])).contains('\x1b'));
}

#[test]
fn text_wraps_to_the_window() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(sandbox.command(&["--plain"]));
    terminal.session.get_process_mut().set_window_size(30, 24).unwrap();
    terminal.press("s\r", "Every wall is glass, and in\r\nevery wall you are going the\r\n");
}

#[test]
fn a_reload_shows_the_prompt_that_now_applies() {
    let sandbox = Sandbox::with("w.ron", world(r#"rooms: {"a": (name: "Porch")}"#));
    let mut terminal = Terminal::start_at("Porch ()", sandbox.command(&["play", "w.ron", "--watch"]));
    sandbox.write("w.ron", world(r#"move_limit: 5, rooms: {"a": (name: "Lobby")}"#));
    terminal.wait_for("Lobby () [5 moves left]");
    assert_eq!(terminal.finish("q\r").1, Some(0));
}

#[test]
fn a_log_of_a_piped_map_asks_for_its_world_and_does_not_wait() {
    let sandbox = Sandbox::new();
    sandbox.pipe(&["solve", "-", "--log", "route.log"], "00\n00\n").exits(0);
    sandbox.pipe(&["replay", "route.log"], "00\n00\n").exits(0).says("You win");
    let terminal = Terminal::start_at("came through a pipe", sandbox.command(&["replay", "route.log"]));
    assert_eq!(terminal.finish("").1, Some(2));
}
