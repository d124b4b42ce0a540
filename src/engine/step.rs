//! One move, from the command to the ending.

use super::action::{Action, VerbPhrase};
use super::effects::Turn;
use super::event::{Ending, Event, Mismatch, Moved, Observer, Refusal};
use super::matching::{Verbs, concerns};
use super::scene::{Motion, Scene};
use super::state::Store;
use super::travel::travel;
use crate::world::{Hindrance, Place, Rule, RuleId, RuleIndex, RuleRefusal, Verb, World};

/// Plays one move. A refusal leaves the state untouched.
#[inline]
pub fn step<'w, S: Store>(
    world: &'w World,
    state: &mut S,
    action: Action,
    observer: &mut impl Observer<'w, S>,
) -> Result<Moved, Refusal<'w>> {
    let scene = Scene::new(world, state);
    let origin = scene.here();
    let going = match action {
        Action::Go(typed) => travel(world.behaviour(origin), typed),
        Action::Do(phrase) => check_named_items(scene, phrase).map(|()| None)?,
    };
    let spun = matches!(action, Action::Go(_)) && going.is_none();
    let mut turn =
        Turn { world, state, observer, motion: Motion { origin, going, spun }, moved: Moved::default() };
    let mut phrase = action.phrase();
    let typed_verb = phrase.verb;

    let mut built_in_ran = false;
    if spun {
        turn.emit(Event::Spun);
    } else {
        if typed_verb == Verb::Read && !turn.has_reading_rule(phrase) {
            phrase.verb = Verb::Examine;
        }
        match turn.next_match(&world.instead_rules, RuleId(0), phrase, Verbs::One(phrase.verb)) {
            Some(rule) => {
                turn.fire(rule)?;
                built_in_ran = world.rules[rule].is_obeying;
            }
            None => {
                turn.run_built_in(action, phrase)?;
                built_in_ran = true;
            }
        }
    }

    let verbs_done =
        if built_in_ran { Verbs::Either { done: phrase.verb, typed: typed_verb } } else { Verbs::AnyOnly };
    let mut next = RuleId(0);
    while turn.moved.ending.is_none()
        && let Some(rule) = turn.next_match(&world.after_rules, next, phrase, verbs_done)
    {
        turn.fire(rule)?;
        next = RuleId(rule.0 + 1);
    }

    if turn.moved.ending.is_none() && world.goal == Some(turn.scene().here()) {
        turn.moved.ending = Some(Ending::Won);
    }
    Ok(turn.moved)
}

#[inline]
fn check_named_items<'w>(scene: Scene<'w, '_, impl Store>, phrase: VerbPhrase) -> Result<(), Refusal<'w>> {
    if let Some(item) = scene.out_of_reach(phrase) {
        return Err(Refusal::OutOfReach(item));
    }
    match (phrase.verb, phrase.item) {
        (Verb::Give | Verb::Show, Some(item)) if !scene.is_at(item, Place::Held) => {
            Err(Refusal::NotHeld(item))
        }
        _ => Ok(()),
    }
}

impl<'w, S: Store, O: Observer<'w, S>> Turn<'w, '_, S, O> {
    #[inline]
    fn next_match(
        &mut self,
        index: &RuleIndex,
        start: RuleId,
        phrase: VerbPhrase,
        verbs: Verbs,
    ) -> Option<RuleId> {
        if index.is_empty() { None } else { self.search_rules(index, start, phrase, verbs) }
    }

    fn search_rules(
        &mut self,
        index: &RuleIndex,
        mut start: RuleId,
        phrase: VerbPhrase,
        verbs: Verbs,
    ) -> Option<RuleId> {
        let here = self.scene().here();
        loop {
            let id = index.next(start, here, verbs.or(phrase.verb), [phrase.item, phrase.second])?;
            let rule = &self.world.rules[id];
            if concerns(rule, phrase, verbs) && !self.state.is_dormant(id) {
                match self.mismatch(rule) {
                    None => return Some(id),
                    Some(mismatch) => self.emit(Event::RuleSkipped(id, mismatch)),
                }
            }
            start = RuleId(id.0 + 1);
        }
    }

    fn mismatch(&self, rule: &Rule) -> Option<Mismatch> {
        if rule.spent.is_some_and(|spent| self.state.is(spent, 1)) {
            return Some(Mismatch::Spent);
        }
        rule.when.iter().position(|condition| !self.scene().holds(condition)).map(Mismatch::Condition)
    }

    /// Whether an `instead` rule that names `read` matches; an `"any"` rule does not count.
    fn has_reading_rule(&mut self, phrase: VerbPhrase) -> bool {
        let mut next = RuleId(0);
        while let Some(rule) =
            self.next_match(&self.world.instead_rules, next, phrase, Verbs::One(Verb::Read))
        {
            if self.world.rules[rule].names_verbs() {
                return true;
            }
            next = RuleId(rule.0 + 1);
        }
        false
    }

    fn fire(&mut self, id: RuleId) -> Result<(), Refusal<'w>> {
        let rule = &self.world.rules[id];
        self.emit(Event::RuleFired(id));
        match rule.refusal {
            Some(RuleRefusal::Text(ref text)) => return Err(Refusal::Authored(text)),
            Some(RuleRefusal::Because(Hindrance::Shut, item)) => return Err(self.scene().why_shut(item)),
            Some(RuleRefusal::Because(hindrance, item)) => return Err(Refusal::Hindered(hindrance, item)),
            None => {}
        }
        if let Some(spent) = rule.spent {
            self.state.set(spent, 1);
        }
        self.apply(&rule.effects);
        Ok(())
    }
}
