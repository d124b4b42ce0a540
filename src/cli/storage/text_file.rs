//! A file that grows a turn at a time: that of `play --transcript`, or of the `script` command.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use super::output::{Output, cannot_write};
use crate::Lang;
use crate::cli::failure::Failure;

pub struct TextFile {
    file: File,
    pub path: PathBuf,
}

impl TextFile {
    pub fn create(mut output: Output, opening: &str, lang: Lang) -> Result<TextFile, Failure> {
        let file = output.open(&|out| out.write_all(opening.as_bytes()));
        Ok(TextFile {
            file: file.map_err(|error| cannot_write(&output.path, &error, lang))?,
            path: output.path,
        })
    }

    pub fn append(&mut self, text: &str, lang: Lang) -> Result<(), Failure> {
        self.file.write_all(text.as_bytes()).map_err(|error| cannot_write(&self.path, &error, lang))
    }
}
