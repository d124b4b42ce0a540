//! Writes a game down as a transcript.

use std::sync::Arc;

use super::transcript::{Line, MAGIC, Step, VERSION, output_lines};
use crate::base::lang::words::printable;
use crate::play::prose::Reply;
use crate::play::session::{Header, Outcome, Session};

/// Makes the text of a transcript test, a piece at a time, as a game is played from its start.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Recording;

impl Recording {
    /// Whether a file that starts with these bytes was written as a transcript.
    pub fn starts(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC.as_bytes())
    }

    /// The transcript's header, and the opening of the game.
    pub fn opening(header: &Header, session: &Session) -> String {
        let opening = Session::new(Arc::clone(&session.world), session.lang).opening();
        let step = Step { lines: output_lines(&opening), ..Step::default() };
        format!("{MAGIC}{VERSION}\n{}# lang: {}\n\n{step}", header.unstamped().fields(), session.lang)
    }

    /// The text to add for a line that has just been entered. A reply that would not be the same in a test, because
    /// of the window or the saves, is left out.
    pub fn step(line: &str, reply: &Reply, session: &Session) -> String {
        let ending = Some(session.outcome()).filter(|&outcome| outcome != Outcome::Playing);
        let is_portable =
            reply.is_portable() && !(session.is_plain && (session.world.is_grid() || ending.is_some()));
        let output = output_lines(reply).into_iter().filter(|_| is_portable);
        let lines = output.chain(ending.map(Line::Outcome)).collect();
        let step = Step { command: Some(printable(line).into_owned()), line_number: 0, lines };
        if line.trim().is_empty() { String::new() } else { format!("\n{step}") }
    }
}
