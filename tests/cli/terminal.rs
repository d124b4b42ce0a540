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
fn tab_completes_the_names_of_this_worlds_saves() {
    let sandbox = Sandbox::new();
    Terminal::start(sandbox.command(&["play", "river"])).press("save harvest\r", "Saved");
    let mut terminal = Terminal::start(sandbox.command(&["play", "cloak"]));
    terminal.press("w. save harbour\r", "Saved");
    terminal.press("load har\t\r", "after 1 move");
}

#[test]
fn a_note_to_the_author_goes_into_the_script() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(sandbox.command(&["play", "cloak"]));
    terminal.press("* early\r", "no transcript is being written");
    terminal.press("script\r", "is being written to");
    terminal.press("* A typo. w\r", "Noted for the author.");
    let (shown, _) = terminal.finish("quit\r");
    assert_has(&shown, "after 0 moves");
    let script = sandbox.saves().into_iter().find(|name| name.starts_with("script-")).unwrap();
    assert_has(&sandbox.read(&format!("kept/{script}")), "> * A typo. w\nNoted for the author.");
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
fn a_signal_at_any_prompt_puts_the_terminal_back() {
    let sandbox = Sandbox::with("bad.log", "e\nn\n");
    for (prompt, args) in [(" > ", &[][..]), ("(y/n)", &["play", "eight-rooms", "--resume", "bad.log"])] {
        for signal in [Signal::SIGTERM, Signal::SIGQUIT] {
            let mut terminal = Terminal::start_at(prompt, sandbox.command(args));
            terminal.signal(signal);
            let (shown, code) = terminal.finish("");
            assert_has(&shown, "\x1b[?2004l");
            assert_eq!(code, Some(128 + signal as i32));
        }
    }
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

#[test]
fn restart_keeps_the_journal_and_says_how_to_get_it_back() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(sandbox.command(&[]));
    terminal.press("s\r", "Every wall is glass");
    let load = format!("load {}", sandbox.saves()[0].trim_end_matches(".log"));
    terminal.press("restart\r", &load);
    terminal.press("e\r", "Room 2");
    terminal.press(&format!("{load}\r"), "Mirror Room");
    terminal.press("e\r", "You win, in 2 moves.");
}

#[test]
fn an_edit_that_breaks_the_first_move_loses_none() {
    let with_item = |item| world(&format!(r#"rooms: {{"a": ()}}, items: {{"{item}": (at: "a")}}"#));
    for (last, logged) in [("look", &["take cup", "wait", "q"][..]), ("take mug", &["take mug", "q"])] {
        let sandbox = Sandbox::with("w.ron", with_item("cup"));
        let mut terminal =
            Terminal::start(sandbox.command(&["play", "w.ron", "--watch", "--log", "g.log", "--plain"]));
        terminal.press("take cup. wait\r", "Time passes");
        let journal = format!("kept/{}", sandbox.saves()[0]);
        sandbox.write("w.ron", with_item("mug") + "\n");
        terminal.wait_for("To go back to it");
        terminal.press(&format!("{last}\r"), "mug");
        terminal.finish("q\r");
        assert_eq!(sandbox.logged("g.log"), logged);
        assert_eq!(sandbox.logged(&journal), ["take cup", "wait", "q"]);
    }
}

#[test]
fn a_journal_that_could_not_start_does_so_when_it_can() {
    let sandbox = Sandbox::with("kept", "in the way");
    let mut terminal = Terminal::start(sandbox.command(&[]));
    terminal.press("e\r", "not being journalled");
    std::fs::remove_file(sandbox.path("kept")).unwrap();
    terminal.press("w\r", "Entrance");
    assert_eq!(sandbox.logged(&format!("kept/{}", sandbox.saves()[0])), ["e", "w"]);
}

#[test]
fn closing_the_terminal_is_not_quitting() {
    use nix::pty::openpty;
    use std::io::{Read, Write};

    for args in [&[][..], &["--plain"]] {
        let (sandbox, pty) = (Sandbox::new(), openpty(None, None).unwrap());
        // A duplicate is not inherited, so that dropping it really closes the terminal.
        let mut window = std::fs::File::from(pty.master.try_clone().unwrap());
        drop(pty.master);
        let mut game =
            sandbox.command(args).stdin(pty.slave.try_clone().unwrap()).stdout(pty.slave).spawn().unwrap();
        let mut shown = Vec::new();
        for (prompt, keys) in [("left] > ", "e\r"), ("7 moves left] > ", "")] {
            while !shown.ends_with(prompt.as_bytes()) {
                shown.push(0);
                window.read_exact(shown.last_chunk_mut::<1>().unwrap()).unwrap();
            }
            window.write_all(keys.as_bytes()).unwrap();
        }
        drop(window);
        game.wait().unwrap();
        assert_eq!(sandbox.logged(&format!("kept/{}", sandbox.saves()[0])), ["e"]);
    }
}

#[test]
fn a_dumb_terminal_gets_no_escape_codes_and_can_quit_with_ctrl_c() {
    for (name, also_set) in
        [("dumb", None), ("dumb", Some("CI")), ("dumb", Some("CLICOLOR")), ("emacs", None)]
    {
        let sandbox = Sandbox::with("map.txt", "00\n");
        let start_at = |text, args| {
            let mut command = sandbox.command(args);
            command.env("TERM", name).envs(also_set.map(|variable| (variable, "1")));
            Terminal::start_at(text, command)
        };
        let mut game = start_at(" > ", &[]);
        game.press("e\r", "Room 2");
        let mut shown = game.finish("\x03").0;
        assert_eq!(sandbox.logged(&format!("kept/{}", sandbox.saves()[0])), ["e", "q"]);
        shown += &start_at("Solved", &["solve", "map.txt", "--animate"]).finish("").0;
        shown += &start_at("error", &["play", "nowhere.ron"]).finish("").0;
        shown += &start_at("error", &["--nonsense"]).finish("").0;
        assert!(!shown.contains('\x1b'), "{name} with {also_set:?}: {shown:?}");
    }
}

#[test]
fn plain_errors_have_no_colour() {
    let sandbox = Sandbox::new();
    for wrong in ["nowhere.ron", "--nonsense"] {
        let shown = Terminal::start_at("error", sandbox.command(&["--plain", "play", wrong])).finish("").0;
        assert!(!shown.contains('\x1b'), "{shown:?}");
    }
}

#[test]
fn a_suspended_game_can_be_killed() {
    let sandbox = Sandbox::new();
    // Until the shell has heard that the game woke, `wait` repeats the status of the stop.
    let script = r#"set -m; "$@"; stopped=$?; kill %1; kill -CONT %1; echo sent
        while sleep 0.2; wait %1; status=$?; [ $status = $stopped ]; do :; done
        kill -KILL %1 2>/dev/null; echo "ended with $status"; exit"#;
    let terminal = Terminal::start(sandbox.command_after(script, &[]));
    assert_has(&terminal.finish("\x1a").0, "ended with 143");
}

#[test]
fn bash_completes_the_values_of_options_and_offers_files_only_for_paths() {
    let script = Sandbox::new().run(&["completions", "bash"]).exits(0).stdout;
    let offer = |option: &str| script.split(&format!(" {option})\n")).nth(1).unwrap().lines().next().unwrap();
    assert_has(offer("--lang"), "en zh-TW");
    assert_has(offer("--moves"), "4 8 8-strict");
    assert_has(offer("--log"), "compgen -f");
    assert!(!offer("--budget").contains("compgen"));
}
