//! The problems that loading has found so far.

use rustc_hash::FxHashSet;

use crate::base::lang::words::fold;
use crate::base::lang::{Lang, say};
use crate::base::problem::{Code, Problem, Source, Span};

/// Beyond this many, more problems would only bury the first ones.
const MOST_PROBLEMS: usize = 200;

#[derive(Default)]
pub struct Diagnostics {
    found: Vec<(Span, Problem)>,
    unreported: usize,
    /// Entries that were read with a part missing, in file order.
    damaged: Vec<Span>,
    /// The strings in those parts, any of which may have declared a name.
    lost_names: FxHashSet<String>,
}

impl Diagnostics {
    /// `fix` is what should stand at the span.
    pub fn add(&mut self, source: &Source, span: Span, problem: Problem, fix: Option<&str>) {
        if self.is_full() {
            self.unreported += 1;
        } else {
            self.found.push((span, problem.at(span.locate_in(source)).with_replacement(fix)));
        }
    }

    /// For a problem that has its place already, or none.
    pub fn push(&mut self, problem: Problem) {
        self.found.push((Span::default(), problem));
    }

    pub fn absorb(&mut self, other: Diagnostics) {
        let room = MOST_PROBLEMS.saturating_sub(self.found.len());
        self.unreported += other.unreported + other.found.len().saturating_sub(room);
        self.found.extend(other.found.into_iter().take(room));
        self.damaged.extend(other.damaged);
        self.lost_names.extend(other.lost_names);
    }

    pub fn keep_before(&mut self, end: Span) {
        self.found.retain(|(span, _)| span.offset < end.offset);
        self.unreported = 0;
    }

    pub fn len(&self) -> usize {
        self.found.len()
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.found.len() >= MOST_PROBLEMS
    }

    pub fn note_damage<'a>(&mut self, entry: Span, dropped: impl Iterator<Item = &'a str>) {
        let mut dropped = dropped.peekable();
        if dropped.peek().is_some() {
            self.damaged.push(entry);
        }
        self.lost_names.extend(dropped.flat_map(|text| text.split('"')).map(|name| fold(name).into_owned()));
    }

    /// Whether what stands here may only seem wrong because a part of its entry was dropped.
    pub fn is_damaged(&self, span: Span) -> bool {
        let contains = |entry: &Span| entry.file == span.file && entry.range().contains(&span.range().start);
        self.damaged.iter().any(contains)
    }

    pub fn may_have_lost(&self, name: &str) -> bool {
        self.lost_names.contains(&*fold(name))
    }

    /// In file order.
    pub fn into_problems(mut self, lang: Lang) -> Vec<Problem> {
        self.found.sort_by_key(|(span, _)| *span);
        let more = (self.unreported > 0)
            .then(|| Problem::new(Code::TooLarge, say!(lang, MoreProblems, count = self.unreported)));
        self.found.into_iter().map(|(_, problem)| problem).chain(more).collect()
    }
}
