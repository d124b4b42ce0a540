//! A world as an exported page holds it. `export` packs one, and the page's engine opens it.

use std::collections::BTreeMap;
use std::error::Error;

use serde::{Deserialize, Serialize};

use crate::{GridOptions, Header, Lang, Loader, MoveLog, World};

/// The files of a world, with no comments, no pictures and no path of the author's machine.
#[derive(Deserialize, Serialize)]
pub struct Bundle {
    pub(crate) main: String,
    pub(crate) files: BTreeMap<String, String>,
    pub(crate) grid: Option<GridRules>,
    /// That of the files as the author has them, so that saves pass between the page and the terminal.
    pub(crate) fingerprint: u64,
    /// How each save starts.
    pub(crate) header: String,
}

/// What a map of `0` and `1` does not say, written as on the command line.
#[derive(Deserialize, Serialize)]
pub struct GridRules {
    pub moves: String,
    pub start: String,
    pub goal: String,
}

impl Bundle {
    /// The world, and the header for its saves.
    pub fn open(&self, lang: Lang) -> Result<(World, Header), Box<dyn Error>> {
        let header = MoveLog::parse("header", self.header.clone().into(), lang)?.header().clone();
        let options = match &self.grid {
            Some(GridRules { moves, start, goal }) => GridOptions {
                moves: Some(moves.parse()?),
                start: Some(start.parse()?),
                goal: Some(goal.parse()?),
                walls: Some("1".into()),
            },
            None => GridOptions::default(),
        };
        let read =
            |name: &str| self.files.get(name).map(|text| text.clone().into_bytes()).ok_or("not in the page");
        let loader = Loader::new(lang).with_grid_options(options).without_assets();
        let world = loader.load_with(&self.main, read(&self.main)?, read)?;
        Ok((World { original_fingerprint: Some(self.fingerprint), ..world }, header))
    }
}
