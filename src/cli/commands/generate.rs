//! `generate`: makes a map, or a world of rooms from one.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use crate::Moves;
use crate::base::lang::say;
use crate::cli::args::Generate;
use crate::cli::context::Context;
use crate::cli::failure::{ExitStatus, Failure};
use crate::cli::storage::output::Output;
use crate::cli::storage::paths;
use crate::cli::terminal::problems;
use crate::cli::terminal::progress::Progress;
use crate::grid::generate::{Algorithm, BehaviourChances, MAX_ROOM_CELLS, Recipe, as_rooms, generate};

pub fn run(args: &Generate, context: &mut Context) -> Result<ExitStatus, Failure> {
    let (lang, (width, height)) = (context.lang, args.size);
    let cells = u64::from(width) * u64::from(height);
    let is_ron = args.output.as_deref().is_some_and(|path| paths::extension(path) == "ron");
    reject_unused_options(args, is_ron, cells, context)?;
    let output = Output::for_result(args.output.as_deref(), args.force, lang)?;
    let seed = args.seed.unwrap_or_else(|| {
        // Short enough to type again.
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        problems::note(&say!(lang, ChosenSeed, seed = seed), lang);
        seed
    });
    let usual_moves = if args.algorithm == Algorithm::Noise { Moves::Eight } else { Moves::Four };
    let recipe = Recipe {
        algorithm: args.algorithm,
        width,
        height,
        seed,
        density: args.density.unwrap_or(0.5),
        braid: args.braid.unwrap_or(0.0),
        solvable: args.solvable || is_ron,
        moves: context.options.moves.unwrap_or(usual_moves),
    };
    let mut progress = Progress::new(context.screen.capabilities);
    let grid = generate(&recipe, &mut move |done| {
        progress.show(|_| say!(lang, Generating, percent = (done * 100 / cells).min(100)));
    });
    let chances = BehaviourChances { mirror: args.mirror.unwrap_or(0.0), dizzy: args.dizzy.unwrap_or(0.0) };
    let write = |out: &mut dyn Write| {
        if is_ron { out.write_all(as_rooms(&grid, chances, seed).as_bytes()) } else { write!(out, "{grid}") }
    };
    output.write(lang, &write)?;
    Ok(ExitStatus::Yes)
}

/// An option that would silently do nothing is more likely a misunderstanding.
fn reject_unused_options(
    args: &Generate,
    is_ron: bool,
    cells: u64,
    context: &Context,
) -> Result<(), Failure> {
    let (lang, shared) = (context.lang, &context.options);
    let is_noise = args.algorithm == Algorithm::Noise;
    let conflicts = [
        (shared.start.or(shared.goal).is_some() || shared.walls.is_some(), say!(lang, GridOptionsOnGenerate)),
        (args.density.is_some() && !is_noise, say!(lang, DensityNeedsNoise)),
        (args.braid.is_some() && is_noise, say!(lang, BraidNeedsMaze)),
        (args.mirror.or(args.dizzy).is_some() && !is_ron, say!(lang, SpecialsNeedRon)),
        (is_ron && cells > MAX_ROOM_CELLS, say!(lang, TooManyCellsForRooms, limit = MAX_ROOM_CELLS)),
    ];
    match conflicts.into_iter().find(|&(applies, _)| applies) {
        Some((_, message)) => Err(Failure::new(message)),
        None => Ok(()),
    }
}
