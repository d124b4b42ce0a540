//! Small seeded worlds that mix every feature of the format.

pub mod aimed;
mod lowered;
mod puzzles;
mod story;

use std::fmt::Write;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use mazewright::{Lang, Loader, World};

const DIRECTIONS: [[&str; 2]; 5] =
    [["North", "South"], ["East", "West"], ["Up", "Down"], ["NorthEast", "SouthWest"], ["In", "Out"]];

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }
}

#[derive(Clone, Default)]
struct Item {
    id: String,
    traits: Vec<&'static str>,
    has_lid: bool,
    has_switch: bool,
    is_door: bool,
    /// It starts off stage, for a puzzle to bring on.
    is_prize: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Rule,
    Sight,
    Elsewhere,
}

/// Each but the first leans on what some reduction must take care over.
#[derive(Clone, Copy, PartialEq)]
enum Flavour {
    Mixed,
    /// Rules that fire once, only talk, and stand in one another's way.
    Shadowing,
    /// Things inside things, and conditions about where they are.
    Nesting,
    Darkness,
    /// Full hands, and clocks.
    Limits,
    /// Errands, prizes and levers, which share their flags and so get in one another's way.
    Puzzles,
    /// The same, with a patrol or a tide.
    Rounds,
    /// The same, with a carry limit, bags and things to wear.
    Hands,
    /// Things to enter and ride, which hold only so much.
    Seats,
    /// Followers, routes, backdrops and conversations.
    Company,
    /// Tags, marks, loops and the opening.
    Tags,
    /// People who take orders, and have submenus.
    Orders,
    /// Counters on items, arithmetic and typed numbers.
    Numbers,
    /// The time of day, and schedules.
    Timetables,
}

struct Writer {
    flavour: Flavour,
    dice: Dice,
    rooms: usize,
    items: Vec<Item>,
    /// The rules of the puzzles, and what the way out asks of them.
    puzzles: Vec<String>,
    rewards: Vec<String>,
}

pub fn random_source(seed: u64) -> String {
    use Flavour::{
        Company, Darkness, Hands, Limits, Mixed, Nesting, Puzzles, Rounds, Seats, Shadowing, Tags,
    };
    let flavours = [
        Mixed, Shadowing, Puzzles, Seats, Nesting, Mixed, Company, Darkness, Limits, Puzzles, Tags, Rounds,
        Hands, Puzzles,
    ];
    source_of(flavours[seed as usize % flavours.len()], seed)
}

/// A world with named endings and conditions, and with orders, numbers or timetables.
pub fn story_source(seed: u64) -> String {
    source_of(
        [Flavour::Orders, Flavour::Numbers, Flavour::Orders, Flavour::Timetables][seed as usize % 4],
        seed,
    )
}

fn source_of(flavour: Flavour, seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let (rooms, (items, puzzles, rewards)) = (2 + dice.below(4), Default::default());
    Writer { flavour, dice, rooms, items, puzzles, rewards }.world()
}

pub fn random_world(seed: u64) -> World {
    load(&random_source(seed))
}

pub fn load(source: &str) -> World {
    Loader::new(Lang::English).load("random.ron", source).unwrap_or_else(|error| panic!("{error}\n{source}"))
}

impl Writer {
    /// True half the time in a world of this flavour.
    fn leans_to(&mut self, flavour: Flavour) -> bool {
        self.flavour == flavour && self.dice.percent(50)
    }

    fn maybe(&mut self, chance: usize, write: impl FnOnce(&mut Self) -> String) -> String {
        if self.dice.percent(chance) { write(self) } else { String::new() }
    }

    fn several(&mut self, least: usize, most: usize, mut write: impl FnMut(&mut Self) -> String) -> String {
        let count = least + self.dice.below(most - least + 1);
        (0..count).map(|_| write(self)).collect::<Vec<_>>().join(", ")
    }

    fn room(&mut self) -> String {
        format!("\"r{}\"", self.dice.below(self.rooms))
    }

    fn item_where(&mut self, test: impl Fn(&Item) -> bool) -> Option<String> {
        let fitting: Vec<&Item> = self.items.iter().filter(|item| test(item)).collect();
        (!fitting.is_empty()).then(|| format!("\"{}\"", self.dice.pick(&fitting).id))
    }

    fn item(&mut self) -> String {
        self.item_where(|_| true).unwrap()
    }

    fn holder(&mut self) -> String {
        match self.dice.below(5) {
            0 => "\"player\"".into(),
            1 => "\"here\"".into(),
            2 => self.room(),
            _ => self.item_where(holds_things).unwrap_or_else(|| self.room()),
        }
    }

