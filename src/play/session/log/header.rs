//! The `# key: value` lines with which logs and transcripts begin.

use std::fmt;

use crate::base::lang::words::{printable, quotable};
use crate::base::lang::{Lang, say};
use crate::base::problem::{Code, Problem};
use crate::load::GridOptions;
use crate::world::World;

pub const MAGIC: &str = "# mazewright log ";
pub const VERSION: u32 = 1;

/// How a log names its world.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WorldRef {
    /// One that the front end knows by name.
    Bundled(String),
    /// One in a file.
    File {
        /// The path from the log's folder. It is tried first, so that the two can be moved together.
        relative: String,
        /// The whole path.
        absolute: String,
    },
}

impl WorldRef {
    /// The world's name, without its folder or extension. A `world.ron` is named by its folder.
    pub(crate) fn name(&self) -> &str {
        let path = match self {
            WorldRef::Bundled(name) => return name,
            WorldRef::File { absolute, .. } => absolute,
        };
        let mut parts = path.rsplit(['/', '\\']);
        match parts.next().unwrap_or_default() {
            "world.ron" => parts.next().unwrap_or("world"),
            file => file.rsplit_once('.').map_or(file, |(stem, _)| stem),
        }
    }
}

/// Whose game a log holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Owner {
    /// This world, or none in particular.
    This,
    /// Another world.
    Other,
    /// Another world, unless this one has been both renamed and edited since.
    Unknown,
}

/// What a log says of its world. It displays as the first lines of a log.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// The world, if it names one.
    pub world: Option<WorldRef>,
    fingerprint: Option<u64>,
    /// The options with which its map was read.
    pub grid: GridOptions,
}

impl Header {
    /// The header for a game in this world.
    pub fn new(reference: WorldRef, world: &World, grid: GridOptions) -> Header {
        Header { world: Some(reference), fingerprint: Some(world.fingerprint()), grid }
    }

    /// Whether the log was made in this very world, as far as it says.
    pub fn matches(&self, world: &World) -> bool {
        self.fingerprint.is_none_or(|fingerprint| fingerprint == world.fingerprint())
    }

    /// Whether its fingerprint shows that the log was made in this very world.
    pub fn is_stamped_by(&self, world: &World) -> bool {
        self.fingerprint.is_some() && self.matches(world)
    }

    /// Whose game a log holds, going by names alone, for a front end that writes this header.
    pub fn owner_of(&self, log: &Header) -> Owner {
        let (Some(own), Some(named)) = (&self.world, &log.world) else { return Owner::This };
        // An exported page spells its world's name with dashes for spaces and punctuation.
        let letters = |world: &WorldRef| world.name().replace(|c: char| !c.is_alphanumeric(), "");
        match (own, named) {
            _ if self.fingerprint.is_some() && self.fingerprint == log.fingerprint => Owner::This,
            _ if letters(own) == letters(named) => Owner::This,
            (WorldRef::File { .. }, WorldRef::File { .. }) => Owner::Unknown,
            _ => Owner::Other,
        }
    }

    /// Whether a file that starts with these bytes was written as a move log.
    pub fn starts(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC.as_bytes())
    }

    /// Unknown keys are comments. `None` means that a known key has a bad value.
    pub(crate) fn set(&mut self, key: &str, written: &str) -> Option<()> {
        let value = if written.starts_with('"') { ron::from_str(written).ok()? } else { written.to_owned() };
        match (key, &mut self.world) {
            ("world", _) => self.world = Some(WorldRef::Bundled(value)),
            ("world-file", _) => {
                self.world = Some(WorldRef::File { absolute: value.clone(), relative: value });
            }
            ("world-path", Some(WorldRef::File { absolute, .. })) => *absolute = value,
            ("fingerprint", _) => self.fingerprint = Some(u64::from_str_radix(&value, 16).ok()?),
            ("grid-moves", _) => self.grid.moves = Some(value.parse().ok()?),
            ("grid-start", _) => self.grid.start = Some(value.parse().ok()?),
            ("grid-goal", _) => self.grid.goal = Some(value.parse().ok()?),
            ("grid-walls", _) => self.grid.walls = Some(value),
            _ => {}
        }
        Some(())
    }

    /// For a file that is meant to outlive edits to its world, and so has no fingerprint.
    pub(crate) fn unstamped(&self) -> Header {
        Header { fingerprint: None, ..self.clone() }
    }

    /// A `# key: value` line for each thing that it says.
    pub(crate) fn fields(&self) -> String {
        let (bundled, relative, absolute) = match self.world.clone() {
            Some(WorldRef::Bundled(name)) => (Some(name), None, None),
            Some(WorldRef::File { relative, absolute }) => {
                (None, Some(relative), self.fingerprint.and(Some(absolute)))
            }
            None => (None, None, None),
        };
        let fields = [
            ("world", bundled),
            ("world-file", relative),
            ("world-path", absolute),
            ("fingerprint", self.fingerprint.map(|fingerprint| format!("{fingerprint:016x}"))),
            ("grid-moves", self.grid.moves.map(|moves| moves.to_string())),
            ("grid-start", self.grid.start.map(|cell| cell.to_string())),
            ("grid-goal", self.grid.goal.map(|cell| cell.to_string())),
            ("grid-walls", self.grid.walls.clone()),
        ];
        let line = |key, value: String| {
            let is_plain =
                value == value.trim() && !value.contains(['\n', '"']) && printable(&value) == value;
            format!("# {key}: {}\n", if is_plain { value } else { format!("{value:?}") })
        };
        fields.into_iter().filter_map(|(key, value)| Some(line(key, value?))).collect()
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{MAGIC}{VERSION}\n{}", self.fields())
    }
}

/// Whether the line gives the file's format version, which must be no newer than `known`.
pub fn is_version_line(line: &str, magic: &str, known: u32, lang: Lang) -> Result<bool, Problem> {
    match line.strip_prefix(magic).and_then(|version| version.parse::<u32>().ok()) {
        Some(found) if found > known => {
            Err(Problem::new(Code::Version, say!(lang, NewerVersion, found = found, known = known))
                .with_help(say!(lang, Upgrade)))
        }
        found => Ok(found.is_some()),
    }
}

pub fn bad_header_value(key: &str, lang: Lang) -> Problem {
    Problem::new(Code::BadLog, say!(lang, BadHeaderValue, key = quotable(key)))
}
