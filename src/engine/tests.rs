//! The rules of a move, which worlds are written against.

use super::*;
use crate::base::lang::Lang;
use crate::world::{Behaviour, Direction, World};

/// A game that starts in room `a`.
struct Playing {
    world: World,
    game: Game<IndexedState>,
}

#[derive(Default)]
struct Heard(Vec<String>);

impl<S> Observer<'_, S> for Heard {
    fn notice(&mut self, event: Event, _: &S) {
        match event {
            Event::Said(text) | Event::Ended(text) => self.0.push(text.plain(Lang::English).into()),
            Event::Did(phrase) => self.0.push(format!("<{:?}>", phrase.verb)),
            Event::Walked { direction, .. } => self.0.push(format!("<{direction}>")),
            Event::Spun => self.0.push("<spun>".into()),
            _ => {}
        }
    }
}

fn start(fields: &str) -> Playing {
    let world = crate::random_world::load(&format!(r#"Rooms(version: 1, title: "T", start: "a", {fields})"#));
    let game = Game::new(&world).with_state(IndexedState::new(&world, State::start(&world)));
    Playing { world, game }
}

/// Room `b` lies north of room `a`.
fn two_rooms(fields: &str) -> Playing {
    start(&format!(r#"rooms: {{"a": (), "b": ()}}, links: [(from: "a", dir: North, to: "b")], {fields}"#))
}

impl Playing {
    /// Plays each canonical command. Beside it stands what must be heard, or `!` and the kind or words of the refusal.
    #[track_caller]
    fn play(&mut self, turns: &[(&str, &str)]) -> &mut Playing {
        for (command, expected) in turns {
            let action = Action::from_canonical(&self.world, command).unwrap();
            let before = (self.game.state.packed().clone(), self.game.moves);
            let mut heard = Heard::default();
            let result = self.game.play(&self.world, action, &mut heard);
            let found = match result {
                Ok(()) => heard.0.join(" "),
                Err(Refusal::Authored(text)) => format!("!{}", text.plain(Lang::English)),
                Err(refusal) => format!("!{refusal:?}").split('(').next().unwrap().into(),
            };
            assert_eq!(found, *expected, "after {command:?}");
            if result.is_err() {
                assert_eq!(
                    (self.game.state.packed().clone(), self.game.moves),
                    before,
                    "{command:?} was refused"
                );
            }
        }
        self
    }

    fn scene(&self) -> Scene<'_, '_, IndexedState> {
        Scene::new(&self.world, &self.game.state)
    }

    /// The ids of the items within reach. The two ways of finding them must agree.
    fn reach(&self) -> Vec<&str> {
        let listed = self.scene().within_reach();
        assert_eq!(listed, Vec::from_iter(self.world.items.ids().filter(|&item| self.scene().reaches(item))));
        listed.into_iter().map(|item| &*self.world.items[item].id).collect()
    }
}

#[test]
fn a_mirror_reverses_the_compass_and_a_dizzy_room_spins_east_and_west() {
    use Direction::*;
    assert_eq!([NorthEast, Up, In].map(|way| travel(Behaviour::Mirror, way)), [SouthWest, Up, In].map(Some));
    assert_eq!([East, West, North].map(|way| travel(Behaviour::Dizzy, way)), [None, None, Some(North)]);
    for way in Direction::CLOCKWISE {
        assert_eq!(travel(Behaviour::Normal, way), Some(way));
        assert_eq!(travel(Behaviour::Mirror, typed_for(Behaviour::Mirror, way)), Some(way));
        assert_eq!(can_leave(Behaviour::Dizzy, way), !matches!(way, East | West));
    }
}

#[test]
fn reach_extends_into_surfaces_and_open_containers_but_not_to_what_people_hold() {
    let mut playing = two_rooms(
        r#"items: {"shelf": (at: "a", traits: [Surface]), "jar": (at: "shelf", traits: [Container], state: Closed),
        "bean": (at: "jar"), "cook": (at: "a", traits: [Person]), "spoon": (at: "cook"), "far": (at: "b")}"#,
    );
    assert_eq!(playing.reach(), ["shelf", "jar", "cook"]);
    playing.play(&[("take bean", "!OutOfReach"), ("take spoon", "!OutOfReach"), ("take far", "!OutOfReach")]);
    playing.play(&[("open jar", "<Open>"), ("take bean", "<Take>")]);
}

#[test]
fn in_the_dark_only_what_is_carried_doors_and_things_that_shine_are_in_reach() {
    let mut playing = start(
        r#"rooms: {"a": (dark: true), "b": ()}, links: [(from: "a", dir: North, to: "b", door: "gate")],
        items: {"gate": (state: Closed), "pin": (at: "a"), "torch": (at: "a", switch: Off, shines: true),
            "tin": (at: "player", traits: [Container], state: Open)}"#,
    );
    assert_eq!(playing.reach(), ["gate", "torch", "tin"]);
    assert_eq!(playing.play(&[("light torch", "<Light>")]).reach(), ["gate", "pin", "torch", "tin"]);
    playing.play(&[("take torch", "<Take>"), ("put torch in tin", "<Put>")]);
    assert!(!playing.scene().is_dark());
    assert!(playing.play(&[("close tin", "<Close>")]).scene().is_dark());
}

#[test]
fn a_fixed_lamp_lights_only_the_room_that_it_is_in_now() {
    let mut playing = start(
        r#"rooms: {"a": (dark: true), "b": (dark: true), "c": (dark: true)},
        links: [(from: "a", dir: East, to: "b"), (from: "b", dir: East, to: "c")],
        items: {"wisp": (at: "a", traits: [Fixed], shines: true), "stove": (at: "c", traits: [Fixed], shines: true)},
        rules: [(after: "wait", then: [Move("wisp", "here")])]"#,
    );
    let turns = [("e", "<e>"), ("e", "<e>"), ("w", "<w>"), ("wait", "<Wait>"), ("w", "<w>")];
    assert_eq!(turns.map(|turn| playing.play(&[turn]).scene().is_dark()), [true, false, true, false, true]);
}

#[test]
fn what_is_shown_must_be_held_before_any_rule_is_tried() {
    let fields = r#"items: {"cook": (at: "a", traits: [Person]), "stove": (at: "a", traits: [Fixed])},
        rules: [(instead: "show", then: [Say("Seen.")])]"#;
    two_rooms(fields).play(&[("show stove to cook", "!NotHeld")]);
}

#[test]
fn a_dizzy_spin_runs_only_the_rules_after_any() {
    let fields = r#"rooms: {"a": (behaviour: Dizzy)}, rules: [(instead: "go", refuse: "Held."),
        (after: "go", then: [Say("Went.")]), (after: "any", then: [Say("Tick.")])]"#;
    start(fields).play(&[("e", "<spun> Tick."), ("n", "!Held.")]);
}

#[test]
fn going_is_tested_after_the_mirror_and_needs_no_link() {
    let fields = r#"rooms: {"a": (behaviour: Mirror)}, rules: [(instead: "go", when: [Going(SouthWest)], then: [Say("Bent.")]),
        (instead: "go", when: [Going(Up)], then: [Say("Straight.")])]"#;
    start(fields).play(&[("ne", "Bent."), ("sw", "!NoExit"), ("u", "Straight.")]);
}

#[test]
fn the_first_instead_rule_wins_and_silences_rules_after_its_verb() {
    let rules = r#"rules: [(instead: "wait", once: true, then: [Say("One.")]), (instead: "any", once: true, then: [Say("Two.")]),
        (after: "wait", then: [Say("Waited.")]), (after: "any", then: [Say("Tick.")])]"#;
    two_rooms(rules).play(&[
        ("wait", "One. Tick."),
        ("wait", "Two. Tick."),
        ("wait", "<Wait> Waited. Tick."),
    ]);
}

