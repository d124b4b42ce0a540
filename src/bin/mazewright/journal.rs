//! A move log that keeps up with the game, so that killing the program loses nothing.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use mazewright::Session;
use mazewright::unstable::Header;

use crate::files::{self, Existing};

pub struct Journal {
    pub path: PathBuf,
    file: File,
    /// Where the file ends after no moves, one move, and so on.
    ends: Vec<u64>,
    /// Whether the last write failed, so that the file lacks moves or has half of one.
    is_behind: bool,
}

impl Journal {
    /// Writes the game so far, and locks the file against other games.
    pub fn create(
        path: &Path,
        existing: Existing,
        header: &Header,
        session: &Session,
    ) -> io::Result<Journal> {
        let header = header.to_string();
        let mut ends = vec![header.len() as u64];
        let lines = lines(session.commands(), &mut ends);
        let file = files::write_atomically(path, existing, |out| write!(out, "{header}{lines}"))?;
        // Some file systems have no locks; the journal is still worth keeping there. On Windows a lock would
        // also keep out those who only want to read.
        if !cfg!(windows) {
            let _ = file.try_lock();
        }
        Ok(Journal { path: path.to_owned(), file, ends, is_behind: false })
    }

    /// Keeps the first `kept` moves and writes the rest. After a failure it catches up when it can; only the
    /// first failure of a run is returned.
    pub fn update(&mut self, kept: usize, session: &Session) -> io::Result<()> {
        let kept = kept.min(self.ends.len() - 1);
        let must_cut = self.is_behind || kept + 1 < self.ends.len();
        self.ends.truncate(kept + 1);
        let end = self.ends[kept];
        let lines = lines(session.commands_from(kept), &mut self.ends);
        let cut =
            |file: &mut File| file.set_len(end).and_then(|()| file.seek(SeekFrom::Start(end))).map(drop);
        let written = if must_cut { cut(&mut self.file) } else { Ok(()) }
            .and_then(|()| self.file.write_all(lines.as_bytes()));
        let was_behind = std::mem::replace(&mut self.is_behind, written.is_err());
        if self.is_behind {
            self.ends.truncate(kept + 1);
            let _ = cut(&mut self.file);
        }
        if was_behind { Ok(()) } else { written }
    }

    pub fn mark_quit(&mut self) -> io::Result<()> {
        if self.is_behind { Ok(()) } else { self.file.write_all(b"q\n") }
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
