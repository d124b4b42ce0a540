//! A world with its clocks held at their start.

use super::{Effect, Rule, World, Written};

impl World {
    /// The world in which dead ends are judged, if this one is `untimed` and that makes a difference.
    pub(crate) fn with_clocks_held(&self) -> Option<World> {
        self.is_untimed.then(|| self.without_ticking()).flatten()
    }

    /// A copy in which no rule changes a clock. `None` if it would be the same.
    pub(crate) fn without_ticking(&self) -> Option<World> {
        let differs = self.rules.iter().any(|rule| rule.has_effect(|effect| self.changes_a_clock(effect)));
        let held = |rule: &Rule| Rule { effects: self.without_ticks(&rule.effects), ..rule.clone() };
        differs.then(|| World { rules: self.rules.iter().map(held).collect(), ..self.clone() })
    }

    /// A copy whose clocks are ordinary counters, so that nothing puts them back.
    pub(crate) fn without_clocks(&self) -> World {
        let mut world = self.clone();
        world.counters.iter_mut().for_each(|counter| counter.is_clock = false);
        world
    }

    pub(crate) fn changes_a_clock(&self, effect: &Effect) -> bool {
        effect.writes().any(|written| matches!(written, Written::Counter(id) if self.counters[id].is_clock))
    }

    fn without_ticks(&self, effects: &[Effect]) -> Box<[Effect]> {
        let mut kept = Box::from_iter(effects.iter().filter(|effect| !self.changes_a_clock(effect)).cloned());
        for effect in &mut kept {
            if let Effect::If(_, then, otherwise) = effect {
                (*then, *otherwise) = (self.without_ticks(then), self.without_ticks(otherwise));
            }
        }
        kept
    }
}
