//! The `opening` effects, which are carried out once, while loading.

use super::resolver::Resolver;
use crate::base::lang::say;
use crate::base::problem::Code;
use crate::engine::{Event, Observer, State, Store, apply};
use crate::load::syntax::schema::RoomsFile;
use crate::world::{Effect, Insert, Telling, Text, Wording, World, each_effect};

impl Resolver<'_> {
    pub fn opening(&mut self, main: &RoomsFile) -> Vec<Effect> {
        let mut all = Vec::new();
        for written in main.opening.chunks(1) {
            let (effects, mut can_end) = (self.effects(written, 0), false);
            each_effect(&effects, &mut |effect| {
                can_end |= effect.ends_game()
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

/// Collects what the opening says.
struct OpeningTexts<'w>(&'w World, Vec<Text>);

impl<'w> Observer<'w, State> for OpeningTexts<'w> {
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
    let (mut state, mut texts) = (State::start(world), OpeningTexts(world, Vec::new()));
    let score = apply(world, &mut state, effects, &mut texts);
    (world.presentation.opening, world.opening_score) = (texts.1, score);
    world.vars_mut().for_each(|var| var.start = state.get(*var));
}
