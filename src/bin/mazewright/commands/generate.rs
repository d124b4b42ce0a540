//! `generate`: makes a map.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use mazewright::unstable::{Plan, generate, say};

use crate::args::Generate;
use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::files::{self, Existing};
use crate::problems;
use crate::progress::Progress;

pub fn run(args: &Generate, context: &mut Context) -> Result<Exit, Failure> {
    let (lang, (width, height)) = (context.lang, args.size);
    let (output, existing) = (
        args.output.as_deref().filter(|path| !files::is_standard_stream(path)),
        Existing::replaced_if(args.force),
    );
    output.map_or(Ok(()), |path| existing.check(path, lang))?;
    let seed = args.seed.unwrap_or_else(|| {
        // Short enough to type again.
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        problems::note(&say!(lang, ChosenSeed, seed = seed), lang);
        seed
    });
    let plan = Plan {
        width,
        height,
        seed,
        density: args.density.unwrap_or(0.5),
        solvable: args.solvable,
        moves: context.options.moves.unwrap_or_default(),
    };
    let mut progress = Progress::new(context);
    let grid = generate(&plan, &mut move |cells| {
        progress
            .show(|_| say!(lang, Generating, percent = cells * 100 / (u64::from(width) * u64::from(height))));
    });
    match output {
        Some(path) => drop(
            files::write_atomically(path, existing, |out| write!(out, "{grid}"))
                .map_err(|error| files::cannot_write(path, &error, lang))?,
        ),
        None => write!(context.screen.out(), "{grid}")?,
    }
    Ok(Exit::Yes)
}