    fn setting(&mut self) -> Option<String> {
        if self.dice.percent(70) {
            Some(format!(
                "{}, {}",
                self.item_where(|item| item.has_lid)?,
                self.dice.pick(&["Open", "Closed", "Locked"])
            ))
        } else {
            Some(format!("{}, {}", self.item_where(|item| item.has_switch)?, self.dice.pick(&["On", "Off"])))
        }
    }

    fn condition(&mut self, usage: Usage) -> String {
        if self.leans_to(Flavour::Nesting) {
            return format!("In({}, {})", self.item(), self.holder());
        }
        if let Some(condition) = self.story_condition(usage).or_else(|| self.lowered_condition()) {
            return condition;
        }
        match self.dice.below(22) {
            0..=2 => format!("Has({})", self.item()),
            3..=4 => format!("At({})", self.room()),
            5..=6 => format!("In({}, {})", self.item(), self.holder()),
            7 => format!("Worn({})", self.item()),
            8..=9 => self.setting().map_or("Flag(\"f0\")".into(), |setting| format!("Is({setting})")),
            10 => format!("{}(\"c\", {})", self.dice.pick(&["AtLeast", "Exactly"]), self.dice.below(3)),
            11..=13 => format!("Not({})", self.condition(usage)),
            14 => format!(
                "{}([{}])",
                self.dice.pick(&["Any", "Any", "All"]),
                self.several(2, 2, |this| this.condition(usage))
            ),
            15 if usage != Usage::Sight => "Dark".into(),
            16 if usage != Usage::Sight => format!("Reachable({})", self.item()),
            17 if usage == Usage::Rule => format!("Entered({})", self.room()),
            18 if usage == Usage::Rule => format!("Going({})", self.dice.pick(DIRECTIONS.as_flattened())),
            19 if usage == Usage::Rule && self.dice.percent(30) => "Spun".into(),
            _ => format!("Flag(\"f{}\")", self.dice.below(2)),
        }
    }

    fn conditions(&mut self, least: usize, usage: Usage) -> String {
        format!("[{}]", self.several(least, least + 1, |this| this.condition(usage)))
    }

    fn effect(&mut self) -> String {
        if let Some(effect) = self.story_effect().or_else(|| self.lowered_effect()) {
            return effect;
        }
        match self.dice.below(24) {
            0..=4 => format!("Set(\"f{}\")", self.dice.below(2)),
            5 => format!("Clear(\"f{}\")", self.dice.below(2)),
            6..=7 => format!("Add(\"c\", {})", self.dice.pick(&[1, 1, -1])),
            8 => format!("SetTo(\"c\", {})", self.dice.below(3)),
            9..=11 => format!("Move({}, {})", self.item(), self.holder()),
            12..=13 => format!("Destroy({})", self.item()),
            14 => format!("Swap({}, {})", self.item(), self.item()),
            15..=16 => self.setting().map_or("Score(1)".into(), |setting| format!("Make({setting})")),
            17..=18 => format!("Goto({})", self.room()),
            19 => format!(
                "If({}, [{}], [{}])",
                self.conditions(1, Usage::Rule),
                self.effect(),
                self.several(0, 1, Self::effect)
            ),
            20 => format!("{}(\"End.\")", self.dice.pick(&["Win", "Lose"])),
            _ => "Say(\"Count {c}.\")".into(),
        }
    }

    fn rule(&mut self) -> String {
        if self.leans_to(Flavour::Shadowing) {
            let (verb, when) =
                (*self.dice.pick(&["take", "take", "push", "drop", "any"]), self.conditions(0, Usage::Rule));
            let (once, effect) = (self.dice.percent(70), self.maybe(50, Self::effect));
            return format!(
                "(instead: \"{verb}\", item: \"i0\", when: {when}, once: {once}, then: [Say(\"Hm.\"), {effect}])"
            );
        }
        if let Some(rule) = self.story_rule().or_else(|| self.lowered_rule()) {
            return rule;
        }
        let is_after = self.dice.percent(40);
        let built_in = [
            "any", "any", "go", "go", "take", "take", "drop", "put", "open", "close", "unlock", "lock",
            "wear", "remove", "light", "douse", "examine", "read", "wait",
        ];
        let others = ["push", "pull", "use", "give", "ask", "say", "zap"];
        let verb = *if is_after || self.dice.percent(55) {
            self.dice.pick(&built_in)
        } else {
            self.dice.pick(&others)
        };
        let mut rule = format!("({}: \"{verb}\"", if is_after { "after" } else { "instead" });
        if !["go", "wait", "say"].contains(&verb) {
            rule += &self.maybe(if verb == "any" { 30 } else { 80 }, |this| {
                format!(", item: [{}]", this.several(1, 2, Self::item))
            });
        }
        if ["put", "use", "give", "zap", "unlock"].contains(&verb) {
            rule += &self.maybe(50, |this| format!(", second: {}", this.item()));
        } else if ["ask", "say"].contains(&verb) {
            rule += &self.maybe(70, |this| format!(", topic: [\"t{}\"]", this.dice.below(2)));
        }
        let least = usize::from(["any", "go"].contains(&verb));
        rule += &format!(", when: {}", self.conditions(least, Usage::Rule));
        if !is_after && self.dice.percent(30) {
            return rule + ", refuse: \"No.\")";
        }
        format!("{rule}, once: {}, then: [{}])", self.dice.percent(30), self.several(1, 2, Self::effect))
    }

