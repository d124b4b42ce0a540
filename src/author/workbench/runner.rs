//! Plays a transcript, and compares what the game says with what was expected.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bench::Workbench;
use super::coverage::Coverage;
use super::transcript::{Line, Step, Transcript, output_lines};
use crate::base::lang::{Lang, say};
use crate::play::prose::Reply;
use crate::play::session::{Host, HostError, MoveLog, Outcome, Session, Transcribing};
use crate::world::World;

/// A step at which the game did not say what it should have.
pub struct Difference {
    pub line_number: usize,
    pub command: Option<String>,
    /// The whole output that was expected, if that is what differs.
    pub expected: Option<String>,
    pub actual: String,
    pub complaints: Vec<String>,
}

/// Saves live only as long as the test.
#[derive(Default)]
pub(super) struct SavesInMemory(BTreeMap<String, Vec<String>>);

impl Host for SavesInMemory {
    fn save(&mut self, name: Option<&str>, session: &Session) -> Result<String, HostError> {
        self.0.insert(name.unwrap_or_default().to_owned(), session.commands().collect());
        Ok(name.unwrap_or_default().to_owned())
    }

    fn load(&mut self, name: Option<&str>) -> Result<MoveLog, HostError> {
        self.0
            .get(name.unwrap_or_default())
            .map(|commands| MoveLog::of_commands(commands))
            .ok_or(HostError::NotFound)
    }

    fn transcribing(&self) -> Transcribing {
        Transcribing::On
    }
}

/// What becomes of a step that expects no output.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Blanks {
    Leave,
    FillIn,
}

/// Wrapping, spacing and the style of quotes do not count.
fn normalized(text: &str) -> String {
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

    /// Whether the step has an expectation, and the reply meets it.
    pub(super) fn expects(&self, reply: &Reply, outcome: Outcome) -> bool {
        let expects_something = self.lines.iter().any(|line| !matches!(line, Line::Remark(_)));
        expects_something
            && self.clone().compare_and_update(reply, outcome, Blanks::Leave, Lang::English).is_none()
    }

    /// Compares, and then makes this step expect what really happened.
    fn compare_and_update(
        &mut self,
        reply: &Reply,
        outcome: Outcome,
        blanks: Blanks,
        lang: Lang,
    ) -> Option<Difference> {
        if let Some(first) = reply.in_first_layout()
            && blanks == Blanks::Leave
            && self.clone().compare_and_update(&first, outcome, blanks, lang).is_none()
        {
            return None;
        }
        let (expected, actual) = (self.expected_output(), reply.to_string());
        let said = normalized(&actual);
        let complaint = |line: &Line| match line {
            Line::MustSay(text) if !said.contains(&normalized(text)) => {
                Some(say!(lang, FragmentMissing, text = text))
            }
            Line::MustNotSay(text) if said.contains(&normalized(text)) => {
                Some(say!(lang, FragmentPresent, text = text))
            }
            Line::Outcome(wanted) if *wanted != outcome => {
                Some(say!(lang, WrongOutcome, wanted = wanted, found = outcome))
            }
            _ => None,
        };
        let differs = !expected.is_empty() && normalized(&expected) != said;
        let complaints: Vec<String> = self.lines.iter().filter_map(complaint).collect();
        let has_lost_fragment =
            self.lines.iter().any(|line| !matches!(line, Line::Outcome(_)) && complaint(line).is_some());
        if differs || has_lost_fragment || blanks == Blanks::FillIn {
            let is_output = |line: &Line| matches!(line, Line::Output(_));
            let if_no_output = if self.command.is_some() { 0 } else { self.lines.len() };
            let first = self.lines.iter().position(is_output).unwrap_or(if_no_output);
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
    /// Whether the transcript has only commands, with no expected output.
    pub fn expects_nothing(&self) -> bool {
        self.steps.iter().flat_map(|step| &step.lines).all(|line| matches!(line, Line::Remark(_)))
    }

    /// Gives the differences, with complaints in `lang`. Afterwards the transcript expects what the game now says;
    /// one that expected nothing has been filled in.
    pub fn run(&mut self, world: Arc<World>, lang: Lang, coverage: &mut Coverage) -> Vec<Difference> {
        let blanks = if self.expects_nothing() { Blanks::FillIn } else { Blanks::Leave };
        coverage.rooms.insert(world.start());
        let (mut session, mut saves) = (Session::for_transcript(world, self.lang), SavesInMemory::default());
        let mut bench = Workbench { coverage: std::mem::take(coverage), ..Workbench::default() };
        let mut differences = Vec::new();
        for step in &mut self.steps {
            let reply = match &step.command {
                // A real game reads no more once it has been quit.
                Some(_) if session.has_left() => Reply::default(),
                Some(command) => bench.enter(&mut session, command, &mut saves),
                None => session.opening(),
            };
            bench.coverage.add_reply(&reply);
            differences.extend(step.compare_and_update(&reply, session.outcome(), blanks, lang));
        }
        *coverage = bench.coverage;
        differences
    }
}
