//! `script`: writes a game down for people to read.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use crate::base::lang::words::printable;
use crate::{Lang, Reply};

use super::output::cannot_write;
use super::saves::Saves;
use crate::cli::failure::Failure;

pub struct Script {
    file: File,
    pub path: PathBuf,
}

impl Script {
    pub fn create(saves: &Saves, lang: Lang) -> Result<Script, Failure> {
        let mut output = saves.new_script()?;
        let file = output.open(&|_| Ok(())).map_err(|error| cannot_write(&output.path, &error, lang))?;
        Ok(Script { file, path: output.path })
    }

    pub fn write(&mut self, prompt: &str, line: &str, reply: &Reply, lang: Lang) -> Result<(), Failure> {
        let text = format!("{prompt}{}\n{reply}\n", printable(line));
        self.file.write_all(text.as_bytes()).map_err(|error| cannot_write(&self.path, &error, lang))
    }
}