    fn plan_items(&mut self) {
        for number in 0..(1 + self.dice.below(4)).max(if self.flavour == Flavour::Orders { 2 } else { 1 }) {
            let kinds: [&[&str]; 10] = [
                &[],
                &[],
                &[],
                &["Wearable"],
                &["Container"],
                &["Container"],
                &["Container", "Fixed"],
                &["Surface"],
                &["Person"],
                &["Fixed"],
            ];
            let traits = if number == 0 && [Flavour::Orders, Flavour::Timetables].contains(&self.flavour) {
                vec!["Person"]
            } else if self.leans_to(Flavour::Nesting) {
                vec!["Container"]
            } else if let Some(traits) = self.lowered_traits() {
                traits
            } else if self.leans_to(Flavour::Hands) {
                self.dice.pick(&kinds[2..5]).to_vec()
            } else {
                self.dice.pick(&kinds).to_vec()
            };
            let has_lid = self.dice.percent(if traits.contains(&"Container") { 65 } else { 4 });
            let has_switch = self.leans_to(Flavour::Darkness) || self.dice.percent(15);
            self.items.push(Item {
                id: format!("i{number}"),
                traits,
                has_lid,
                has_switch,
                ..Item::default()
            });
        }
        for number in 0..*self.dice.pick(&[0, 0, 1, 1, 2]) {
            self.items.push(Item {
                id: format!("d{number}"),
                has_lid: true,
                is_door: true,
                ..Item::default()
            });
        }
    }

    fn item_source(&mut self, position: usize) -> String {
        let item = self.items[position].clone();
        let mut fields = format!("traits: [{}]", item.traits.join(", "));
        fields += &self.lowered_fields(position);
        fields += &self.story_fields(position, &fields);
        if !item.is_door && !fields.contains("route:") {
            let earlier = |other: &Item| holds_things(other) && other.id < item.id;
            fields += &match self.dice.below(12) {
                _ if item.is_prize => String::new(),
                _ if fields.contains("schedule:") || fields.contains("obeys:") => ", at: \"r0\"".into(),
                0 => String::new(),
                1..=2 => format!(", at: \"player\", worn: {}", item.traits.contains(&"Wearable")),
                3..=5 => format!(", at: {}", self.item_where(earlier).unwrap_or_else(|| "\"r0\"".into())),
                _ => format!(", at: {}", self.room()),
            };
            fields += &self
                .maybe(if item.has_switch { 80 } else { 15 }, |this| format!(", shines: {}", this.toggle()));
        }
        if item.has_lid {
            fields += &format!(", state: {}", self.dice.pick(&["Open", "Closed", "Locked"]));
            fields +=
                &self.maybe(65, |this| format!(", key: {}", this.item_where(|key| !key.is_door).unwrap()));
        }
        if item.has_switch {
            fields += &format!(", switch: {}", self.dice.pick(&["On", "Off"]));
        }
        format!("\"{}\": ({fields})", item.id)
    }

    fn toggle(&mut self) -> String {
        if self.dice.percent(75) { "true".into() } else { self.conditions(1, Usage::Sight) }
    }

