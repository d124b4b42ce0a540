//! Parses RON, and checks its format version.

use ron::Options;
use ron::extensions::Extensions;
use serde::Deserialize;

use super::diagnosis::diagnose;
use super::schema::{FORMAT_VERSION, MAX_NESTING};
use super::tokens::value_of;
use crate::lang::Lang;
use crate::problem::{Code, Problem, Source};
use crate::say;

pub fn parse<'a, T: Deserialize<'a>>(source: &'a Source, lang: Lang) -> Result<T, Problem> {
    // ron counts about five levels for each of ours.
    let options = Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.with_recursion_limit(MAX_NESTING * 12).from_str(&source.text).map_err(|error| {
        // A newer format explains any other fault.
        let version = value_of(&source.text, "version").and_then(|token| token.text.parse().ok());
        check_version(source, version, lang).err().unwrap_or_else(|| diagnose(source, &error, lang))
    })
}

pub fn check_version(source: &Source, version: Option<u32>, lang: Lang) -> Result<(), Problem> {
    let Some(found) = version.filter(|&version| version != FORMAT_VERSION) else { return Ok(()) };
    let problem = if found > FORMAT_VERSION {
        Problem::new(Code::Version, say!(lang, NewerVersion, found = found, known = FORMAT_VERSION))
            .with_help(say!(lang, Upgrade))
    } else {
        Problem::new(Code::Version, say!(lang, NoSuchVersion, found = found, known = FORMAT_VERSION))
    };
    Err(problem
        .at(value_of(&source.text, "version").map(|token| source.locate(token.offset, token.text.len()))))
}
