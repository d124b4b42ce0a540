//! Named endings.

use super::{Condition, Effect, EndingId, Notice, Phase, Rule, Text, World};
use crate::base::lang::Lang;
use crate::base::problem::Span;

/// One of the endings that a world names.
#[derive(Clone, Debug)]
pub struct NamedEnding {
    pub(crate) id: Box<str>,
    pub(crate) span: Span,
    pub(crate) title: Text,
    pub(crate) wins: bool,
}

impl NamedEnding {
    /// Its id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its title.
    pub fn title(&self, lang: Lang) -> &str {
        self.title.plain(lang)
    }

    /// Whether it counts as a win.
    pub fn wins(&self) -> bool {
        self.wins
    }
}

impl World {
    /// The endings that the world names, in file order.
    pub fn endings(&self) -> &[NamedEnding] {
        &self.endings
    }

    /// A copy in which this ending wins and every other way to end loses, so that its wins are the ways to this
    /// ending. The game must not be over at the start.
    pub(crate) fn aimed_at(&self, ending: EndingId) -> World {
        let mut world = self.clone();
        world.rules.iter_mut().for_each(|rule| aim(&mut rule.effects, ending));
        if let Some(goal) = world.goal.take() {
            world.rules.push(Rule {
                when: [Condition::At(goal)].into(),
                effects: [Effect::Lose(Text::default())].into(),
                ..Rule::derived(self.goal_span, Phase::After, &[])
            });
            world.index_rules();
        }
        world
    }
}

fn aim(effects: &mut [Effect], ending: EndingId) {
    for effect in effects {
        match effect {
            Effect::Tell(Notice::Ending(named)) if *named == ending => *effect = Effect::Win(Text::default()),
            Effect::Win(_) => *effect = Effect::Lose(Text::default()),
            Effect::If(_, then, otherwise) => {
                [then, otherwise].into_iter().for_each(|branch| aim(branch, ending))
            }
            _ => {}
        }
    }
}
