//! Tiny worlds that each combine a few of the features that reductions must take most care over. Every feature offers
//! some conditions, and the ways out and the other features' rules draw on those.

use super::Dice;

const ROOMS: [&str; 3] = ["r0", "r1", "r2"];
const THINGS: [&str; 3] = ["a", "b", "c"];

struct Writer {
    dice: Dice,
    /// Features meet more often if they lean towards one room.
    favourite_room: &'static str,
    conditions: Vec<String>,
    items: Vec<String>,
    counters: Vec<String>,
    rules: Vec<String>,
    allowed: Vec<String>,
    /// Things that start in the player's hands, and those that start off stage.
    held: Vec<&'static str>,
    gifts: Vec<&'static str>,
}

pub fn aimed_source(seed: u64) -> String {
    let mut writer = Writer {
        dice: Dice::new(seed),
        favourite_room: ROOMS[1 + seed as usize % 2],
        conditions: Vec::new(),
        items: Vec::new(),
        counters: Vec::new(),
        rules: Vec::new(),
        allowed: Vec::new(),
        held: Vec::new(),
        gifts: Vec::new(),
    };
    let mut features: Vec<fn(&mut Writer)> = vec![
        Writer::count_of_things,
        Writer::fixed_holder,
        Writer::thing_that_sticks,
        Writer::two_wishes,
        Writer::flag_set_on_every_move,
        Writer::rounds,
        Writer::deadline,
        Writer::thing_that_spoils,
    ];
    for _ in 0..1 + writer.dice.below(3) {
        let feature = features.swap_remove(writer.dice.below(features.len()));
        feature(&mut writer);
    }
    writer.world()
}

