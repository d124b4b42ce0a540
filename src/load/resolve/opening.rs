//! The `opening` effects, which are carried out once, while loading.

use super::resolver::Resolver;
use crate::base::lang::{Lang, say};
use crate::base::problem::Code;
use crate::engine::{Event, Narrator, Observer, SeriesPicker, State, Store, apply};
use crate::load::syntax::schema::RoomsFile;
use crate::world::{
    Amount, Branch, Condition, Effect, Insert, Quantity, Test, Text, Wording, World, each_effect,
};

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
struct OpeningTexts<'w> {
    world: &'w World,
    series_picker: SeriesPicker,
    texts: Vec<Text>,
}

impl<'w> Observer<'w, State> for OpeningTexts<'w> {
    fn notice(&mut self, event: Event<'w>, state: &State) {
        let text = match event {
            Event::Said(text) => Some(text),
            Event::Told(notice) => self.series_picker.pick_text(self.world, notice, 0),
            _ => None,
        };
        let narrator = Narrator::new(self.world, state, Lang::English);
        let settle = |text: &Text| Text {
            wordings: text.wordings.map(|wording| settled(wording, &narrator)),
            ..*text
        };
        self.texts.extend(text.map(settle));
    }
}

/// The opening is shown again when a game is resumed, by which time the counters and flags have moved on.
fn settled(wording: &Wording, narrator: &Narrator<State>) -> Wording {
    let settle = |insert: &Insert| match insert {
        Insert::Number(quantity) => {
            Insert::Number(Quantity::Amount(Amount::Constant(narrator.quantity(*quantity))))
        }
        Insert::Time(steps) => Insert::Time(Amount::Constant(narrator.scene.amount(*steps))),
        Insert::Branch(branch) => {
            let taken = if narrator.passes(&branch.test) { &branch.then } else { &branch.otherwise };
            let test = Test::Holds(Condition::All([].into()));
            Insert::Branch(Box::new(Branch {
                test,
                then: settled(taken, narrator),
                otherwise: Wording::default(),
            }))
        }
        Insert::Name { .. } | Insert::Emphasis(_) | Insert::Picture(_) => insert.clone(),
    };
    let inserts = wording.inserts.iter().map(|(offset, insert)| (*offset, settle(insert))).collect();
    Wording { words: wording.words.clone(), inserts }
}

/// Makes the state that the effects leave the one in which every game starts.
pub fn carry_out_opening(world: &mut World, effects: &[Effect]) {
    let (mut state, mut texts) = (
        State::start(world),
        OpeningTexts { world, series_picker: SeriesPicker::new(world), texts: Vec::new() },
    );
    let score = apply(world, &mut state, effects, &mut texts);
    (world.presentation.opening, world.opening_score) = (texts.texts, score);
    world.vars_mut().for_each(|var| var.start = state.get(*var));
}
