//! Puzzles of the kinds that the reductions are about. Most are harmless, and many only nearly so.

use super::{Flavour, Usage, Writer};

impl Writer {
    pub(super) fn plan_puzzles(&mut self) {
        if ![Flavour::Puzzles, Flavour::Rounds, Flavour::Hands].contains(&self.flavour) {
            return;
        }
        if self.flavour == Flavour::Rounds {
            self.round();
        }
        for _ in 0..1 + self.dice.below(3) {
            self.puzzle();
        }
    }

    fn flag(&mut self) -> String {
        format!("\"f{}\"", self.dice.below(3))
    }

    fn thing(&mut self) -> String {
        self.item_where(|item| !item.is_door).unwrap()
    }

    /// The start of a rule, up to its conditions.
    fn trigger(&mut self) -> String {
        let (thing, room) = (self.thing(), self.room());
        let start = match self.dice.below(8) {
            0 => format!("after: \"take\", item: {thing}, when: ["),
            1 => format!("after: \"drop\", item: {thing}, when: [At({room}), "),
            2 => format!("after: \"go\", when: [Entered({room}), "),
            3 => format!("after: \"any\", when: [Has({thing}), At({room}), "),
            4 => format!("instead: \"use\", item: {thing}, when: [At({room}), "),
            5 => format!("instead: \"say\", topic: [\"t{}\"], when: [At({room}), ", self.dice.below(2)),
            _ => format!("instead: \"{}\", item: {thing}, when: [", self.dice.pick(&["push", "pull"])),
        };
        start + &self.maybe(25, |this| this.condition(Usage::Rule) + ", ")
    }

    /// Some effects, and a condition that they make true.
    fn gain(&mut self) -> (String, String) {
        let (flag, thing) = (self.flag(), self.thing());
        match self.dice.below(9) {
            0..=1 => (format!("Destroy({thing}), Set({flag})"), format!("Flag({flag})")),
            2..=3 => {
                let prize = self.items.iter_mut().find(|item| thing.contains(&item.id)).unwrap();
                prize.is_prize = self.dice.percent(85);
                (format!("Move({thing}, {})", self.holder()), format!("Has({thing})"))
            }
            4..=5 => {
                let destroy = self.maybe(30, |_| format!(", Destroy({thing})"));
                let test = *self.dice.pick(&["AtLeast", "AtLeast", "AtLeast", "Exactly"]);
                (format!("Add(\"c\", 1){destroy}"), format!("{test}(\"c\", {})", 1 + self.dice.below(2)))
            }
            6 => match self.setting() {
                Some(setting) => (format!("Make({setting})"), format!("Is({setting})")),
                None => ("SetTo(\"c\", 1)".into(), "Exactly(\"c\", 1)".into()),
            },
            _ => (format!("Set({flag})"), format!("Flag({flag})")),
        }
    }

    fn puzzle(&mut self) {
        let (trigger, (effects, reward), flag) = (self.trigger(), self.gain(), self.flag());
        let effects = effects + &self.maybe(25, |this| format!(", {}", this.gain().0));
        let rules = match self.dice.below(10) {
            0..=3 => vec![format!("({trigger}], once: true, then: [{effects}])")],
            4..=5 => vec![format!("({trigger}Not(Flag({flag}))], then: [Set({flag}), {effects}])")],
            6 => vec![
                format!("({trigger}], then: [Set({flag})])"),
                format!("(after: \"any\", when: [Flag({flag})], once: true, then: [{effects}])"),
            ],
            7 => vec![format!(
                "({trigger}], then: [If([Flag({flag})], [Clear({flag})], [Set({flag}), {effects}])])"
            )],
            _ => vec![format!("({trigger}], then: [{effects}])")],
        };
        self.puzzles.extend(rules);
        match self.dice.below(10) {
            0 => self.rewards.push(format!("Not({reward})")),
            1..=2 => {}
            _ => self.rewards.push(reward),
        }
    }

    /// Something that changes on every move, and something that depends on it.
    fn round(&mut self) {
        let (thing, flag, [one, other]) = (self.thing(), self.flag(), [self.room(), self.room()]);
        let (effects, sign) = match self.dice.below(5) {
            0 => (format!("If([Flag({flag})], [Clear({flag})], [Set({flag})])"), format!("Flag({flag})")),
            1 => ("Add(\"c\", 1)".into(), format!("Exactly(\"c\", {})", self.dice.below(3))),
            2 => {
                let guard = self.item_where(|item| item.traits.contains(&"Person")).unwrap_or(thing);
                let beat =
                    format!("If([In({guard}, {one})], [Move({guard}, {other})], [Move({guard}, {one})])");
                (beat, format!("In({guard}, \"here\")"))
            }
            _ => (
                format!("If([Exactly(\"c\", 2)], [SetTo(\"c\", {})], [Add(\"c\", 1)])", self.dice.below(2)),
                format!("Exactly(\"c\", {})", self.dice.below(3)),
            ),
        };
        let when = self.maybe(15, |this| this.condition(Usage::Rule));
        self.puzzles.push(format!("(after: \"any\", when: [{when}], then: [{effects}])"));
        let rule = match self.dice.below(4) {
            0 => format!("(instead: \"go\", when: [At({one}), {sign}], refuse: \"No.\")"),
            1 => format!("({}{sign}], then: [{}])", self.trigger(), self.effect()),
            2 => format!("(after: \"any\", when: [At({other}), {sign}], then: [{}])", self.effect()),
            _ => return self.rewards.push(sign),
        };
        self.puzzles.push(rule);
    }
}