/// The same game with twenty switches that do nothing, so that plain search cannot finish. `hum` flips one, and
/// otherwise passes a move as `wait` does. A condition that never holds reads them, so they cannot be left out.
pub fn padded(source: &str) -> String {
    let each = |write: &dyn Fn(usize) -> String| (0..20).map(|n| write(n) + ", ").collect::<String>();
    let flips = each(&|n| {
        format!(
            r#"(instead: "hum", topic: ["p{n}"], then: [If([Exactly("p{n}", 0)], [SetTo("p{n}", 1)], [SetTo("p{n}", 0)])])"#
        )
    });
    let all_on = each(&|n| format!(r#"AtLeast("p{n}", 1)"#));
    let never = format!(r#"(when: [AtLeast("p0", 1), Not(Exactly("p0", 1)), {all_on}])"#);
    source
        .replacen(
            "counters: {",
            &format!("verbs: {{\"hum\": []}}, counters: {{{}", each(&|n| format!(r#""p{n}": (max: 2)"#))),
            1,
        )
        .replacen("rules: [", &format!("rules: [{flips}"), 1)
        .replacen("allow_dead_ends: [", &format!("allow_dead_ends: [{never}, "), 1)
}

impl Writer {
    fn room(&mut self) -> &'static str {
        if self.dice.percent(40) { self.favourite_room } else { self.dice.pick::<&str>(&ROOMS) }
    }

    fn thing(&mut self) -> &'static str {
        self.dice.pick::<&str>(&THINGS)
    }

    fn plain_condition(&mut self) -> String {
        let thing = self.thing();
        match self.dice.below(6) {
            0 => format!(r#"Worn("{thing}")"#),
            1 => format!(r#"In("{thing}", "{}")"#, self.room()),
            _ => format!(r#"Has("{thing}")"#),
        }
    }

    fn condition(&mut self) -> String {
        if self.conditions.is_empty() || self.dice.percent(20) {
            return self.plain_condition();
        }
        let condition = self.dice.pick(&self.conditions).clone();
        if self.dice.percent(15) { format!("Not({condition})") } else { condition }
    }

    fn count_of_things(&mut self) {
        let test =
            *self.dice.pick(&[r#"Has("$each")"#, r#"In("$each", "player")"#, r#"In("$each", "here")"#]);
        self.conditions.push(format!(r##"AtLeastOf({}, "#thing", {test})"##, 1 + self.dice.below(2)));
    }

    fn fixed_holder(&mut self) {
        let (thing, room, other) = (self.thing(), self.room(), self.room());
        let traits = match self.dice.below(4) {
            0 => "[Fixed, Container], state: Open".into(),
            1 => "[Fixed, Surface]".into(),
            _ => format!(r#"[Scenery, Container], also_in: ["{other}"]"#),
        };
        self.items.push(format!(r#""box": (at: "{room}", traits: {traits})"#));
        let condition = match self.dice.below(4) {
            0 => format!(r#"Within("{thing}", "box")"#),
            1 => format!(r#"Within("{thing}", "{room}"), Not(In("{thing}", "{room}"))"#),
            _ => {
                self.rules.push(format!(
                    r#"(instead: "rub", item: "{thing}", when: [At("{other}"), In("{thing}", "box")], then: [Set("rubbed")])"#
                ));
                r#"Flag("rubbed")"#.into()
            }
        };
        self.conditions.push(format!("All([{condition}])"));
    }

    fn thing_that_sticks(&mut self) {
        let [thing, one, other] = *self.dice.pick(&[["a", "b", "c"], ["b", "c", "a"], ["c", "a", "b"]]);
        self.rules.push(format!(r#"(instead: ["drop", "put", "wear"], item: "{thing}", refuse: "No.")"#));
        if self.dice.percent(70) {
            self.held.push(thing);
        }
        self.conditions.push(format!(r#"All([Has("{one}"), Has("{other}")])"#));
    }

    /// Either a flag or a gift, so what matters differs from one component to the next.
    fn two_wishes(&mut self) {
        let (gift, price) = (self.thing(), self.condition());
        self.gifts.push(gift);
        self.rules.extend([
            r#"(instead: "pray", when: [Not(Flag("rich"))], then: [Set("wise")])"#.into(),
            format!(
                r#"(instead: "sing", when: [Not(Flag("wise")), Not(Flag("rich")), {price}], then: [Set("rich"), Move("{gift}", "player")])"#
            ),
        ]);
        self.conditions.push(format!(r#"Any([Flag("wise"), Has("{gift}")])"#));
    }

    fn flag_set_on_every_move(&mut self) {
        let (cause, room) = (self.condition(), self.room());
        let reading = *self.dice.pick(&[r#"Flag("seen")"#, r#"Not(Flag("seen"))"#]);
        self.rules.extend([
            format!(r#"(after: "any", then: [If([{cause}], [Set("seen")], [Clear("seen")])])"#),
            format!(r#"(after: "any", once: true, when: [At("{room}"), {reading}], then: [Set("roused")])"#),
        ]);
        let conditions = [r#"Not(Flag("roused"))"#, r#"Not(Flag("roused"))"#, r#"Flag("roused")"#, reading];
        self.conditions.push(self.dice.pick(&conditions).to_string());
        if self.dice.percent(50) {
            self.allowed.push(r#"Flag("roused")"#.into());
        }
    }

    /// One or two things that change on every move. The player may be able to put them out of step.
    fn rounds(&mut self) {
        let (first, mut signs) = (self.dice.below(3), Vec::new());
        for kind in (first..).take(1 + usize::from(self.dice.percent(70))) {
            let (one, other) = (self.room(), self.room());
            signs.push(match kind % 3 {
                0 => {
                    self.items.push(format!(r#""guard": (traits: [Person], route: ["{one}", "{other}"])"#));
                    format!(r#"In("guard", "{other}")"#)
                }
                1 => {
                    self.items.push(format!(r#""beacon": (at: "{one}", traits: [Fixed], switch: Off)"#));
                    let blink = r#"If([Is("beacon", On)], [Make("beacon", Off)], [Make("beacon", On)])"#;
                    self.rules.push(format!(r#"(after: "any", then: [{blink}])"#));
                    format!(r#"Is("beacon", {})"#, self.dice.pick(&["On", "Off"]))
                }
                _ => {
                    let (top, again) = (1 + self.dice.below(3), self.dice.below(2));
                    self.counters.push(format!(r#""tide": (max: {top})"#));
                    let turn = format!(
                        r#"If([Exactly("tide", {top})], [SetTo("tide", {again})], [Add("tide", 1)])"#
                    );
                    self.rules.push(format!(r#"(after: "any", then: [{turn}])"#));
                    format!(r#"Exactly("tide", {})"#, self.dice.below(top + 1))
                }
            });
        }
        self.conditions.push(format!("All([{}])", signs.join(", ")));
    }

    /// A count that stops at its top, so its first phases never come back.
    fn deadline(&mut self) {
        let top = 2 + self.dice.below(5);
        self.counters.push(format!(r#""hour": (max: {top})"#));
        self.rules.push(r#"(after: "any", then: [Add("hour", 1)])"#.into());
        self.conditions.push(format!(r#"AtMost("hour", {})"#, top - 1));
        if self.dice.percent(60) {
            self.allowed.push(format!(r#"AtLeast("hour", {top})"#));
        }
    }

    fn thing_that_spoils(&mut self) {
        let thing = self.thing();
        self.rules.push(format!(r#"(instead: "eat", item: "{thing}", then: [Destroy("{thing}")])"#));
        self.conditions.push(format!(r#"Has("{thing}")"#));
        if self.dice.percent(30) {
            self.allowed.push(format!(r#"OffStage("{thing}")"#));
        }
    }

    fn thing_source(&mut self, thing: &str) -> String {
        let at = match self.dice.below(5) {
            _ if self.gifts.contains(&thing) => String::new(),
            _ if self.held.contains(&thing) => r#"at: "player", "#.into(),
            0 => r#"at: "player", "#.into(),
            _ => format!(r#"at: "{}", "#, self.room()),
        };
        let traits = if self.dice.percent(25) { "Wearable" } else { "" };
        format!(r#""{thing}": ({at}traits: [{traits}], tags: ["thing"])"#)
    }

    fn world(&mut self) -> String {
        let mut links = vec![
            r#"(from: "r0", dir: East, to: "r1")"#.into(),
            format!(
                r#"(from: "{}", dir: Down, to: "r2", one_way: {})"#,
                self.dice.pick(&ROOMS[..2]),
                self.dice.percent(30)
            ),
        ];
        for way in ["North", "South"].into_iter().take(1 + self.dice.below(2)) {
            let needs: Vec<String> = (0..1 + self.dice.below(2)).map(|_| self.condition()).collect();
            let (room, needs) = (self.room(), needs.join(", "));
            links.push(format!(r#"(from: "{room}", dir: {way}, to: "out", one_way: true, when: [{needs}])"#));
        }
        let things = THINGS.map(|thing| self.thing_source(thing));
        let in_hand = things.iter().filter(|thing| thing.contains("player")).count();
        let limit = match self.dice.below(3) {
            0 => String::new(),
            limit => format!("carry_limit: {},", limit.max(in_hand)),
        };
        let allowed: Vec<String> = self.allowed.iter().map(|when| format!("(when: [{when}])")).collect();
        let lines = |entries: &[String]| {
            entries.iter().map(|entry| format!("        {entry},\n")).collect::<String>()
        };
        format!(
            r#"Rooms(
    version: 1, title: "Aimed", start: "r0", goal: "out", {limit}
    rooms: {{"r0": (), "r1": (), "r2": (), "out": ()}},
    flags: ["rubbed", "wise", "rich", "seen", "roused"],
    counters: {{{}}},
    allow_dead_ends: [{}],
    links: [
{}    ],
    items: {{
{}{}    }},
    rules: [
{}    ],
)
"#,
            self.counters.join(", "),
            allowed.join(", "),
            lines(&links),
            lines(&things),
            lines(&self.items),
            lines(&self.rules),
        )
    }
}
