//! Endings, named conditions, orders, submenus, numbers and time. Only the worlds of `story_source` have them.

use super::{DIRECTIONS, Flavour, Usage, Writer};

const TIMES: [&str; 4] = ["23:50", "23:55", "00:05", "00:10"];
const COUNTERS: [&str; 3] = ["\"c\"", "\"i0.level\"", "\"i0.price\""];

impl Writer {
    fn is_story(&self) -> bool {
        [Flavour::Orders, Flavour::Numbers, Flavour::Timetables].contains(&self.flavour)
    }

    pub(super) fn story_header(&mut self) -> String {
        if !self.is_story() {
            return String::new();
        }
        let mut header = format!(
            "  endings: {{\"good\": (wins: true), \"bad\": ()}}, conditions: {{\"ready\": [Any([Flag(\"f0\"), Has({})])]}},\n",
            self.item()
        );
        if self.flavour == Flavour::Timetables {
            let when = self.maybe(30, |this| this.condition(Usage::Rule));
            header += &format!("  time: (start: \"23:45\", step: 5, end: \"00:10\", when: [{when}]),\n");
        }
        header
    }

    pub(super) fn story_fields(&mut self, position: usize, so_far: &str) -> String {
        let is_person = self.items[position].traits.contains(&"Person");
        match self.flavour {
            Flavour::Numbers if position == 0 => {
                ", counters: {\"level\": (max: 2, start: 1), \"price\": 1}".into()
            }
            Flavour::Numbers => {
                self.maybe(60, |this| format!(", counters: {{\"price\": {}}}", this.dice.below(3)))
            }
            Flavour::Timetables if is_person && !so_far.contains("route:") => {
                let stops =
                    TIMES.map(|at| self.maybe(50, |this| format!("(at: \"{at}\", to: {}), ", this.room())));
                format!(", schedule: [{}]", stops.concat())
            }
            Flavour::Orders if is_person => {
                let verbs = ["go", "take", "drop", "give", "put", "open", "close", "unlock", "light"];
                let obeyed = verbs.map(|verb| self.maybe(60, |_| format!("\"{verb}\", "))).concat();
                let choices =
                    if so_far.contains("choices:") { String::new() } else { self.maybe(35, Self::submenu) };
                format!(", obeys: [{obeyed}\"wait\"]{choices}")
            }
            _ => String::new(),
        }
    }

    fn submenu(&mut self) -> String {
        let [once, back] = [(); 2].map(|()| self.dice.percent(50));
        let (when, effect) = (self.conditions(0, Usage::Elsewhere), self.effect());
        format!(
            ", choices: [\n      (id: \"t0\", text: \"Well?\", once: {once}, choices: [\n      (id: \"t1\", text: \"So?\", when: {when}, back: {back}, then: [{effect}])])]"
        )
    }

    pub(super) fn story_condition(&mut self, usage: Usage) -> Option<String> {
        (self.is_story() && self.dice.percent(45)).then_some(())?;
        Some(match self.flavour {
            _ if self.dice.percent(15) => "Holds(\"ready\")".into(),
            Flavour::Numbers => {
                let comparison = *self.dice.pick(&["AtLeast", "AtMost", "Exactly"]);
                format!("{comparison}({}, {})", self.dice.pick(&COUNTERS), self.dice.pick(&COUNTERS))
            }
            Flavour::Timetables if self.dice.percent(60) => {
                format!("{}(\"{}\")", self.dice.pick(&["Since", "Before"]), self.dice.pick(&TIMES))
            }
            _ if usage != Usage::Sight && self.dice.percent(20) => "Reachable(\"i0\")".into(),
            _ if self.dice.percent(50) => format!("In(\"i0\", {})", self.room()),
            _ => format!("In({}, \"i0\")", self.item()),
        })
    }

    pub(super) fn story_effect(&mut self) -> Option<String> {
        (self.is_story() && self.dice.percent(if self.flavour == Flavour::Numbers { 50 } else { 15 }))
            .then_some(())?;
        Some(match self.dice.below(8) {
            0 => format!("End(\"{}\", \"Over.\")", self.dice.pick(&["good", "bad"])),
            1 => "Sometimes(2, [\"{if ready}One{else}{c|two|three}{end}.\", \"Four.\"])".into(),
            _ if self.flavour == Flavour::Numbers => {
                let effect = *self.dice.pick(&["Add", "Subtract", "SetTo"]);
                format!("{effect}({}, {})", self.dice.pick(&COUNTERS[..2]), self.dice.pick(&COUNTERS))
            }
            _ => "If([Holds(\"ready\")], [Set(\"f1\")])".into(),
        })
    }

    pub(super) fn story_rule(&mut self) -> Option<String> {
        (self.is_story() && self.dice.percent(50)).then_some(())?;
        let (when, effect) = (self.maybe(50, |this| this.condition(Usage::Rule)), self.effect());
        Some(match (self.flavour, self.dice.below(5)) {
            (Flavour::Numbers, 0..=2) => format!(
                "(instead: \"zap\", item: \"#t\", number: (0, 2), when: [{when}], then: [SetTo(\"$item.level\", \"$number\")])"
            ),
            (Flavour::Numbers, _) => format!(
                "(instead: \"buy\", when: [AtLeast(\"c\", \"$item.price\")], then: [Subtract(\"c\", \"$item.price\"), {effect}])"
            ),
            (Flavour::Orders, 0) => {
                let way = self.dice.pick(DIRECTIONS.as_flattened());
                format!("(instead: \"go\", actor: \"i0\", when: [Going({way})], then: [{effect}])")
            }
            (Flavour::Orders, 1) => {
                let (phase, actor) =
                    (self.dice.pick(&["instead", "after"]), self.dice.pick(&["i0", "i0", "player"]));
                let when = self.conditions(1, Usage::Rule);
                format!("({phase}: \"any\", actor: \"{actor}\", when: {when}, then: [{effect}])")
            }
            (Flavour::Orders, 2) => {
                format!("(after: \"wait\", actor: \"i0\", when: [{when}], then: [{effect}])")
            }
            (Flavour::Orders, _) => {
                let (verb, item) = (*self.dice.pick(&["take", "drop", "give", "push", "put"]), self.item());
                let actor = self.dice.pick(&["\"i0\"", "[\"i0\", \"player\"]"]);
                format!(
                    "(instead: \"{verb}\", actor: {actor}, item: {item}, when: [{when}], then: [{effect}])"
                )
            }
            _ => return None,
        })
    }

    pub(super) fn ending_rules(&mut self) -> Vec<String> {
        let endings: &[&str] = if self.is_story() { &["good", "bad"] } else { &[] };
        let rule = |ending| {
            let when = self.conditions(2, Usage::Rule);
            format!("(instead: \"pray\", when: {when}, then: [End(\"{ending}\", \"Amen.\")])")
        };
        endings.iter().map(rule).collect()
    }
}
