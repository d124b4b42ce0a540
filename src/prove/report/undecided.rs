//! Says what was settled, what was not, and what might settle it.

use super::explain::Explainer;
use crate::base::budget::Exhausted;
use crate::base::lang::{Msg, say};
use crate::base::problem::{Advice, Code, Problem};
use crate::engine::wins;
use crate::prove::verdict::Verdict;
use crate::world::{Counter, VarId};

/// More than this many would not tell an author where to look.
const MOST_OBSTACLES: usize = 2;

impl Explainer<'_> {
    pub fn undecided(&self, verdict: &Verdict) -> Option<Problem> {
        let (world, lang) = (self.world, self.lang);
        let open = match (verdict.winnable, &verdict.win, verdict.has_dead_ends()) {
            (Some(_), _, Some(_)) => return None,
            (None, None, None) => say!(lang, OpenBoth),
            (None, None, Some(_)) => say!(lang, OpenWin),
            (None, Some(win), _) => say!(lang, OpenWinInTime, n = win.len()),
            (Some(true), Some(win), None) => say!(lang, OpenDeadEndsAfterWin, n = win.len()),
            (Some(_), _, None) => say!(lang, OpenDeadEnds),
        };
        let (stop, remedy) = self.stop_and_remedy(verdict.stopped_by);
        let mut parts = vec![open, stop];
        if verdict.states > 1 {
            parts.push(say!(lang, StatesVisited, n = verdict.states));
        }
        if verdict.players > 0 && verdict.has_dead_ends().is_none() {
            parts.push(say!(lang, NonePlayersStuck, n = verdict.players));
        }
        let obstacles = self.obstacles(verdict);
        let named: Vec<_> =
            obstacles.iter().filter_map(|&var| self.variable(var)).take(MOST_OBSTACLES).collect();
        if !named.is_empty() {
            let list = self.listed(Msg::And, named.iter().map(|variable| variable.name.clone()));
            parts.push(say!(lang, HardestPart, list = list));
        }
        let help = if verdict.winnable.is_none() && verdict.win.is_none() {
            self.or_a_walkthrough(remedy)
        } else if self.may_gain_by_holding_clocks(verdict, &obstacles) {
            say!(lang, TryUntimed, untimed = (world.spelling)(Advice::Untimed), remedy = remedy)
        } else {
            remedy
        };
        let problem = self.problem(Code::Undecided, parts.join(Msg::Semicolon.text(lang)), world.goal_span);
        Some(named.iter().fold(problem.with_help(help), |problem, variable| self.point_at(variable, problem)))
    }

    /// Why the work ended, and what would let it go further.
    pub(super) fn stop_and_remedy(&self, stopped_by: Option<Exhausted>) -> (String, String) {
        let (lang, spell) = (self.lang, self.world.spelling);
        match stopped_by {
            Some(Exhausted::Time | Exhausted::Share) => {
                (say!(lang, OutOfTime), say!(lang, MoreTime, budget = spell(Advice::Budget)))
            }
            Some(Exhausted::Memory) => {
                (say!(lang, OutOfMemory), say!(lang, MoreMemory, memory = spell(Advice::Memory)))
            }
            Some(Exhausted::Contradicted) => (say!(lang, Contradicted), say!(lang, ReportTheFault)),
            Some(Exhausted::Size) | None => (say!(lang, OutOfRange), say!(lang, NoBudgetHelps)),
        }
    }

    fn or_a_walkthrough(&self, remedy: String) -> String {
        if self.world.is_grid() {
            return remedy;
        }
        let walkthrough = (self.world.spelling)(Advice::Walkthrough);
        say!(self.lang, GiveWalkthrough, walkthrough = walkthrough, remedy = remedy)
    }

    /// What blocks a proof that there are no dead ends is no reason for not finding a win.
    fn obstacles(&self, verdict: &Verdict) -> Vec<VarId> {
        if verdict.win.is_none() || verdict.has_dead_ends().is_some() {
            return Vec::new();
        }
        let clock = verdict.clock.filter(|_| verdict.obstacles.is_empty() && !self.world.is_untimed);
        verdict
            .obstacles
            .iter()
            .copied()
            .chain(clock.map(|clock| self.world.counters[clock].var.id))
            .collect()
    }

    /// A clock is in the way, and the known win does not need any to run.
    fn may_gain_by_holding_clocks(&self, verdict: &Verdict, obstacles: &[VarId]) -> bool {
        let world = self.world;
        let is_in_the_way = |counter: &Counter| counter.is_clock && obstacles.contains(&counter.var.id);
        let wins_when_held =
            |win: &Vec<_>| world.without_ticking().is_some_and(|held| wins(&held, win.iter().copied()));
        !world.is_untimed
            && verdict.has_dead_ends().is_none()
            && (verdict.clock.is_some() || world.counters.iter().any(is_in_the_way))
            && verdict.win.as_ref().is_some_and(wins_when_held)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Action;
    use crate::world::Direction;
    use crate::{Lang, Loader, World};

    const SOURCE: &str = r#"Rooms(version: 1, title: "Test", start: "hall", goal: "street",
        rooms: {"hall": (), "yard": (), "street": ()},
        links: [(from: "hall", dir: East, to: "yard"), (from: "hall", dir: North, to: "street"),
            (from: "yard", dir: East, to: "street", when: [AtLeast("time", 1), Visited("hall")])],
        items: {"chest": (at: "hall", traits: [Container, Enterable], state: Closed),
            "lamp": (at: "hall", switch: Off),
            "guard": (traits: [Person], route: ["hall", "yard"])},
        flags: ["rung"], marks: ["wet"],
        counters: {"time": (max: 9, clock: true), "tide": (max: 9)},
        rules: [(after: "any", then: [Add("time", 1)]),
            (after: "any", then: [If([Flag("rung")], [Add("tide", 1)], [])]),
            (after: "take", item: "lamp", once: true, then: [Set("rung"), Mark("lamp", "wet")])],
    )"#;

    fn world() -> World {
        Loader::new(Lang::English).load("test.ron", SOURCE).unwrap()
    }

    fn counter(world: &World, id: &str) -> VarId {
        world.counters.iter().find(|counter| &*counter.id == id).unwrap().var.id
    }

    fn won_by(moves: &[Direction], obstacles: Vec<VarId>) -> Verdict {
        let mut verdict = Verdict { obstacles, stopped_by: Some(Exhausted::Time), ..Verdict::default() };
        verdict.note_win(moves.iter().copied().map(Action::Go).collect(), usize::MAX);
        verdict
    }

    fn explained(world: &World, verdict: &Verdict) -> Problem {
        Explainer { world, lang: Lang::English }.undecided(verdict).unwrap()
    }

    #[test]
    fn players_are_counted_only_if_some_tried() {
        let (world, verdict) = (world(), won_by(&[Direction::North], Vec::new()));
        assert!(!explained(&world, &verdict).message().contains("player"));
        let problem = explained(&world, &Verdict { players: 412, ..verdict });
        assert!(problem.message().ends_with("412 simulated players tried, and none got stuck"), "{problem}");
    }

    #[test]
    fn an_obstacle_is_shown_with_the_rule_that_changes_it_on_every_move() {
        let world = world();
        let chest = world.items.iter().next().unwrap();
        let obstacles = vec![counter(&world, "tide"), chest.lid.unwrap().id, chest.place.id];
        let problem = explained(&world, &won_by(&[Direction::North], obstacles));
        let named = "the counter `tide` and whether `chest` is open, closed or locked";
        assert!(problem.message().ends_with(named), "{problem}");
        let lines: Vec<_> = problem.related().iter().map(|related| related.location.line()).collect();
        assert_eq!(lines, [9, 11, 5]);
        assert_eq!(problem.help(), Some("a larger `Budget` may settle it"));
    }

    #[test]
    fn every_variable_has_a_name_of_its_own_in_each_language() {
        let world = world();
        let names = |lang| {
            let name = |var| Explainer { world: &world, lang }.variable(var).unwrap().name;
            world.vars.all.ids().map(name).collect::<std::collections::BTreeSet<_>>()
        };
        for lang in Lang::ALL {
            assert_eq!(names(lang).len(), world.vars.all.len());
        }
        for name in [
            "how far `guard` is along its `route`",
            "whether the `once` rule at test.ron:12 has fired",
            "whether `hall` has been visited",
            "whether `lamp` is on",
            "what the player is in or on",
            "the clock `time`",
            "the flag `rung`",
            "the mark `wet(lamp)`",
        ] {
            assert!(names(Lang::English).contains(name), "{name} in {:?}", names(Lang::English));
        }
    }

    #[test]
    fn holding_the_clocks_is_advised_only_where_it_can_help() {
        let world = world();
        let advises = |world: &World, moves: &[Direction], obstacle| {
            let verdict = won_by(moves, vec![counter(world, obstacle)]);
            explained(world, &verdict).help().unwrap().contains("untimed")
        };
        assert!(advises(&world, &[Direction::North], "time"));
        assert!(!advises(&world, &[Direction::North], "tide"));
        assert!(!advises(&world, &[Direction::East, Direction::East], "time"));
        assert!(!advises(&World { is_untimed: true, ..world }, &[Direction::North], "time"));
    }
}
