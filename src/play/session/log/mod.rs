//! The move log format: `#` header lines, then one command a line.

mod header;
mod position;
mod spelling;

pub use self::header::{Header, Owner, WorldRef, bad_header_value, is_version_line};
use self::header::{MAGIC, VERSION};
pub use self::position::Position;
pub use self::spelling::{MayHaveGone, is_cut_short};
use crate::base::lang::Lang;
use crate::base::problem::{Location, Problem};
use crate::load::decode;
use crate::world::World;

/// A decoded log. Its commands are read as they are played, since their meaning depends on the world.
#[derive(Clone, Debug, Default)]
pub struct MoveLog {
    name: String,
    header: Header,
    notes: Vec<String>,
    text: String,
    has_header: bool,
    pub(super) position: Option<RecordedPosition>,
}

#[derive(Clone, Debug)]
pub(super) struct RecordedPosition {
    pub position: Position,
    pub location: Location,
}

impl RecordedPosition {
    /// The position line is in a save's header, and after a journal's moves. A line that does not parse is a comment.
    fn find(name: &str, text: &str) -> Option<RecordedPosition> {
        let start = text.rfind(position::PREFIX)?;
        let line = text[start..].lines().next()?;
        let position = ron::from_str(&line[position::PREFIX.len()..]).ok()?;
        let number = text[..start].bytes().filter(|&byte| byte == b'\n').count() + 1;
        Some(RecordedPosition { position, location: Location::in_line(name, number, line, 0, line.len()) })
    }
}

/// A line of a log that is neither blank nor a comment.
#[derive(Clone, Copy)]
pub struct LogEntry<'a> {
    pub number: usize,
    pub command: &'a str,
    /// A written log's last line, if it has no line break, may have been cut short by a crash.
    pub may_be_torn: bool,
    /// The whole line, with any indentation and comment.
    pub line: &'a str,
}

impl MoveLog {
    /// The most bytes that a front end should read as a log or a transcript.
    pub const MAX_BYTES: u64 = 256 << 20;

    /// The name that it was given, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it says of its world.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// What reading it had to assume, such as its encoding.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether it says where its moves led. Logs that are written by hand, and those of version 0.1.0, do not.
    pub fn records_position(&self) -> bool {
        self.position.is_some()
    }

    /// Whether it stops in the middle of a line, and does not say how many moves it should have.
    pub fn may_be_cut_short(&self) -> bool {
        self.has_header && self.position.is_none() && !self.text.ends_with('\n')
    }

    /// Whether it has no moves, and no whole header to show that none were made.
    pub(crate) fn holds_no_game(&self) -> bool {
        self.entries().next().is_none() && (!self.has_header || self.may_be_cut_short())
    }

    pub(crate) fn may_have_gone(&self, world: &World) -> MayHaveGone {
        if !self.has_header || self.header.is_stamped_by(world) {
            MayHaveGone::Nothing
        } else if self.header.matches(world) {
            MayHaveGone::Nouns
        } else {
            MayHaveGone::NounsAndVerbs
        }
    }

    /// Reads a log, with or without a header.
    ///
    /// # Errors
    /// If it is not text, or its header is damaged or of a newer version.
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
        let mut log = MoveLog { name: name.into(), notes, ..MoveLog::default() };
        let comments = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        for (line, number) in comments.take_while(|(line, _)| line.trim_start().starts_with('#')) {
            log.read_header_line(line.trim(), lang)
                .map_err(|problem| problem.at(Location::in_line(name, number, line, 0, line.len())))?;
        }
        let position = log.has_header.then(|| RecordedPosition::find(name, &text)).flatten();
        Ok(MoveLog { text, position, ..log })
    }

    /// The commands must be canonical.
    pub(crate) fn of_commands(commands: &[String]) -> MoveLog {
        let text = commands.join("\n") + "\n";
        MoveLog { name: "log".into(), text, has_header: true, ..MoveLog::default() }
    }

    fn read_header_line(&mut self, line: &str, lang: Lang) -> Result<(), Problem> {
        if is_version_line(line, MAGIC, VERSION, lang)? {
            self.has_header = true;
        } else if let Some((key, value)) = line[1..].split_once(':').filter(|_| self.has_header) {
            self.header.set(key.trim(), value.trim()).ok_or_else(|| bad_header_value(key.trim(), lang))?;
        }
        Ok(())
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = LogEntry<'_>> {
        self.text.split_inclusive('\n').zip(1..).filter_map(|(ended, number)| {
            let line = ended.trim_end_matches('\n');
            let comment = line.find('#').filter(|&at| at == 0 || line[..at].ends_with([' ', '\t']));
            let command = line[..comment.unwrap_or(line.len())].trim();
            let may_be_torn = self.has_header && line.len() == ended.len();
            (!command.is_empty()).then_some(LogEntry { number, command, may_be_torn, line })
        })
    }

    pub(crate) fn locate(&self, entry: LogEntry) -> Location {
        let indent = entry.line.len() - entry.line.trim_start().len();
        Location::in_line(&self.name, entry.number, entry.line, indent, entry.command.len())
    }
}
