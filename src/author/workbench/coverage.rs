//! What of a world a set of transcripts never shows.

use std::collections::BTreeSet;

use crate::base::lang::words::quotable;
use crate::base::lang::{Lang, say};
use crate::base::problem::Span;
use crate::play::parser::all_names;
use crate::play::prose::{Block, Reply};
use crate::play::session::Attempt;
use crate::world::{RoomId, RuleId, Text, TextId, Wording, World};

#[derive(Debug, Default)]
pub struct Coverage {
    pub(super) rooms: BTreeSet<RoomId>,
    rules: BTreeSet<RuleId>,
    texts: BTreeSet<TextId>,
}

/// A text with something to fill in is quoted from its file.
fn as_written(world: &World, text: &Text, lang: Lang) -> String {
    let source = || &world.sources[text.span.file as usize].text[text.span.range()];
    let written = || source().split_whitespace().collect::<Vec<_>>().join(" ");
    if text.wordings.get(lang).inserts.is_empty() { text.plain(lang).to_owned() } else { written() }
}

impl Coverage {
    pub(super) fn add_move(&mut self, attempt: &Attempt) {
        self.rooms.insert(attempt.room);
        self.rules.extend(attempt.tested.iter().filter(|(_, why)| why.is_none()).map(|&(rule, _)| rule));
    }

    pub(super) fn add_reply(&mut self, reply: &Reply) {
        self.texts.extend(reply.blocks().iter().filter_map(Block::source));
    }

    /// An empty text makes no block, and has nothing to show.
    fn has_shown(&self, text: &Text) -> bool {
        let is_empty = |wording: &Wording| wording.words.is_empty() && wording.inserts.is_empty();
        self.texts.contains(&TextId(text.span)) || text.wordings.all().all(is_empty)
    }

    /// A line for each room, rule and text that was missed, in file order, and then a summary.
    pub fn report(&self, world: &World, lang: Lang) -> Vec<String> {
        // Names are not counted as texts.
        let mut seen: BTreeSet<Span> =
            world.descriptions().flat_map(all_names).map(|name| name.span).collect();
        let mut texts: Vec<&Text> = Vec::new();
        world.each_text(&mut |text| {
            if seen.insert(text.span) {
                texts.push(text);
            }
        });

        let rooms = world
            .rooms()
            .entries()
            .filter(|(id, _)| !self.rooms.contains(id))
            .map(|(_, room)| (room.span, say!(lang, MissedRoom, name = room.id)));
        let written = world.written_rules();
        let rules = written.iter().filter(|copies| !copies.iter().any(|(id, _)| self.rules.contains(id)));
        let rules = rules.map(|copies| (copies[0].1.span, say!(lang, MissedRule)));
        let unseen = texts.iter().filter(|text| !self.has_shown(text));
        let unseen = unseen
            .map(|text| (text.span, say!(lang, MissedText, text = quotable(&as_written(world, text, lang)))));
        let missed: [Vec<(Span, String)>; 3] = [rooms.collect(), rules.collect(), unseen.collect()];
        let totals = [world.rooms().len(), written.len(), texts.len()];
        let [rooms, rules, texts] =
            [0, 1, 2].map(|kind| format!("{}/{}", totals[kind] - missed[kind].len(), totals[kind]));
        let mut missed = missed.concat();
        missed.sort_by_key(|&(span, _)| span);
        let line = |(span, what)| Some(format!("{}: {what}", world.locate(span)?.file_and_line()));
        let title = world.title(lang);
        let summary = say!(lang, CoverageSummary, title = title, rooms = rooms, rules = rules, texts = texts);
        missed.into_iter().filter_map(line).chain([summary]).collect()
    }
}
