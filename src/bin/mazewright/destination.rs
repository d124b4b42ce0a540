//! Where `-o` sends a command's result.

use std::io::{self, Write};
use std::path::Path;

use mazewright::Lang;

use crate::context::Context;
use crate::failure::Failure;
use crate::files::{self, Existing};

pub enum Destination<'a> {
    StandardOutput,
    File(&'a Path, Existing),
}

impl<'a> Destination<'a> {
    /// Fails now, before any long work, if the file is there and must be kept.
    pub fn claim(output: Option<&'a Path>, force: bool, lang: Lang) -> Result<Self, Failure> {
        let Some(path) = output.filter(|path| !files::is_standard_stream(path)) else {
            return Ok(Destination::StandardOutput);
        };
        let existing = Existing::replaced_if(force);
        existing.check(path, lang)?;
        Ok(Destination::File(path, existing))
    }

    pub fn path(&self) -> Option<&'a Path> {
        match *self {
            Destination::StandardOutput => None,
            Destination::File(path, _) => Some(path),
        }
    }

    pub fn write(
        self,
        context: &mut Context,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        match self {
            Destination::StandardOutput => Ok(contents(context.screen.out())?),
            Destination::File(path, existing) => files::save(path, existing, context.lang, contents),
        }
    }
}