    fn links(&mut self) -> String {
        let mut pairs: Vec<(usize, usize)> =
            (1..self.rooms).map(|room| (self.dice.below(room), room)).collect();
        pairs.extend(
            (0..self.dice.below(3))
                .map(|_| (self.dice.below(self.rooms), self.dice.below(self.rooms)))
                .collect::<Vec<_>>(),
        );
        pairs.push((self.dice.below(self.rooms), self.rooms));
        let (mut taken, mut links) = (Vec::new(), String::new());
        for (from, to) in pairs {
            let is_free = |[out, back]: &[&str; 2]| {
                !taken.contains(&(from, out.to_string())) && !taken.contains(&(to, back.to_string()))
            };
            let free: Vec<[&str; 2]> =
                DIRECTIONS.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).filter(is_free).collect();
            let Some(&[out, back]) = free.get(self.dice.below(free.len().max(1))) else { continue };
            taken.extend([(from, out.to_string()), (to, back.to_string())]);
            let door = self.maybe(35, |this| {
                this.item_where(|item| item.is_door).map_or(String::new(), |door| format!(", door: {door}"))
            });
            let when = self.maybe(if to == self.rooms { 60 } else { 12 }, |this| {
                format!(", when: [{}]", this.condition(Usage::Elsewhere))
            });
            let is_guarded = to == self.rooms && !self.rewards.is_empty();
            let when = if is_guarded { format!(", when: [{}]", self.rewards.join(", ")) } else { when };
            let hidden = self.maybe(8, |this| format!(", hidden: {}", this.conditions(1, Usage::Sight)));
            // A schedule must be able to be walked.
            let one_way = self.dice.percent(15) && self.flavour != Flavour::Timetables;
            writeln!(
                links,
                "    (from: \"r{from}\", dir: {out}, to: \"r{to}\", one_way: {one_way}{door}{when}{hidden}),"
            )
            .unwrap();
        }
        links
    }

    fn world(&mut self) -> String {
        self.plan_items();
        self.plan_puzzles();
        let mut text = String::from(
            "Rooms(version: 1, title: \"Random\", start: \"r0\", flags: [\"f0\", \"f1\", \"f2\"], verbs: {\"zap\": []},\n",
        );
        text += &self.lowered_header();
        text += &self.story_header();
        let has_goal = self.dice.percent(80);
        text += &if has_goal { format!("  goal: \"r{}\",\n", self.rooms) } else { String::new() };
        text += &self.maybe(12, |this| format!("  move_limit: {},\n", 2 + this.dice.below(8)));
        text += &self
            .maybe(if [Flavour::Limits, Flavour::Hands].contains(&self.flavour) { 80 } else { 15 }, |this| {
                format!("  carry_limit: {},\n", 1 + this.dice.below(2))
            });
        text += &self.maybe(15, |this| {
            format!("  allow_dead_ends: [(when: {})],\n", this.conditions(1, Usage::Elsewhere))
        });
        let is_clock = self.leans_to(Flavour::Limits) || self.puzzles.is_empty() && self.dice.percent(20);
        text += &format!(
            "  untimed: {}, counters: {{\"c\": (max: 2, start: {}, clock: {is_clock})}},\n  rooms: {{\n",
            is_clock && self.dice.percent(30),
            self.dice.below(2),
        );
        for room in 0..=self.rooms {
            let behaviour = *self
                .dice
                .pick(&["Normal", "Normal", "Normal", "Normal", "Normal", "Normal", "Mirror", "Dizzy"]);
            let dark = self.maybe(if self.flavour == Flavour::Darkness { 55 } else { 18 }, |this| {
                format!(", dark: {}", this.toggle())
            });
            let tags = if room % 2 == 1 { ", tags: [\"odd\"]" } else { "" };
            writeln!(text, "    \"r{room}\": (behaviour: {behaviour}{dark}{tags}),").unwrap();
        }
        text += &format!("  }},\n  links: [\n{}  ],\n  items: {{\n", self.links());
        for position in 0..self.items.len() {
            writeln!(text, "    {},", self.item_source(position)).unwrap();
        }
        text += "  },\n  rules: [\n";
        let mut rules = std::mem::take(&mut self.puzzles);
        for _ in 0..self.dice.below(if rules.is_empty() { 6 } else { 3 }) {
            rules.insert(self.dice.below(rules.len() + 1), self.rule());
        }
        rules.extend(self.ending_rules());
        for rule in rules {
            writeln!(text, "    {rule},").unwrap();
        }
        if !has_goal {
            let when = if self.rewards.is_empty() {
                self.conditions(1, Usage::Rule)
            } else {
                format!("[{}]", self.rewards.join(", "))
            };
            writeln!(text, "    (after: \"any\", when: {when}, then: [Win(\"Won.\")]),").unwrap();
        }
        text + "  ],\n)\n"
    }
}

fn holds_things(item: &Item) -> bool {
    item.traits.iter().any(|one| ["Container", "Surface", "Person"].contains(one))
}
