//! `map`: draws a world.

use std::path::Path;

use super::solve::{exit_for, solve_by};
use crate::base::lang::{Lang, Msg, say};
use crate::cli::args::Map;
use crate::cli::context::Context;
use crate::cli::failure::{ExitStatus, Failure};
use crate::cli::storage::output::Output;
use crate::cli::storage::paths;
use crate::cli::storage::worlds::Opened;
use crate::cli::terminal::problems;
use crate::grid::draw::{GridPicture, MAX_SVG_CELLS};
use crate::grid::solve::Method;
use crate::play::chart::{Chart, MAX_CHART_ROOMS};
use crate::{Budget, Route, Solution, World, check};

/// The work that goes into a map's marks unless `--budget` is given, in positions. Counting work and not time gives
/// the same map on every run.
const BRIEF_CHECK: u64 = 200_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Screen,
    Text,
    Svg,
    Png,
    Dot,
}

impl Format {
    fn of(output: Option<&Path>, is_grid: bool, lang: Lang) -> Result<Format, Failure> {
        Ok(match output.map(paths::extension).as_deref() {
            None => Format::Screen,
            Some("txt") => Format::Text,
            Some("svg") => Format::Svg,
            Some("png") if is_grid => Format::Png,
            Some("dot" | "gv") if !is_grid => Format::Dot,
            Some(_) if is_grid => return Err(Failure::new(say!(lang, GridFormats))),
            Some(_) => return Err(Failure::new(say!(lang, RoomFormats))),
        })
    }
}

pub fn run(args: &Map, context: &mut Context) -> Result<ExitStatus, Failure> {
    let (lang, opened) = (context.lang, Opened::from_argument(args.world.as_deref(), &[], context)?);
    let output = Output::for_result(args.output.as_deref(), args.force, lang)?;
    let mut picture = GridPicture::of(&opened.world);
    let file = args.output.as_deref().filter(|path| !paths::is_standard_stream(path));
    let format = Format::of(file, picture.is_some(), lang)?;
    let mut watch = |visit| {
        if let Some(picture) = &mut picture {
            picture.record(visit);
        }
    };
    let method = args.method.or(args.route.then_some(Method::Fast));
    let solution = method.map(|method| solve_by(&opened.world, method, context, &mut watch)).transpose()?;
    let exit = solution.as_ref().map_or(ExitStatus::Yes, exit_for);
    if exit != ExitStatus::Yes {
        problems::note(
            if exit == ExitStatus::No { Msg::NoRoute } else { Msg::SolveUndecided }.text(lang),
            lang,
        );
    }
    let route = solution.as_ref().and_then(Solution::route);
    let bytes = match picture {
        Some(mut picture) => {
            if let Some(route) = route {
                picture.add_route(route);
            }
            draw_grid(&picture, format, context)?
        }
        None => draw_rooms(&opened.world, route, format, context)?.into_bytes(),
    };
    output.write(lang, &|out| out.write_all(&bytes))?;
    Ok(exit)
}

fn draw_grid(picture: &GridPicture, format: Format, context: &Context) -> Result<Vec<u8>, Failure> {
    let (lang, capabilities, (width, height)) = (context.lang, context.screen.capabilities, picture.size());
    let columns =
        capabilities.window().filter(|_| format == Format::Screen).map_or(usize::MAX, |(columns, _)| columns);
    Ok(match format {
        Format::Png => picture.png().map_err(|error| Failure::new(error.to_string()))?,
        Format::Svg if width * height > MAX_SVG_CELLS => {
            return Err(Failure::new(say!(lang, TooLargeForSvg, limit = MAX_SVG_CELLS)));
        }
        Format::Svg => picture.svg().into(),
        _ if width * 2 > columns => {
            return Err(Failure::new(say!(lang, TooWideForWindow, columns = width * 2)));
        }
        Format::Screen if context.options.plain => picture.in_words(lang).into(),
        Format::Screen => (capabilities.draw(picture, columns) + &picture.legend(lang) + "\n").into(),
        _ => picture.text(columns, &|_, _, text| text.to_owned()).into(),
    })
}

fn draw_rooms(
    world: &World,
    route: Option<&Route>,
    format: Format,
    context: &Context,
) -> Result<String, Failure> {
    let lang = context.lang;
    let mut chart = Chart::of_world(world, lang)
        .ok_or_else(|| Failure::new(say!(lang, TooManyRoomsToDraw, limit = MAX_CHART_ROOMS)))?;
    if let Some(route) = route {
        chart.add_route(route);
    }
    let is_brief = context.options.budget.is_none();
    let report = if is_brief {
        let (_, memory) = context.options.search_limits();
        check(world, lang, &mut Budget::new(|positions| positions < BRIEF_CHECK).with_memory(memory))
    } else {
        check(world, lang, &mut context.budget())
    };
    if !report.is_complete() {
        problems::note(
            if is_brief { Msg::MapCheckedBriefly } else { Msg::MapCheckedInPart }.text(lang),
            lang,
        );
    }
    chart.add_findings(&report);
    Ok(match format {
        Format::Svg => chart.svg(),
        Format::Dot => chart.dot(),
        _ if context.options.plain => chart.in_words(),
        Format::Screen if let Some((columns, _)) = context.screen.capabilities.window() => {
            wrapped(&chart.text(columns), columns)
        }
        _ => chart.text(usize::MAX),
    })
}

/// A drawing always fits its window, but the words that go with it, or stand in for it, may not.
fn wrapped(text: &str, columns: usize) -> String {
    let options = textwrap::Options::new(columns).subsequent_indent("  ");
    text.lines().map(|line| textwrap::fill(line, &options) + "\n").collect()
}
