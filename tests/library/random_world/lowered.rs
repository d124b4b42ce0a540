//! The parts of the format that are lowered at load. A world of any flavour has a few of them.

use super::{Flavour, Item, Usage, Writer};

fn is_seat(item: &Item) -> bool {
    item.traits.contains(&"Enterable") || item.traits.contains(&"Vehicle")
}

impl Writer {
    fn wants(&mut self, flavour: Flavour) -> bool {
        self.dice.percent(if self.flavour == flavour { 50 } else { 3 })
    }

    fn wants_any(&mut self) -> bool {
        let leans = [Flavour::Seats, Flavour::Company, Flavour::Tags].contains(&self.flavour);
        self.dice.percent(if leans { 35 } else { 5 })
    }

    pub(super) fn lowered_header(&mut self) -> String {
        let mut header = String::from("  marks: [\"m\"],\n");
        if self.wants(Flavour::Tags) {
            let effect = self.effect();
            let is_allowed =
                !["Win", "Lose", "End(", "Entered", "Going", "Spun"].iter().any(|word| effect.contains(word));
            header += &if is_allowed { format!("  opening: [{effect}],\n") } else { String::new() };
        }
        header
    }

    pub(super) fn lowered_traits(&mut self) -> Option<Vec<&'static str>> {
        let seats: [&[&str]; 4] = [
            &["Container", "Vehicle"],
            &["Surface", "Vehicle", "Fixed"],
            &["Container", "Enterable"],
            &["Surface", "Enterable", "Fixed"],
        ];
        let company: [&[&str]; 3] = [&["Person"], &["Scenery"], &["Scenery", "Container"]];
        if self.wants(Flavour::Seats) {
            Some(self.dice.pick(&seats).to_vec())
        } else {
            self.wants(Flavour::Company).then(|| self.dice.pick(&company).to_vec())
        }
    }

    pub(super) fn lowered_fields(&mut self, position: usize) -> String {
        let item = self.items[position].clone();
        let has = |name| item.traits.contains(&name);
        let mut fields =
            String::from(if position == 0 || self.dice.percent(40) { ", tags: [\"t\"]" } else { "" });
        if (has("Container") || has("Surface")) && self.wants(Flavour::Seats) {
            fields += &format!(", capacity: {}", 1 + self.dice.below(2));
        }
        if has("Scenery") {
            fields += &format!(", also_in: [{}]", self.room_or_tag());
        }
        if has("Person") && self.wants(Flavour::Company) {
            let choices = (0..2).map(|number| {
                let (when, once) = (self.conditions(0, Usage::Elsewhere), self.dice.percent(50));
                format!(
                    "\n      (id:  \"t{number}\", text: \"Well?\", when: {when}, once: {once}, then: [{}])",
                    self.effect()
                )
            });
            fields += &format!(", choices: [{}]", choices.collect::<Vec<_>>().join(", "));
        }
        if item.is_door || item.is_prize || !self.wants(Flavour::Company) {
            return fields;
        }
        let when = self.conditions(0, Usage::Elsewhere);
        if self.dice.percent(50) {
            fields + &format!(", follows: {when}")
        } else {
            fields + &format!(", route: [{}], roams: {when}", self.several(2, 3, Self::room))
        }
    }

    fn room_or_tag(&mut self) -> String {
        if self.dice.percent(40) { "\"#odd\"".into() } else { self.room() }
    }

    /// One that is about this item or variable.
    fn condition_on(&mut self, item: &str) -> String {
        match self.dice.below(7) {
            0 => format!("Has({item})"),
            1 => format!("In({item}, {})", self.holder()),
            2 => format!("Within({item}, {})", self.holder()),
            3 => format!("OffStage({item})"),
            4 => format!("Not({})", self.condition_on(item)),
            _ => format!("Marked({item}, \"m\")"),
        }
    }

    fn effect_on(&mut self, item: &str) -> String {
        match self.dice.below(7) {
            0..=1 => format!("Move({item}, {})", self.holder()),
            2 => format!("Destroy({item})"),
            3 => format!("Unmark({item}, \"m\")"),
            _ => format!("Mark({item}, \"m\")"),
        }
    }

    pub(super) fn lowered_condition(&mut self) -> Option<String> {
        self.wants_any().then_some(())?;
        let item = self.item();
        Some(match self.dice.below(10) {
            0..=2 => format!("Inside({})", self.item_where(is_seat)?),
            3 => format!("Visited({})", self.room_or_tag()),
            4 => format!("AtMost(\"c\", {})", self.dice.below(2)),
            5 => format!("Every(\"#t\", {})", self.condition_on("\"$each\"")),
            6 => format!("AtLeastOf({}, \"#t\", {})", 1 + self.dice.below(2), self.condition_on("\"$each\"")),
            _ => self.condition_on(&item),
        })
    }

    pub(super) fn lowered_effect(&mut self) -> Option<String> {
        self.wants_any().then_some(())?;
        let item = self.item();
        Some(match self.dice.below(6) {
            0 => format!("Wear({})", self.item_where(|item| item.traits.contains(&"Wearable"))?),
            1 => format!("{}([\"One.\", \"Two.\"])", self.dice.pick(&["Cycle", "Sequence"])),
            2..=3 => format!("ForEach(\"#t\", [{}])", self.effect_on("\"$each\"")),
            _ => self.effect_on(&item),
        })
    }

    pub(super) fn lowered_rule(&mut self) -> Option<String> {
        let phase = *self.dice.pick(&["instead", "after"]);
        if self.wants(Flavour::Tags) {
            let verb =
                *self.dice.pick(&["take", "drop", "put", "hit"][..if phase == "after" { 3 } else { 4 }]);
            let variable = if ["put", "hit"].contains(&verb) && self.dice.percent(50) {
                "\"$second\""
            } else {
                "\"$item\""
            };
            let item = self.maybe(60, |_| ", item: \"#t\"".into());
            let (when, once) = (self.maybe(60, |this| this.condition_on(variable)), self.dice.percent(20));
            let then = format!("{}, {}", self.effect_on(variable), self.several(0, 1, Self::effect));
            return Some(format!(
                "({phase}: \"{verb}\"{item}, when: [{when}], once: {once}, then: [{then}])"
            ));
        }
        self.wants(Flavour::Seats).then_some(())?;
        let (verb, seat) = (*self.dice.pick(&["enter", "exit"]), self.item_where(is_seat)?);
        Some(format!(
            "({phase}: \"{verb}\", item: {seat}, when: {}, then: [{}])",
            self.conditions(0, Usage::Rule),
            self.effect()
        ))
    }
}
