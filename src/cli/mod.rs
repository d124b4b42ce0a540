//! The `mazewright` command. All input and output happens here.

mod args;
mod commands;
mod context;
mod failure;
mod game;
mod host;
mod repl;
mod storage;
mod terminal;

use std::collections::BTreeMap;
use std::process::ExitCode;

use clap::Parser;

use crate::cli::args::{Cli, Command};
use crate::cli::context::Context;
use crate::cli::failure::{ExitStatus, Failure};
use crate::cli::terminal::json;
use crate::cli::terminal::screen::{self, WhenUnread};

fn dispatch(command: Command, context: &mut Context) -> Result<ExitStatus, Failure> {
    match command {
        Command::Play(args) => commands::play::run(&args, context),
        Command::Replay(args) => commands::replay::run(&args, context),
        Command::Solve(args) => commands::solve::run(&args, context),
        Command::Check(args) => commands::check::run(&args, context),
        Command::Generate(args) => commands::generate::run(&args, context),
        Command::Map(args) => commands::map::run(&args, context),
        Command::Export(args) => commands::export::run(&args, context),
        Command::Studio(args) => commands::studio::run(&args, context),
        Command::New(args) => commands::new::run(&args, context),
        Command::Test(args) => commands::test::run(&args, context),
        Command::Completions { shell } => commands::manual::completions(shell, context),
        Command::Lsp { .. } => Ok(commands::lsp::run(context)),
        Command::Man => commands::manual::man_page(context),
        Command::Worlds => commands::worlds::run(context),
    }
}

/// Runs the `mazewright` command, with the arguments of this process.
pub fn run() -> ExitCode {
    // Before parsing, which can itself end in an error. Left to itself, anstream colours a dumb terminal if `CI` is set.
    if screen::is_dumb() || std::env::args_os().any(|argument| argument == "--plain") {
        anstream::ColorChoice::Never.write_global();
    }
    let cli = Cli::parse();
    let command = cli.command.unwrap_or(Command::Play(args::Play::default()));
    let when_unread = match command {
        Command::Check(_)
        | Command::Map(_)
        | Command::Solve(_)
        | Command::Test(_)
        | Command::Replay(args::Replay { json: true, .. }) => WhenUnread::Finish,
        _ => WhenUnread::Stop,
    };
    let mut context = Context::new(cli.shared, when_unread);
    // `check` has verdicts to put beside its problems, and so prints them itself.
    let owes_json = matches!(&command, Command::Solve(args) if args.json)
        || matches!(&command, Command::Replay(args) if args.json);
    let result = dispatch(command, &mut context);
    let printed = match &result {
        Err(Failure::Problems(ExitStatus::BadInput, problems)) if owes_json => {
            json::print(&BTreeMap::from([("problems", problems)]), &mut context.screen)
        }
        _ => Ok(()),
    };
    let flushed = printed.and_then(|()| context.screen.flush());
    let exit = result.and_then(|exit| flushed.map(|()| exit).map_err(Failure::Output));
    ExitCode::from(exit.unwrap_or_else(|failure| failure.report(context.lang)) as u8)
}
