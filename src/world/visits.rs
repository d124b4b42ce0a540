//! Ways to go through all of one kind of thing in a world.

use super::{
    BUILT_IN_VERBS, Condition, Description, Effect, Presentation, Rule, RuleId, RuleRefusal, Text, Var,
    Variant, Verb, World, each_effect,
};

impl World {
    /// The descriptions of the rooms, and then of the items.
    pub(crate) fn descriptions(&self) -> impl Iterator<Item = &Description> {
        let rooms = self.rooms().iter().map(|room| &room.description);
        rooms.chain(self.items.iter().map(|item| &item.description))
    }

    /// Visits every text that the author wrote, some more than once.
    pub(crate) fn each_text<'w>(&'w self, visit: &mut impl FnMut(&'w Text)) {
        let Presentation { about, me, text_series, .. } = &self.presentation;
        let in_series = text_series.iter().flat_map(|series| &series.texts);
        self.title.iter().chain(&self.intro).chain(about).chain(me).chain(in_series).for_each(&mut *visit);
        self.looks.cover.iter().chain(&self.looks.status).for_each(&mut *visit);
        self.endings.iter().for_each(|ending| visit(&ending.title));
        for item in self.items.iter() {
            let written = item.choices.iter().filter(|(_, rule)| self.rules[*rule].is_authored());
            let choices = written.map(|(text, _)| text);
            item.initial.as_deref().into_iter().chain(choices).for_each(&mut *visit);
        }
        for Description { name, text, picture, variants, also } in self.descriptions() {
            [name].into_iter().chain(text).chain(picture.as_deref()).for_each(&mut *visit);
            for Variant { name, text, picture, .. } in variants {
                name.iter().chain(text).chain(picture.as_deref()).for_each(&mut *visit);
            }
            also.iter().for_each(|(_, text)| visit(text));
        }
        self.links().iter().filter_map(|link| link.refusal.as_deref()).for_each(&mut *visit);
        self.hints.iter().flat_map(|hint| hint.texts.all()).flatten().for_each(&mut *visit);
        for rule in self.rules.iter() {
            if let Some(RuleRefusal::Text(text)) = &rule.refusal {
                visit(text);
            }
            each_effect(&rule.effects, &mut |effect| {
                if let Effect::Say(text) | Effect::Win(text) | Effect::Lose(text) = effect {
                    visit(text);
                }
            });
        }
    }

    /// Visits every simple condition that bears on play or on dead ends, and not those that only choose a text.
    pub(crate) fn each_condition_of_play(&self, visit: &mut impl FnMut(&Condition)) {
        let mut visit_all = |conditions: &[Condition]| conditions.iter().for_each(|one| one.each_part(visit));
        let dark = self.rooms().iter().map(|room| &room.dark);
        let toggles = dark
            .chain(self.items.iter().map(|item| &item.shines))
            .chain(self.links().iter().map(|link| &link.hidden));
        let plain = self.links().iter().map(|link| &link.when).chain(&self.allowed_dead_ends);
        toggles.flatten().chain(plain).for_each(|conditions| visit_all(conditions));
        for rule in self.rules.iter() {
            visit_all(&rule.when);
            each_effect(&rule.effects, &mut |effect| {
                if let Effect::If(when, ..) = effect {
                    visit_all(when);
                }
            });
        }
    }

    /// Visits every effect of every rule, and those in both branches of every `If`.
    pub(crate) fn each_effect(&self, visit: &mut impl FnMut(&Effect)) {
        self.rules.iter().for_each(|rule| each_effect(&rule.effects, visit));
    }

    /// Each rule that the author wrote, as the rules that it became.
    pub(crate) fn written_rules(&self) -> Vec<Vec<(RuleId, &Rule)>> {
        let authored: Vec<_> = self.rules.entries().filter(|(_, rule)| rule.is_authored()).collect();
        authored.chunk_by(|(_, a), (_, b)| a.span == b.span).map(Vec::from).collect()
    }

    /// Every verb, but only one of those that no rule can tell apart.
    pub(crate) fn distinct_verbs(&self) -> impl Iterator<Item = Verb> {
        self.verbs().filter(|&verb| !self.is_redundant(verb))
    }

    /// The built-in verbs, the world's own, and then the orders.
    pub(crate) fn verbs(&self) -> impl Iterator<Item = Verb> + use<> {
        BUILT_IN_VERBS.iter().map(|&(verb, ..)| verb).chain(self.own_verbs.ids().map(Verb::Own))
    }

    /// Every copy of every variable.
    pub(crate) fn vars_mut(&mut self) -> impl Iterator<Item = &mut Var> {
        let items = self.items.iter_mut();
        let items = items.flat_map(|item| [Some(&mut item.place), item.lid.as_mut(), item.switch.as_mut()]);
        (self.vars.all.iter_mut().chain([&mut self.player]))
            .chain(items.flatten())
            .chain(self.flags.iter_mut().map(|flag| &mut flag.var))
            .chain(self.counters.iter_mut().map(|counter| &mut counter.var))
    }
}
