//! `completions` and `man`, both made from the definition of the command line.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::args::Cli;
use crate::context::Context;
use crate::failure::{Exit, Failure};

pub fn completions(shell: Shell, context: &mut Context) -> Result<Exit, Failure> {
    // The generator panics if its writer fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "mazewright", &mut script);
    context.screen.out().write_all(&script)?;
    Ok(Exit::Yes)
}

/// One page, with a section for each command.
pub fn man_page(context: &mut Context) -> Result<Exit, Failure> {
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
    Ok(Exit::Yes)
}
