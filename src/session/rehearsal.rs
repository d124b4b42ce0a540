//! Plays a transcript, and compares what the game says with what was expected.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::core::{Outcome, Session};
use super::coverage::Coverage;
use super::host::Host;
use super::log::MoveLog;
use super::transcript::{Line, Step, Transcript, output_lines};
use crate::lang::Lang;
use crate::prose::Reply;
use crate::say;
use crate::world::World;

/// A step at which the game did not say what it should have.
#[doc(hidden)]
pub struct Difference {
    pub line_number: usize,
    pub command: Option<String>,
    /// The whole output that was expected, if that is what differs.
    pub expected: Option<String>,
    pub actual: String,
    pub complaints: Vec<String>,
}

/// Saves live only as long as the test.
pub(super) struct SavesInMemory(BTreeMap<String, Vec<String>>, Lang);

impl SavesInMemory {
    pub fn new(lang: Lang) -> SavesInMemory {
        SavesInMemory(BTreeMap::new(), lang)
    }
}

impl Host for SavesInMemory {
    fn save(&mut self, name: Option<&str>, session: &Session) -> Result<String, String> {
        self.0.insert(name.unwrap_or_default().to_owned(), session.commands().collect());
        Ok(name.unwrap_or_default().to_owned())
    }

    fn load(&mut self, name: Option<&str>) -> Result<MoveLog, String> {
        let name = name.unwrap_or_default();
        self.0
            .get(name)
            .map(|commands| MoveLog::of_commands(commands))
            .ok_or_else(|| say!(self.1, NoSuchSave, name = name))
    }
}

/// Wrapping, spacing and the style of quotes do not count.
fn straightened(text: &str) -> String {
    let mut words = String::new();
    for word in text.replace(['“', '”'], "\"").replace(['‘', '’'], "'").split_whitespace() {
        // Chinese can be wrapped anywhere, so a break beside it is no space.
        let is_spaced = words.ends_with(|c: char| c.is_ascii()) && word.starts_with(|c: char| c.is_ascii());
        words.extend([if is_spaced { " " } else { "" }, word]);
    }
    words
}

impl Step {
    fn expected_output(&self) -> String {
        self.lines
            .iter()
            .filter_map(|line| if let Line::Output(text) = line { Some(format!("{text}\n")) } else { None })
            .collect()
    }

    /// Whether it expects something, and this is it.
    pub(super) fn expects(&self, reply: &Reply, outcome: Outcome) -> bool {
        let expects_something = self.lines.iter().any(|line| !matches!(line, Line::Remark(_)));
        expects_something && self.clone().settle(reply, outcome, false, Lang::English).is_none()
    }

    /// Compares, and then makes this step expect what really happened.
    fn settle(&mut self, reply: &Reply, outcome: Outcome, fills_in: bool, lang: Lang) -> Option<Difference> {
        let (expected, actual) = (self.expected_output(), reply.to_string());
        let said = straightened(&actual);
        let complaint = |line: &Line| match line {
            Line::MustSay(text) if !said.contains(&straightened(text)) => {
                Some(say!(lang, FragmentMissing, text = text))
            }
            Line::MustNotSay(text) if said.contains(&straightened(text)) => {
                Some(say!(lang, FragmentPresent, text = text))
            }
            Line::Outcome(wanted) if *wanted != outcome => {
                Some(say!(lang, WrongOutcome, wanted = wanted, found = outcome))
            }
            _ => None,
        };
        let differs = !expected.is_empty() && straightened(&expected) != said;
        let complaints: Vec<String> = self.lines.iter().filter_map(complaint).collect();
        let has_lost_fragment =
            self.lines.iter().any(|line| !matches!(line, Line::Outcome(_)) && complaint(line).is_some());
        if differs || has_lost_fragment || fills_in {
            let is_output = |line: &Line| matches!(line, Line::Output(_));
            let first = self.lines.iter().position(is_output).unwrap_or(if self.command.is_some() {
                0
            } else {
                self.lines.len()
            });
            let end = self.lines.iter().rposition(is_output).map_or(first, |last| last + 1);
            let kept: Vec<Line> = self.lines[first..end]
                .iter()
                .filter(|line| !is_output(line) && **line != Line::Remark(String::new()))
                .cloned()
                .collect();
            let is_new_opening = self.command.is_none() && expected.is_empty();
            let gap = is_new_opening.then_some(Line::Remark(String::new()));
            self.lines.splice(first..end, output_lines(reply).into_iter().chain(kept).chain(gap));
        }
        self.lines.retain(|line| matches!(line, Line::Outcome(_)) || complaint(line).is_none());
        self.lines
            .iter_mut()
            .filter(|line| matches!(line, Line::Outcome(_)))
            .for_each(|line| *line = Line::Outcome(outcome));
        let difference = Difference {
            line_number: self.line_number,
            command: self.command.clone(),
            expected: differs.then_some(expected),
            actual,
            complaints,
        };
        (differs || !difference.complaints.is_empty()).then_some(difference)
    }
}

impl Transcript {
    pub fn expects_nothing(&self) -> bool {
        self.steps.iter().flat_map(|step| &step.lines).all(|line| matches!(line, Line::Remark(_)))
    }

    /// Gives the differences, with complaints in `lang`. Afterwards the transcript expects what the game now says;
    /// one that expected nothing has been filled in.
    pub fn rehearse(&mut self, world: Arc<World>, lang: Lang, coverage: &mut Coverage) -> Vec<Difference> {
        let (fills_in, mut saves) = (self.expects_nothing(), SavesInMemory::new(self.lang));
        let mut session = Session::new(world, self.lang).for_author(true);
        coverage.rooms.insert(session.world.start());
        session.coverage = Some(std::mem::take(coverage));
        let mut differences = Vec::new();
        for step in &mut self.steps {
            let reply = match &step.command {
                // A real game reads no more once it has been quit.
                Some(_) if session.has_left() => Reply::default(),
                Some(command) => session.enter_with(command, &mut saves),
                None => session.opening(),
            };
            if let Some(coverage) = &mut session.coverage {
                coverage.shown.extend(reply.blocks().iter().map(|block| block.text().to_owned()));
            }
            differences.extend(step.settle(&reply, session.outcome(), fills_in, lang));
        }
        *coverage = session.coverage.unwrap_or_default();
        differences
    }
}
