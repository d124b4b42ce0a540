//! `completions` and `man`, both made from the definition of the command line.

use std::io::Write;

use clap::builder::ValueParser;
use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::args::Cli;
use crate::cli::context::Context;
use crate::cli::failure::{ExitStatus, Failure};

pub fn completions(shell: Shell, context: &mut Context) -> Result<ExitStatus, Failure> {
    // The generator panics if its writer fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut with_hints(Cli::command()), "mazewright", &mut script);
    context.screen.out().write_all(&script)?;
    Ok(ExitStatus::Yes)
}

/// A shell offers file names for any value that it has not been told about.
fn with_hints(command: Command) -> Command {
    let takes_path = |arg: &Arg| arg.get_value_parser().type_id() == ValueParser::path_buf().type_id();
    command.mut_subcommands(with_hints).mut_args(|arg| match arg.get_id().as_str() {
        "lang" => arg.value_parser(["en", "zh-TW"]),
        "moves" => arg.value_parser(["4", "8", "8-strict"]),
        _ if arg.get_action().takes_values() && !takes_path(&arg) => arg.value_hint(ValueHint::Other),
        _ => arg,
    })
}

/// One page, with a section for each command.
pub fn man_page(context: &mut Context) -> Result<ExitStatus, Failure> {
    let (cli, out) = (Cli::command(), context.screen.out());
    let page = Man::new(cli.clone());
    for section in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_description_section,
        Man::render_options_section,
    ] {
        section(&page, out)?;
    }
    for command in cli.get_subcommands() {
        let mut text = Vec::new();
        let part = Man::new(
            command.clone().bin_name(format!("mazewright {}", command.get_name())).disable_help_flag(true),
        );
        part.render_synopsis_section(&mut text)?;
        part.render_description_section(&mut text)?;
        part.render_options_section(&mut text)?;
        writeln!(out, ".SH {}", command.get_name().to_uppercase())?;
        String::from_utf8_lossy(&text)
            .lines()
            .try_for_each(|line| writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line }))?;
        writeln!(out, ".PP\n.nf\n{}\n.fi", command.get_after_help().unwrap_or_default())?;
    }
    writeln!(out, ".SH NOTES\n.nf\n{}\n.fi", cli.get_after_help().unwrap_or_default())?;
    Ok(ExitStatus::Yes)
}
