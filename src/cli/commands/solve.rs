//! `solve`: finds a winning route and shows it.

use std::io;

use serde::Serialize;

use super::animate::animate;
use crate::base::lang::words::{nearest, quotable};
use crate::base::lang::{Lang, Msg, say};
use crate::cli::args::Solve;
use crate::cli::context::Context;
use crate::cli::failure::{ExitStatus, Failure};
use crate::cli::storage::paths;
use crate::cli::storage::saves::Saves;
use crate::cli::storage::worlds::Opened;
use crate::cli::terminal::json::{self, Shown, Streamed};
use crate::cli::terminal::problems;
use crate::engine::{Narrator, after_each};
use crate::grid::draw::GridPicture;
use crate::grid::solve::{Method, Visit, walk};
use crate::world::Cell;
use crate::{Route, Session, Solution, World, solve, solve_ending};

/// A grid with a longer side than this gets a summary in place of its steps and its picture.
const LARGEST_SHOWN: u32 = 100;

#[derive(Serialize)]
struct Answer<C, P> {
    solved: Option<bool>,
    moves: Option<usize>,
    shortest: bool,
    commands: C,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<P>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    over_limit: bool,
}

pub fn run(args: &Solve, context: &mut Context) -> Result<ExitStatus, Failure> {
    let (lang, opened) =
        (context.lang, Opened::from_argument(args.world.as_deref(), &args.walkthrough, context)?);
    let world = &*opened.world;
    world.failing_walkthroughs().for_each(|problem| problems::warn(&problem.to_string(), lang));
    let shows_work = args.numbers || args.animate;
    let method = if shows_work && args.method == Method::Fast { Method::Fill } else { args.method };
    let prints_log = args.log.as_deref().is_some_and(paths::is_standard_stream);
    if prints_log && (args.json || shows_work) {
        return Err(Failure::new(say!(lang, LogOwnsOutput)));
    }
    let saves = Saves::new(opened.clone(), lang);
    let log = args.log.as_deref().map(|path| saves.claim_log(path, args.force)).transpose()?;
    let is_large = world.grid().is_some_and(|grid| grid.width().max(grid.height()) > LARGEST_SHOWN);
    let mut picture = GridPicture::of(world).filter(|_| !is_large && !args.json && !context.options.plain);
    let is_drawn = shows_work || method == Method::Clockwise;
    let mut visits = Vec::new();
    let mut watch = |visit| {
        if is_drawn && let Some(picture) = &mut picture {
            picture.record(visit);
        }
        if args.animate {
            visits.push(visit);
        }
    };
    let solution = match &args.ending {
        Some(id) => {
            solve_ending(world, id, &mut context.budget()).ok_or_else(|| no_such_ending(world, id, lang))?
        }
        None => solve_by(world, method, context, &mut watch)?,
    };
    let verdict = match &args.ending {
        Some(id) => ending_verdict(id, &solution, lang),
        None => verdict(world, &solution, lang),
    };
    if args.animate {
        animate(world, &visits, context)?;
    }

    if let Some((log, route)) = log.zip(solution.route()) {
        let header = opened.header_for(&log);
        // A large grid's route is too long to play again just for this.
        let position =
            (!is_large).then(|| position_after(route, &opened, lang)).flatten().unwrap_or_default();
        context.screen.flush()?;
        saves.keep_replaced(&log, route.commands().map(|command| command.to_string()), args.force)?;
        log.write(lang, &|out| write!(out, "{header}{position}{route}"))?;
    }
    if prints_log {
        problems::note(&verdict, lang);
    } else if args.json {
        print_json(world, &solution, context)?;
    } else {
        if let Some(route) = solution.route().filter(|_| !is_large) {
            print_steps(world, route, context)?;
            if let Some(picture) = &mut picture {
                picture.add_route(route);
            }
        }
        print_picture(picture, is_large, context)?;
        context.screen.line(verdict)?;
    }
    Ok(exit_for(&solution))
}

pub fn exit_for(solution: &Solution) -> ExitStatus {
    match solution {
        Solution::Shortest(_) | Solution::Found(_) => ExitStatus::Yes,
        Solution::NoRoute => ExitStatus::No,
        Solution::Undecided => ExitStatus::Undecided,
    }
}

/// The log's line for where a route leads. One that is over the move limit has none.
fn position_after(route: &Route, opened: &Opened, lang: Lang) -> Option<String> {
    let mut session = Session::new(opened.world.clone(), lang);
    session.resume(route.to_string()).ok().map(|()| session.position().to_string())
}

