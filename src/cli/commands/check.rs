//! `check`: reports mistakes, and proves a world winnable and free of dead ends.

use std::io;

use serde::Serialize;

use super::check_after;
use crate::base::lang::{Msg, say};
use crate::cli::args::Check;
use crate::cli::context::Context;
use crate::cli::failure::{ExitStatus, Failure};
use crate::cli::storage::worlds::Opened;
use crate::cli::terminal::json::{self, Shown};
use crate::cli::terminal::problems;
use crate::world::World;
use crate::{DeadEnds, EndingReport, Problem, Report, Severity, check};

/// More than this many problems would scroll the verdict's causes out of sight. JSON has them all.
const MOST_SHOWN: usize = 100;

#[derive(Serialize)]
struct Answer<'a> {
    winnable: Option<bool>,
    dead_ends: Shown<DeadEnds>,
    complete: bool,
    untimed: bool,
    endings: &'a [EndingReport],
    problems: &'a [Problem],
}

/// A world that does not load has no report.
fn print_json(report: Option<&Report>, problems: &[Problem], context: &mut Context) -> io::Result<()> {
    let answer = Answer {
        winnable: report.and_then(Report::winnable),
        dead_ends: Shown(report.map_or(DeadEnds::Undecided, Report::dead_ends)),
        complete: report.is_some_and(Report::is_complete),
        untimed: report.is_some_and(Report::is_untimed),
        endings: report.map_or(&[], Report::endings),
        problems,
    };
    json::print(&answer, &mut context.screen)
}

pub fn run(args: &Check, context: &mut Context) -> Result<ExitStatus, Failure> {
    if let Some(after) = &args.after {
        return check_after::run(args, after, context);
    }
    let opened = match Opened::from_argument(Some(&args.world), &args.walkthrough, context) {
        Err(Failure::Problems(exit, problems)) if args.json => {
            print_json(None, &problems, context)?;
            return Err(Failure::Problems(exit, problems));
        }
        opened => opened?,
    };
    let untimed = args.untimed.then(|| World { is_untimed: true, ..World::clone(&opened.world) });
    let report = check(untimed.as_ref().unwrap_or(&opened.world), context.lang, &mut context.budget());
    let errors = report.problems().iter().filter(|problem| problem.severity() == Severity::Error).count();
    if args.json {
        print_json(Some(&report), report.problems(), context)?;
    } else {
        print_text(&report, errors, context)?;
    }
    Ok(match (report.winnable(), report.dead_ends()) {
        _ if errors > 0 => ExitStatus::No,
        (None, _) | (_, DeadEnds::Undecided) => ExitStatus::Undecided,
        _ => ExitStatus::Yes,
    })
}

fn print_text(report: &Report, errors: usize, context: &mut Context) -> io::Result<()> {
    let (lang, all) = (context.lang, report.problems());
    for problem in all.iter().take(MOST_SHOWN) {
        context.screen.styled_line(&(problems::render(problem, lang, Some(problem.code())) + "\n"))?;
    }
    if all.len() > MOST_SHOWN {
        context.screen.line(say!(lang, MoreProblems, count = all.len() - MOST_SHOWN))?;
    }
    if report.dead_ends() == DeadEnds::Found && !report.is_complete() {
        context.screen.line(say!(lang, MayBeMoreDeadEnds))?;
    }
    for EndingReport { id, reachable, commands, .. } in report.endings() {
        context.screen.line(match reachable {
            Some(true) => say!(lang, EndingReached, name = id, n = commands.len()),
            Some(false) => say!(lang, EndingNotReached, name = id),
            None => say!(lang, EndingUndecided, name = id),
        })?;
    }
    let winnable = match report.winnable() {
        Some(true) => Msg::AnswerYes,
        Some(false) => Msg::AnswerNo,
        None => Msg::AnswerUndecided,
    };
    let dead_ends = match report.dead_ends() {
        DeadEnds::None => Msg::AnswerNone,
        DeadEnds::Found => Msg::AnswerFound,
        DeadEnds::Undecided => Msg::AnswerUndecided,
    };
    if report.is_untimed() {
        context.screen.line(say!(lang, JudgedUntimed))?;
    }
    let (winnable, dead_ends, warnings) = (winnable.text(lang), dead_ends.text(lang), all.len() - errors);
    let verdict =
        say!(lang, Verdict, winnable = winnable, dead_ends = dead_ends, errors = errors, warnings = warnings);
    context.screen.line(verdict)
}
