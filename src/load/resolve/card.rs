//! Resolves what a world says of itself, and carries out its opening.

use super::resolver::Resolver;
use super::scope::Subjects;
use crate::base::lang::say;
use crate::base::lang::words::{nearest, quotable};
use crate::base::problem::{Code, Problem};
use crate::engine::{Event, Observer, State, Store, apply};
use crate::load::syntax::schema::RoomsFile;
use crate::world::{Effect, Insert, REPLACEABLE, Telling, Text, Wording, World, each_effect};

impl Resolver<'_> {
    pub fn card(&mut self, main: &RoomsFile) {
        self.world.title = Some(self.text(&main.title));
        self.world.intro = self.optional_text(&main.intro);
        self.world.presentation.author = self.text_about(Subjects::Name, &main.author);
        self.world.presentation.about = self.optional_text(&main.about);
        self.world.presentation.me = self.optional_text(&main.me);
        self.world.looks.status = self.optional_text(&main.status);
        self.cover_and_theme(&main.cover, &main.theme);
        if let Some(ifid) = &main.ifid {
            // The Treaty of Babel's rule; its letters are capitals.
            if !(8..=63).contains(&ifid.len())
                || !ifid.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
            {
                self.fault(Code::BadValue, ifid.span, say!(self.lang, BadIfid));
            }
            self.world.presentation.ifid = Some(ifid.to_ascii_uppercase());
        }
        for (name, text) in &main.messages.0 {
            let Some(&(_, message, items)) = REPLACEABLE.iter().find(|(known, ..)| *known == name.value)
            else {
                let (lang, near) = (self.lang, nearest(name, REPLACEABLE.iter().map(|&(known, ..)| known)));
                let all = || REPLACEABLE.iter().map(|&(known, ..)| known).collect::<Vec<_>>().join(", ");
                let help = near.map_or_else(
                    || say!(lang, ExpectedOneOf, names = all()),
                    |near| say!(lang, DidYouMean, name = near),
                );
                let problem =
                    Problem::new(Code::UnknownName, say!(lang, NoSuchMessage, name = quotable(name)));
                self.add(name.span, problem.with_help(help), near);
                continue;
            };
            if self.world.presentation.messages.iter().any(|(known, _)| *known == message) {
                self.fault(Code::Duplicate, name.span, say!(self.lang, RepeatedField, name = name.value));
            }
            self.scope.subjects = Subjects::Command(items);
            let text = self.text(text);
            self.world.presentation.messages.push((message, text));
        }
        self.scope.subjects = Subjects::None;
    }

    pub fn opening(&mut self, main: &RoomsFile) -> Vec<Effect> {
        let mut all = Vec::new();
        for written in main.opening.chunks(1) {
            let (effects, mut can_end) = (self.effects(written, 0), false);
            each_effect(&effects, &mut |effect| {
                can_end |= matches!(effect, Effect::Win(_) | Effect::Lose(_))
                    || matches!(*effect, Effect::Goto(room) if Some(room) == self.world.goal);
            });
            if can_end {
                self.fault(Code::BadRule, written[0].span, say!(self.lang, OpeningEnds));
            }
            all.extend(effects);
        }
        all
    }
}

/// Hears what the opening says.
struct Prologue<'w>(&'w World, Vec<Text>);

impl<'w> Observer<'w, State> for Prologue<'w> {
    fn notice(&mut self, event: Event<'w>, state: &State) {
        let text = match event {
            Event::Said(text) => text,
            Event::Told(Telling::Recital(recital)) => self.0.presentation.recitals[recital].after(0),
            _ => return,
        };
        // The opening is shown again when a game is resumed, by which time the counters have moved on.
        let settled = |wording: &Wording| {
            let settle = |&(at, insert)| match insert {
                Insert::Counter(counter) => (at, Insert::Number(state.get(self.0.counters[counter].var))),
                other => (at, other),
            };
            Wording { inserts: wording.inserts.iter().map(settle).collect(), ..wording.clone() }
        };
        self.1.push(Text { wordings: text.wordings.map(settled), span: text.span });
    }
}

/// Makes the state that the effects leave the one in which every game starts.
pub fn carry_out_opening(world: &mut World, effects: &[Effect]) {
    let (mut state, mut prologue) = (State::start(world), Prologue(world, Vec::new()));
    let score = apply(world, &mut state, effects, &mut prologue);
    (world.presentation.opening, world.opening_score) = (prologue.1, score);
    world.vars_mut().for_each(|var| var.start = state.get(*var));
}
