//! Runs the binary in a folder of its own, away from the user's saves and locale.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A path in the repository, ready to be an argument.
pub fn repo(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// Every file below a folder of the repository that has this extension, in order.
pub fn repo_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let (mut found, mut folders) = (Vec::new(), vec![PathBuf::from(repo(folder))]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|found| found == extension) {
                found.push(path);
            }
        }
    }
    found.sort();
    found
}

/// A world that starts in room `a`. The fields must include `rooms`.
pub fn world(fields: &str) -> String {
    format!("Rooms(version: 1, title: \"Test\", start: \"a\",\n{fields}\n)\n")
}

/// UTF-16 as Windows writes it, with a byte order mark.
pub fn utf16(text: &str) -> Vec<u8> {
    [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

#[track_caller]
pub fn assert_has(text: &str, fragment: &str) {
    assert!(text.contains(fragment), "expected {fragment:?} in:\n{text}");
}

/// The default budget is in seconds, so on a slow or busy machine it could leave a verdict or a hint undecided.
fn unhurried<'a>(args: &[&'a str]) -> Vec<&'a str> {
    match args {
        [command @ ("check" | "play" | "solve"), rest @ ..] if !rest.contains(&"--budget") => {
            [&[*command, "--budget", "600"], rest].concat()
        }
        _ => args.to_vec(),
    }
}

/// A temporary working directory. Saves go to `kept/` inside it.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.write(name, contents);
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The lines of a move log that follow its header.
    pub fn logged(&self, name: &str) -> Vec<String> {
        self.read(name).lines().filter(|line| !line.starts_with('#')).map(String::from).collect()
    }

    /// The names of the files in the saves folder, in order.
    pub fn saves(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("kept")).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mazewright"));
        command.args(args).current_dir(self.0.path());
        command.env("MAZEWRIGHT_SAVES", self.path("kept")).env("LC_ALL", "en_US.UTF-8").env("TERM", "xterm");
        for name in ["HOME", "XDG_DATA_HOME", "APPDATA"] {
            command.env(name, self.path("home"));
        }
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "CI", "LANGUAGE"] {
            command.env_remove(name);
        }
        command
    }

    /// The same command, started by a shell that first runs `setup`, such as a `ulimit`.
    #[cfg(unix)]
    pub fn command_after(&self, setup: &str, args: &[&str]) -> Command {
        let (inner, mut shell) = (self.command(args), Command::new("sh"));
        shell.args(["-c", &format!("{setup}; exec \"$@\""), "sh"]).arg(inner.get_program()).args(args);
        for (name, value) in inner.get_envs() {
            match value {
                Some(value) => shell.env(name, value),
                None => shell.env_remove(name),
            };
        }
        shell.current_dir(self.0.path());
        shell
    }

    /// Runs in 400 MiB. Some systems cannot cap memory.
    #[cfg(unix)]
    pub fn capped(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command_after("ulimit -v 409600 2>/dev/null", &unhurried(args)), input)
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.pipe(args, "")
    }

    pub fn pipe(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(&unhurried(args)), input)
    }

    /// Types the lines into a game, which must end with exit code 0.
    #[track_caller]
    pub fn play(&self, world: &str, lines: &[&str]) -> Run {
        self.pipe(&["play", world], lines.join("\n") + "\n").exits(0)
    }
}

pub struct Run {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
        // A file cannot fill up and block, as a pipe can.
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
        let output = command.stdin(file).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Run {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(&self, fragment: &str) -> &Run {
        assert_has(&self.stdout, fragment);
        self
    }

    #[track_caller]
    pub fn never_says(&self, fragment: &str) -> &Run {
        assert!(!self.stdout.contains(fragment), "did not expect {fragment:?} in:\n{}", self.stdout);
        self
    }

    /// Looks in standard error.
    #[track_caller]
    pub fn reports(&self, fragment: &str) -> &Run {
        assert_has(&self.stderr, fragment);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error} in:\n{}\nstderr:\n{}", self.stdout, self.stderr))
    }

    /// What a game answered at each prompt, the end of input included.
    pub fn replies(&self) -> Vec<String> {
        let mut replies: Vec<String> = Vec::new();
        for line in self.stdout.lines() {
            if line.contains(" > ") {
                replies.push(String::new());
            } else if let Some(reply) = replies.last_mut() {
                reply.extend([line, "\n"]);
            }
        }
        replies.iter().map(|reply| reply.trim().to_owned()).collect()
    }
}

/// Plays the lines in a RON world, checks that each reply holds its fragment, and gives the moves that stand.
#[track_caller]
pub fn converse(source: &str, turns: &[(&str, &str)]) -> Vec<String> {
    let sandbox = Sandbox::with("world.ron", source);
    let input: String = turns.iter().flat_map(|(line, _)| [line, "\n"]).collect();
    let run = sandbox.pipe(&["play", "world.ron", "--log", "game.log"], input).exits(0);
    let replies = run.replies();
    assert!(replies.len() >= turns.len(), "the game ended early:\n{}", run.stdout);
    for ((line, fragment), reply) in turns.iter().zip(replies) {
        assert!(reply.contains(fragment), "expected {fragment:?} after {line:?} in:\n{}", run.stdout);
    }
    sandbox.logged("game.log").into_iter().filter(|line| line != "q").collect()
}
