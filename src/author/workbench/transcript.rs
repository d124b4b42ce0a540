//! The transcript format: typed commands, and what the game should say to each.

use std::fmt;

use crate::base::lang::words::quotable;
use crate::base::lang::{Lang, say};
use crate::base::problem::{Code, Location, Problem};
use crate::load::decode;
use crate::play::prose::Reply;
use crate::play::session::{Header, Outcome, bad_header_value, is_version_line};

pub const MAGIC: &str = "# mazewright transcript ";
pub const VERSION: u32 = 1;
/// A line of output that starts with one of these is escaped with a backslash.
const MARKS: &str = ">＞#＃=＝+＋-－–\\";
const OUTCOMES: [Outcome; 4] = [Outcome::Playing, Outcome::Won, Outcome::Lost, Outcome::Quit];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// A comment or a blank line, as written.
    Remark(String),
    /// With the others of its step, the whole of the output.
    Output(String),
    MustSay(String),
    MustNotSay(String),
    Outcome(Outcome),
}

/// A command and what follows it. The first step has no command: it is about the opening.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub command: Option<String>,
    pub line_number: usize,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Transcript {
    pub header: Header,
    pub lang: Lang,
    pub notes: Vec<String>,
    pub(super) steps: Vec<Step>,
}

impl Transcript {
    /// `lang` is for errors. The transcript's own language is in its header.
    pub fn parse(name: &str, bytes: &[u8], lang: Lang) -> Result<Transcript, Problem> {
        let mut notes = Vec::new();
        let text = decode(name, bytes, lang, &mut notes)?;
        let mut transcript = Transcript {
            header: Header::default(),
            lang: Lang::English,
            notes,
            steps: vec![Step { line_number: 1, ..Step::default() }],
        };
        for (line, number) in text.lines().zip(1..) {
            transcript
                .read_line(line.trim(), number, lang)
                .map_err(|problem| problem.at(Location::in_line(name, number, line, 0, line.len())))?;
        }
        if !transcript.steps.iter().any(|step| step.command.is_some()) && !text.starts_with(MAGIC) {
            return Err(Problem::new(Code::BadLog, say!(lang, NotATranscript, file = name)));
        }
        Ok(transcript)
    }

    fn read_line(&mut self, line: &str, line_number: usize, lang: Lang) -> Result<(), Problem> {
        // Word processors and Chinese keyboards have their own forms of these marks.
        let rest = |marks: &[char]| line.strip_prefix(marks).map(str::trim_start);
        let spaced = |marks: &[char]| {
            rest(marks).filter(|rest| line.len() > rest.len() + 1 && !rest.is_empty()).map(str::to_owned)
        };
        let parsed = if let Some(command) = rest(&['>', '＞']) {
            self.steps.push(Step { command: Some(command.to_owned()), line_number, lines: Vec::new() });
            return Ok(());
        } else if let Some(comment) = rest(&['#', '＃']) {
            if self.steps.len() == 1 {
                self.read_header_line(line, comment, lang)?;
            }
            Line::Remark(line.to_owned())
        } else if let Some(word) = spaced(&['=', '＝']) {
            let outcome =
                OUTCOMES.into_iter().find(|outcome| outcome.to_string().eq_ignore_ascii_case(&word));
            Line::Outcome(outcome.ok_or_else(|| {
                Problem::new(Code::BadLog, say!(lang, NoSuchOutcome, word = quotable(&word)))
            })?)
        } else if line.is_empty() {
            Line::Remark(String::new())
        } else {
            let fragment =
                spaced(&['+', '＋']).map(Line::MustSay).or(spaced(&['-', '－', '–']).map(Line::MustNotSay));
            fragment.unwrap_or_else(|| Line::Output(line.strip_prefix('\\').unwrap_or(line).to_owned()))
        };
        if let Some(step) = self.steps.last_mut() {
            step.lines.push(parsed);
        }
        Ok(())
    }

    fn read_header_line(&mut self, line: &str, comment: &str, lang: Lang) -> Result<(), Problem> {
        is_version_line(line, MAGIC, VERSION, lang)?;
        let Some((key, value)) =
            comment.split_once([':', '：']).map(|(key, value)| (key.trim(), value.trim()))
        else {
            return Ok(());
        };
        let read = if key == "lang" {
            Lang::from_tag(value).map(|lang| self.lang = lang)
        } else {
            self.header.set(key, value)
        };
        read.ok_or_else(|| bad_header_value(key, lang))
    }
}

pub fn output_lines(reply: &Reply) -> Vec<Line> {
    let line = |line: &str| {
        if line.trim().is_empty() { Line::Remark(String::new()) } else { Line::Output(line.to_owned()) }
    };
    reply.to_string().lines().map(line).collect()
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(command) = &self.command {
            writeln!(f, "> {command}")?;
        }
        self.lines.iter().try_for_each(|line| match line {
            Line::Output(text) if text.trim_start().starts_with(|c| MARKS.contains(c)) => {
                writeln!(f, "\\{text}")
            }
            Line::Remark(text) | Line::Output(text) => writeln!(f, "{text}"),
            Line::MustSay(text) => writeln!(f, "+ {text}"),
            Line::MustNotSay(text) => writeln!(f, "- {text}"),
            Line::Outcome(outcome) => writeln!(f, "= {outcome}"),
        })
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().try_for_each(|step| step.fmt(f))
    }
}
