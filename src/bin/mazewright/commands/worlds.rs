//! `worlds`: lists the bundled worlds.

use mazewright::GridOptions;

use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::storage::bundled;
use crate::storage::worlds::Origin;

pub fn run(context: &mut Context) -> Result<Exit, Failure> {
    for name in bundled::NAMES {
        let world = Origin::Bundled(name).load(&GridOptions::default(), context.lang, &mut |_| {})?;
        context.screen.line(format_args!("{name:14}{}", world.title(context.lang)))?;
    }
    Ok(Exit::Yes)
}
