//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};

use crate::base::lang::words::printable;
use crate::grid::generate::Algorithm;
use crate::grid::solve::Method;
use crate::world::MAX_SIDE;
use crate::{Advice, Cell, GridOptions, Lang, Moves};

/// Play, write and prove text adventures.
///
/// With no command, plays the eight-room maze. WORLD is a .ron file, a map file, a folder made by `new`, or
/// the name of a bundled world.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  mazewright                        Play the eight-room maze
  mazewright play cloak             Play a bundled adventure
  mazewright generate --solvable | mazewright solve -

Exit codes: 0 done or yes, 1 no, 2 bad usage or a bad file, 3 undecided."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Args)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// en or zh-TW [default: from the locale, else en]
    #[arg(long, global = true, value_parser = lang)]
    pub lang: Option<Lang>,
    /// No drawings, colour or line editing, for screen readers
    #[arg(long, global = true)]
    pub plain: bool,
    /// How long a search may take [default: 10, and under 1 for a hint or the marks on a map]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub budget: Option<Duration>,
    /// How much memory a search may take
    #[arg(long, global = true, value_name = "MIB", default_value_t = 2048)]
    pub memory: usize,
    /// Steps on a grid: 4, 8 or 8-strict [default: 8]
    #[arg(long, global = true, help_heading = "Grid options")]
    pub moves: Option<Moves>,
    /// Where to start, from 1,1 at the top left [default: the marker, else top left]
    #[arg(long, global = true, value_name = "X,Y", help_heading = "Grid options")]
    pub start: Option<Cell>,
    /// Where to finish [default: the marker, else bottom right]
    #[arg(long, global = true, value_name = "X,Y", help_heading = "Grid options")]
    pub goal: Option<Cell>,
    /// These characters are walls, and all others floor
    #[arg(
        long,
        global = true,
        value_name = "CHARS",
        allow_hyphen_values = true,
        help_heading = "Grid options"
    )]
    pub walls: Option<String>,
}

impl Shared {
    /// The time, and the bytes of memory, that a search may take.
    pub fn search_limits(&self) -> (Duration, usize) {
        (self.budget.unwrap_or(Duration::from_secs(10)), self.memory.saturating_mul(1 << 20))
    }

    pub fn grid_options(&self) -> GridOptions {
        GridOptions { moves: self.moves, start: self.start, goal: self.goal, walls: self.walls.clone() }
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a world
    #[command(
        after_help = "Examples:\n  mazewright play cloak\n  mazewright play my.ron --log game.log\n  mazewright play --resume game.log"
    )]
    Play(Play),
    /// Show a logged game again
    #[command(
        after_help = "Examples:\n  mazewright replay game.log --step\n  mazewright replay typed.txt --world eight-rooms --json"
    )]
    Replay(Replay),
    /// Find a winning route
    #[command(
        after_help = "Examples:\n  mazewright solve cloak\n  mazewright solve map.txt --method clockwise --moves 4"
    )]
    Solve(Solve),
    /// Report mistakes, and prove a world winnable and free of dead ends
    #[command(
        after_help = "Examples:\n  mazewright check my.ron\n  mazewright check my.ron --walkthrough win.log --budget 60 --json\n  mazewright check my.ron --after stuck.log\n  mazewright check my.ron --after \"n. take lamp. eat apple\""
    )]
    Check(Check),
    /// Make a map
    #[command(
        after_help = "Examples:\n  mazewright generate --solvable -o map.txt\n  mazewright generate --algorithm wilson --size 41x21 --braid 0.2\n  mazewright generate --algorithm prim --size 9 --mirror 0.1 -o maze.ron"
    )]
    Generate(Generate),
    /// Draw a world
    #[command(
        after_help = "Examples:\n  mazewright map showcase -o showcase.svg\n  mazewright map classic --method fill -o heat.png"
    )]
    Map(Map),
    /// Make a web page that plays a world
    #[command(
        after_help = "Examples:\n  mazewright export attic -o attic.html\n  mazewright export salt --lang zh-TW -o index.html"
    )]
    Export(Export),
    /// Make a web page in which to write, play, check and export worlds
    #[command(after_help = "Examples:\n  mazewright studio\n  mazewright studio attic -o attic-studio.html")]
    Studio(Studio),
    /// Start a world: a folder with a small game and a test
    #[command(after_help = "Examples:\n  mazewright new attic\n  mazewright play attic --watch")]
    New(New),
    /// Run transcript tests
    #[command(
        after_help = "Examples:\n  mazewright test attic --coverage\n  mazewright test attic/win.transcript --update"
    )]
    Test(Test),
    /// Run the language server, for an editor
    #[command(after_help = "Examples:\n  mazewright lsp --budget 30")]
    Lsp {
        /// Some editors pass this. There is no other way to connect.
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// List the bundled worlds
    Worlds,
    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  mazewright completions bash > ~/.local/share/bash-completion/completions/mazewright"
    )]
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(after_help = "Examples:\n  mazewright man | man -l -")]
    Man,
}

