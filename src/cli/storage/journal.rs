//! A move log that keeps up with the game, so that killing the program loses nothing.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};

use super::output::Output;
use super::worlds::Opened;
use crate::Session;

pub struct Journal {
    pub output: Output,
    file: Option<File>,
    /// The length of the file after no moves, one move, and so on. Empty if the file must be written afresh.
    ends: Vec<u64>,
    /// Whether the last write failed, so that the file lacks moves or has half of one.
    pub is_behind: bool,
}

impl Journal {
    /// Nothing is written until the first [`Journal::update`].
    pub fn new(output: Output) -> Journal {
        Journal { output, file: None, ends: Vec::new(), is_behind: false }
    }

    /// Keeps the first `kept` moves and writes the rest, and then the position. After a failure it catches up when it can.
    pub fn update(&mut self, kept: usize, opened: &Opened, session: &Session) -> io::Result<()> {
        let must_cut = self.is_behind || kept + 1 < self.ends.len();
        let is_stream = self.output.file().is_none();
        if must_cut && self.file.is_some() && is_stream {
            self.is_behind = true;
            return Err(ErrorKind::NotSeekable.into());
        } else if !must_cut && self.ends.len() == session.moves() + 1 {
            return Ok(());
        }
        // A game that shares no move with the file replaces it whole, so that a failure leaves the old one.
        let is_another_game = must_cut && kept == 0 && session.moves() > 0;
        self.ends.truncate(if is_another_game { 0 } else { kept + 1 });
        let sound = self.ends.len();
        // The next move takes the place of this line, which a stream would not allow.
        let position =
            if is_stream || session.moves() == 0 { String::new() } else { session.position().to_string() };
        let written = match (&mut self.file, self.ends.last().copied()) {
            (Some(file), Some(end)) => {
                let lines = lines(session.commands_from(sound - 1), &mut self.ends) + &position;
                let cut = |file: &mut File| match is_stream {
                    true => Ok(()),
                    false => file.set_len(end).and_then(|()| file.seek(SeekFrom::Start(end))).map(drop),
                };
                cut(file).and_then(|()| file.write_all(lines.as_bytes())).inspect_err(|_| {
                    let _ = cut(file);
                })
            }
            _ => {
                self.file = None;
                let header = opened.header_for(&self.output).to_string();
                self.ends.push(header.len() as u64);
                let lines = lines(session.commands(), &mut self.ends);
                let file = self.output.open(&|out| write!(out, "{header}{lines}{position}"));
                file.map(|file| self.file = Some(file))
            }
        };
        self.is_behind = written.is_err();
        if self.is_behind {
            self.ends.truncate(sound);
        }
        written
    }

    /// Ends the log with `q`. A journal without that line is of a game that was interrupted.
    pub fn mark_quit(&mut self) -> io::Result<()> {
        self.file.as_mut().filter(|_| !self.is_behind).map_or(Ok(()), |file| file.write_all(b"q\n"))
    }
}

fn lines(commands: impl Iterator<Item = String>, ends: &mut Vec<u64>) -> String {
    let start = ends[ends.len() - 1];
    commands.fold(String::new(), |text, command| {
        let text = text + &command + "\n";
        ends.push(start + text.len() as u64);
        text
    })
}
