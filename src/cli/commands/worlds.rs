//! `worlds`: lists the bundled worlds.

use crate::GridOptions;
use crate::cli::context::Context;
use crate::cli::failure::{ExitStatus, Failure};
use crate::cli::storage::bundled;
use crate::cli::storage::worlds::WorldSource;

pub fn run(context: &mut Context) -> Result<ExitStatus, Failure> {
    for name in bundled::NAMES {
        let world = WorldSource::Bundled(name).load(&GridOptions::default(), context.lang, &mut |_| {})?;
        context.screen.line(format_args!("{name:14}{}", world.title(context.lang)))?;
    }
    Ok(ExitStatus::Yes)
}
