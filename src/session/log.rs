//! The move log format: `#` header lines, then one command a line.

use std::fmt;

use crate::lang::Lang;
use crate::lang::words::{printable, quotable};
use crate::load::{GridOptions, decode};
use crate::problem::{Code, Location, Problem};
use crate::say;
use crate::world::World;

#[doc(hidden)]
pub const MAX_LOG_BYTES: u64 = 256 << 20;
const MAGIC: &str = "# mazewright log ";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum WorldRef {
    Bundled(String),
    /// The path from the log's folder is tried first, so that the two can be moved together.
    File {
        relative: String,
        absolute: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Header {
    pub world: Option<WorldRef>,
    fingerprint: Option<u64>,
    pub grid: GridOptions,
}

impl Header {
    pub fn new(reference: WorldRef, world: &World, grid: GridOptions) -> Header {
        Header { world: Some(reference), fingerprint: Some(world.fingerprint()), grid }
    }

    /// Whether the log was made in this very world, as far as it says.
    pub fn matches(&self, world: &World) -> bool {
        self.fingerprint.is_none_or(|fingerprint| fingerprint == world.fingerprint())
    }

    /// Whether a file that starts with these bytes was written as a move log.
    pub fn starts(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC.as_bytes())
    }

    /// Unknown keys are comments. `None` means that a known key has a bad value.
    pub(super) fn set(&mut self, key: &str, written: &str) -> Option<()> {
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
}

impl Header {
    /// For a file that is meant to outlive edits to its world, and so has no fingerprint.
    pub fn unstamped(reference: WorldRef, grid: GridOptions) -> Header {
        Header { world: Some(reference), fingerprint: None, grid }
    }

    /// A `# key: value` line for each thing that it says.
    pub(super) fn fields(&self) -> String {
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
pub(super) fn is_version_line(line: &str, magic: &str, known: u32, lang: Lang) -> Result<bool, Problem> {
    match line.strip_prefix(magic).and_then(|version| version.parse::<u32>().ok()) {
        Some(found) if found > known => {
            Err(Problem::new(Code::Version, say!(lang, NewerVersion, found = found, known = known))
                .with_help(say!(lang, Upgrade)))
        }
        found => Ok(found.is_some()),
    }
}

/// A decoded log. Its commands are read as they are played, since their meaning depends on the world.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct MoveLog {
    pub name: String,
    pub header: Header,
    pub notes: Vec<String>,
    text: String,
    has_header: bool,
}

/// A line of a log that is neither blank nor a comment.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub number: usize,
    pub command: &'a str,
    /// A written log's last line, if it has no line break, may have been cut short by a crash.
    pub may_be_torn: bool,
    line: &'a str,
}

impl MoveLog {
    pub fn parse(name: &str, mut bytes: Vec<u8>, lang: Lang) -> Result<MoveLog, Problem> {
        if Header::starts(&bytes) {
            // A crash can leave zeros, or half a character, at the end.
            let whole = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
            let cut = std::str::from_utf8(&bytes[..whole]).err().filter(|error| error.error_len().is_none());
            bytes.truncate(cut.map_or(whole, |error| error.valid_up_to()));
        }
        let mut notes = Vec::new();
        let text = match decode(name, &bytes, lang, &mut notes)? {
            same if same.as_bytes() == bytes => String::from_utf8(bytes).unwrap_or_default(),
            decoded => decoded.into_owned(),
        };
        let mut log = MoveLog {
            name: name.to_owned(),
            header: Header::default(),
            notes,
            text: String::new(),
            has_header: false,
        };
        let comments = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        for (line, number) in comments.take_while(|(line, _)| line.trim_start().starts_with('#')) {
            log.read_header_line(line.trim(), lang)
                .map_err(|problem| problem.at(Location::in_line(name, number, line, 0, line.len())))?;
        }
        Ok(MoveLog { text, ..log })
    }

    pub(super) fn of_commands(commands: &[String]) -> MoveLog {
        MoveLog {
            name: "log".into(),
            header: Header::default(),
            notes: Vec::new(),
            text: commands.join("\n"),
            has_header: false,
        }
    }

    fn read_header_line(&mut self, line: &str, lang: Lang) -> Result<(), Problem> {
        if is_version_line(line, MAGIC, VERSION, lang)? {
            self.has_header = true;
        } else if let Some((key, value)) = line[1..].split_once(':').filter(|_| self.has_header) {
            let bad_value =
                || Problem::new(Code::BadLog, say!(lang, BadHeaderValue, key = quotable(key.trim())));
            self.header.set(key.trim(), value.trim()).ok_or_else(bad_value)?;
        }
        Ok(())
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.text.split_inclusive('\n').zip(1..).filter_map(|(ended, number)| {
            let line = ended.trim_end_matches('\n');
            let command = line[..line
                .bytes()
                .position(|byte| byte == b'#')
                .filter(|&at| at == 0 || line[..at].ends_with([' ', '\t']))
                .unwrap_or(line.len())]
                .trim();
            let may_be_torn = self.has_header && line.len() == ended.len();
            (!command.is_empty()).then_some(Entry { number, command, may_be_torn, line })
        })
    }

    pub fn locate(&self, entry: Entry) -> Location {
        Location::in_line(
            &self.name,
            entry.number,
            entry.line,
            entry.line.len() - entry.line.trim_start().len(),
            entry.command.len(),
        )
    }
}