#[derive(Args, Default)]
pub struct Play {
    /// [default: eight-rooms, or the world of --resume]
    pub world: Option<PathBuf>,
    /// Write each move to this file
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Go on from a move log, or from a save by its name
    #[arg(long, value_name = "LOG")]
    pub resume: Option<PathBuf>,
    /// Reload the world whenever one of its files is saved, and allow `trace` and `state`
    #[arg(long)]
    pub watch: bool,
    /// Record the game as a transcript test
    #[arg(long, value_name = "FILE", conflicts_with_all = ["resume", "watch"])]
    pub transcript: Option<PathBuf>,
    /// Resume as far as the log still works, even if that is not where it ended
    #[arg(long, requires = "resume")]
    pub partial: bool,
    /// Overwrite a file that holds something else
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Replay {
    /// A move log, or the name of a save
    pub log: PathBuf,
    /// [default: the world that the log names]
    #[arg(long)]
    pub world: Option<PathBuf>,
    /// Print only how the game ended, as JSON
    #[arg(long)]
    pub json: bool,
    /// Wait for Enter before each move
    #[arg(long, conflicts_with = "json")]
    pub step: bool,
}

#[derive(Args)]
pub struct Solve {
    /// `-` reads a map from standard input [default: eight-rooms]
    pub world: Option<PathBuf>,
    #[arg(long, default_value = "fast")]
    pub method: Method,
    /// Show the numbers that `fill` wrote
    #[arg(long, conflicts_with = "json")]
    pub numbers: bool,
    /// Show `clockwise` or `fill` at work
    #[arg(long, conflicts_with = "json")]
    pub animate: bool,
    /// A move log or transcript that wins, to guide the search; may be repeated
    #[arg(long, value_name = "FILE")]
    pub walkthrough: Vec<PathBuf>,
    /// Find a way to this named ending, in place of any win
    #[arg(long, value_name = "ID", conflicts_with_all = ["method", "numbers", "animate"])]
    pub ending: Option<String>,
    /// Write the route as a move log
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Print the answer as JSON
    #[arg(long)]
    pub json: bool,
    /// Overwrite a file that holds something else
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Check {
    pub world: PathBuf,
    /// A move log or transcript that wins, to guide the search; may be repeated
    #[arg(long, value_name = "FILE")]
    pub walkthrough: Vec<PathBuf>,
    /// Ask only whether the game can still be won after a move log, a transcript, or these commands
    #[arg(long, value_name = "LOG")]
    pub after: Option<PathBuf>,
    /// Judge dead ends with every clock held at its start
    #[arg(long)]
    pub untimed: bool,
    /// Print the verdicts and problems as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Generate {
    /// Cells across and down; one number makes a square
    #[arg(long, value_name = "WxH", default_value = "25x25", value_parser = size)]
    pub size: (u32, u32),
    /// The same seed always gives the same map [default: chosen and printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[arg(long, default_value = "noise")]
    pub algorithm: Algorithm,
    /// For a maze, the chance that a dead end is opened into a loop [default: 0.5 if given alone]
    #[arg(long, value_name = "P", num_args = 0..=1, default_missing_value = "0.5", value_parser = probability)]
    pub braid: Option<f64>,
    /// With -o NAME.ron, the chance that a room is a mirror room
    #[arg(long, value_name = "P", value_parser = probability)]
    pub mirror: Option<f64>,
    /// With -o NAME.ron, the chance that a room is a dizzy room, where that traps nobody
    #[arg(long, value_name = "P", value_parser = probability)]
    pub dizzy: Option<f64>,
    /// For noise, the chance that a cell is a wall [default: 0.5]
    #[arg(long, value_name = "P", value_parser = probability)]
    pub density: Option<f64>,
    /// Guarantee a route from corner to corner
    #[arg(long)]
    pub solvable: bool,
    /// A name ending in .ron writes a world of rooms [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Overwrite the file if it exists
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Map {
    /// `-` reads a map from standard input [default: eight-rooms]
    pub world: Option<PathBuf>,
    /// Mark a winning route
    #[arg(long)]
    pub route: bool,
    /// Mark this solver's route, with the cells that clockwise abandoned or the numbers of fill
    #[arg(long)]
    pub method: Option<Method>,
    /// .svg or .txt; also .png for a grid, and .dot for rooms [default: the terminal]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Overwrite the file if it exists
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Studio {
    /// The world that it opens on [default: a small game to build on]
    pub world: Option<PathBuf>,
    /// The page, or `-` for standard output [default: studio.html]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Overwrite the file if it exists
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Export {
    /// `-` reads a map from standard input [default: eight-rooms]
    pub world: Option<PathBuf>,
    /// The page, or `-` for standard output [default: the world's name, with .html]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Overwrite the file if it exists
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct New {
    /// The folder to make
    pub name: PathBuf,
}

#[derive(Args)]
pub struct Test {
    /// Transcripts, or folders to search for .transcript files
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// [default: the world that each transcript names, else the nearest world.ron]
    #[arg(long)]
    pub world: Option<PathBuf>,
    /// Accept what the game says now, and rewrite the transcripts
    #[arg(long)]
    pub update: bool,
    /// List the rooms, rules and texts that no transcript shows
    #[arg(long)]
    pub coverage: bool,
}

/// The library's advice, as it would be typed.
pub fn as_option(advice: Advice) -> String {
    match advice {
        Advice::Walls(walls) => format!("--walls {}", as_argument(&printable(walls))),
        Advice::Start => "--start X,Y".into(),
        Advice::Goal => "--goal X,Y".into(),
        Advice::Budget => "--budget".into(),
        Advice::Memory => "--memory".into(),
        Advice::Walkthrough => "--walkthrough FILE".into(),
        Advice::Untimed => "--untimed".into(),
        Advice::Watch => "play --watch".into(),
    }
}

/// Quoted if need be, so that it can be pasted into a shell.
pub fn as_argument(text: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || "_-./:".contains(c) || c == std::path::MAIN_SEPARATOR;
    if text.chars().all(is_safe) {
        text.to_owned()
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

fn lang(text: &str) -> Result<Lang, &'static str> {
    Lang::from_tag(text).ok_or("expected en or zh-TW")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 10 or 0.5")
}

fn probability(text: &str) -> Result<f64, &'static str> {
    let value = match text.strip_suffix('%') {
        Some(percent) => percent.parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    value
        .ok()
        .filter(|value| (0.0..=1.0).contains(value))
        .ok_or("expected a chance from 0 to 1, such as 0.3 or 30%")
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    side(width)
        .zip(side(height))
        .ok_or(format!("expected WxH, such as 25x25; the limit is 1 to {MAX_SIDE} cells a side"))
}