#[test]
fn after_rules_are_each_tested_once_in_file_order() {
    let fields = r#"flags: ["f"], rules: [(after: "any", when: [Flag("f")], then: [Say("Early.")]),
        (after: "wait", then: [Set("f")]), (after: "any", when: [Flag("f")], then: [Say("Late.")])]"#;
    two_rooms(fields).play(&[("wait", "<Wait> Late."), ("wait", "<Wait> Early. Late.")]);
}

#[test]
fn the_goal_is_tested_after_the_rules_and_before_the_move_limit() {
    let mut carried = two_rooms(r#"goal: "b", move_limit: 1, rules: [(after: "wait", then: [Goto("b")])]"#);
    assert_eq!(carried.play(&[("wait", "<Wait>")]).game.ending, Some(Ending::Won));
    let mut sent_back = two_rooms(r#"goal: "b", move_limit: 1, rules: [(after: "go", then: [Goto("a")])]"#);
    assert_eq!(sent_back.play(&[("n", "<n>")]).game.ending, Some(Ending::Lost));
    let at_goal = two_rooms(r#"goal: "a""#);
    assert_eq!(at_goal.game.ending, Some(Ending::Won));
    assert!(wins(&at_goal.world, [].into_iter()));
    assert!(!wins(&at_goal.world, [Action::Go(Direction::North)].into_iter()));
}

#[test]
fn an_ending_stops_the_move_at_once() {
    let rules = r#"rules: [(after: "wait", then: [Lose("Gone."), Say("More.")]), (after: "any", then: [Win("More.")])]"#;
    let mut playing = two_rooms(rules);
    assert_eq!(playing.play(&[("wait", "<Wait> Gone."), ("n", "!GameOver")]).game.ending, Some(Ending::Lost));
}

#[test]
fn entered_holds_only_on_the_move_of_arrival() {
    let rules = r#"rules: [(after: "any", when: [At("b")], then: [If([Entered("b")], [Say("New.")], [Say("Old.")])])]"#;
    two_rooms(rules).play(&[("n", "<n> New."), ("wait", "<Wait> Old.")]);
}

#[test]
fn rules_match_on_lists_of_verbs_and_items_and_on_the_second_item() {
    let fields = r#"items: {"cog": (at: "player"), "nut": (at: "player"), "pin": (at: "player")},
        rules: [(instead: ["push", "pull"], item: ["cog", "nut"], then: [Say("Creak.")]),
            (instead: "use", item: "cog", second: "nut", then: [Say("Mesh.")])]"#;
    let mut playing = two_rooms(fields);
    playing.play(&[("pull nut", "Creak."), ("push pin", "!NoEffect")]);
    playing.play(&[("use cog on pin", "!NoEffect"), ("use cog on nut", "Mesh.")]);
}

#[test]
fn reading_is_examining_unless_a_rule_says_otherwise() {
    let fields = r#"items: {"note": (at: "a"), "book": (at: "a")},
        rules: [(instead: "read", item: "book", then: [Say("Once.")])]"#;
    two_rooms(fields).play(&[
        ("read note", "<Examine>"),
        ("read book", "Once."),
        ("examine book", "<Examine>"),
    ]);
}

#[test]
fn counters_stay_within_their_range() {
    for (effect, expected) in [(r#"Add("n", 9)"#, 3), (r#"Add("n", -9)"#, 0), (r#"SetTo("n", 2)"#, 2)] {
        let mut playing = two_rooms(&format!(
            r#"counters: {{"n": (max: 3, start: 1)}}, rules: [(after: "wait", then: [{effect}])]"#
        ));
        playing.play(&[("wait", "<Wait>")]);
        assert_eq!(playing.game.state.get(playing.world.counters.first().unwrap().var), expected);
    }
}

#[test]
fn the_carry_limit_counts_hands_only_and_effects_ignore_it() {
    let mut playing = two_rooms(
        r#"carry_limit: 1, items: {"hat": (at: "player", worn: true, traits: [Wearable]),
            "bag": (at: "a", traits: [Container]), "pea": (at: "bag"), "egg": (at: "a")},
        rules: [(after: "wait", then: [Move("egg", "player"), Move("hat", "player"), Move("bag", "bag")])]"#,
    );
    playing.play(&[("take bag", "<Take>"), ("take egg", "!HandsFull"), ("remove hat", "!HandsFull")]);
    playing.play(&[
        ("wait", "<Wait>"),
        ("drop egg", "<Drop>"),
        ("wear hat", "<Wear>"),
        ("drop bag", "<Drop>"),
    ]);
}

#[test]
fn swap_destroy_and_make_change_items() {
    let mut playing = two_rooms(
        r#"items: {"frog": (at: "player"), "prince": (), "fly": (at: "player"), "lid": (at: "a", state: Locked)},
        rules: [(after: "wait", then: [Swap("frog", "prince"), Destroy("fly"), Make("lid", Open)])]"#,
    );
    assert_eq!(playing.play(&[("wait", "<Wait>")]).reach(), ["prince", "lid"]);
    playing.play(&[("drop prince", "<Drop>"), ("close lid", "<Close>")]);
}

#[test]
fn a_lock_turns_only_with_its_own_key() {
    let mut playing = two_rooms(
        r#"items: {"safe": (at: "a", state: Locked, key: "key"), "key": (at: "player"), "pin": (at: "player"),
        "seal": (at: "a", state: Locked)}"#,
    );
    playing.play(&[("unlock safe with pin", "!WrongKey"), ("unlock seal with key", "!Unsuited")]);
    playing.play(&[("unlock safe with key", "<Unlock>"), ("lock safe with key", "<Lock>")]);
}

#[test]
fn links_can_be_barred_hidden_and_bent() {
    let mut playing = start(
        r#"rooms: {"a": (), "b": (), "c": ()}, flags: ["f"], rules: [(after: "wait", then: [Set("f")])],
        links: [(from: "a", dir: North, to: "b", back: East, when: [Flag("f")], refusal: "Not yet."),
            (from: "a", dir: Down, to: "c", hidden: [Not(Flag("f"))])]"#,
    );
    playing.play(&[("n", "!Not yet."), ("d", "!NoExit")]);
    playing.play(&[("wait", "<Wait>"), ("n", "<n>"), ("e", "<e>"), ("d", "<d>")]);
}