/// `watch` hears what `clockwise` and `fill` do.
pub fn solve_by<'w>(
    world: &'w World,
    method: Method,
    context: &Context,
    watch: &mut dyn FnMut(Visit),
) -> Result<Solution<'w>, Failure> {
    match method {
        Method::Fast => Ok(solve(world, &mut context.budget())),
        _ if world.is_maze() => Ok(walk(world, method, &mut context.budget(), watch)),
        _ => Err(Failure::with_help(say!(context.lang, OnlyWalks), say!(context.lang, OnlyWalksHelp))),
    }
}

fn print_json(world: &World, solution: &Solution, context: &mut Context) -> io::Result<()> {
    let route = solution.route();
    let answer = Answer {
        solved: (!matches!(solution, Solution::Undecided)).then_some(route.is_some()),
        moves: route.map(Route::moves),
        shortest: matches!(solution, Solution::Shortest(_)),
        commands: Streamed(|| route.into_iter().flat_map(Route::commands).map(Shown)),
        path: world.grid().map(|_| {
            Streamed(|| route.into_iter().flat_map(Route::rooms).map(Cell::of).map(|cell| [cell.x, cell.y]))
        }),
        over_limit: route.and_then(Route::exceeded_limit).is_some(),
    };
    json::print(&answer, &mut context.screen)
}

fn print_steps(world: &World, route: &Route, context: &mut Context) -> io::Result<()> {
    let message = if world.grid().is_some() { Msg::GridStep } else { Msg::RoomStep };
    let lang = context.lang;
    let rooms = after_each(world, route.actions(), |scene| {
        Narrator::new(world, scene.state, lang).room_label(scene.here())
    });
    for ((command, room), number) in route.commands().zip(rooms).zip(1..) {
        context.screen.line(message.fill(lang, &[("n", &number), ("command", &command), ("room", &room)]))?;
    }
    Ok(())
}

fn print_picture(picture: Option<GridPicture>, is_large: bool, context: &mut Context) -> io::Result<()> {
    let capabilities = context.screen.capabilities;
    let columns = capabilities.window().map_or(usize::MAX, |(columns, _)| columns);
    match picture {
        Some(picture) if picture.size().0 * 2 <= columns => {
            let text = capabilities.draw(&picture, columns);
            context.screen.line(format_args!("\n{text}{}", picture.legend(context.lang)))
        }
        None if !is_large => Ok(()),
        _ => context.screen.line(say!(context.lang, TooLargeToShow)),
    }
}

fn no_such_ending(world: &World, id: &str, lang: Lang) -> Failure {
    let ids = || world.endings().iter().map(|ending| ending.id());
    let help = match nearest(id, ids()) {
        Some(near) => say!(lang, DidYouMean, name = near),
        None if world.endings().is_empty() => say!(lang, NoNamedEndings),
        None => say!(lang, ExpectedOneOf, names = Msg::Or.join(lang, ids().map(|id| format!("`{id}`")))),
    };
    Failure::with_help(say!(lang, NoSuchName, kind = Msg::KindEnding.text(lang), name = quotable(id)), help)
}

fn ending_verdict(id: &str, solution: &Solution, lang: Lang) -> String {
    match solution {
        Solution::Shortest(route) => say!(lang, EndingReachedShortest, name = id, n = route.moves()),
        Solution::Found(route) => say!(lang, EndingReached, name = id, n = route.moves()),
        Solution::NoRoute => say!(lang, EndingNotReached, name = id),
        Solution::Undecided => say!(lang, EndingUndecided, name = id),
    }
}

fn verdict(world: &World, solution: &Solution, lang: Lang) -> String {
    let verdict = match (solution, world.move_limit) {
        (Solution::Shortest(route), _) => say!(lang, SolvedShortest, n = route.moves()),
        (Solution::Found(route), _) => say!(lang, SolvedSomehow, n = route.moves()),
        (Solution::NoRoute, Some(limit)) => say!(lang, NoRouteWithinLimit, n = limit),
        (Solution::NoRoute, None) => say!(lang, NoRoute),
        (Solution::Undecided, _) => say!(lang, SolveUndecided),
    };
    match solution.route().and_then(Route::exceeded_limit) {
        Some(limit) => verdict + "\n" + &say!(lang, RouteOverLimit, n = limit),
        None => verdict,
    }
}
