//! How simulated players choose their moves.

use std::rc::Rc;

use super::experience::{Experience, MoveKind, Opening};
use super::player::{Player, Route};
use crate::base::budget::{Budget, Exhausted};
use crate::base::dice::Dice;
use crate::engine::{Action, Scene, State, Store};
use crate::prove::search::{Errand, Runner, Successors};
use crate::prove::task::WAIT;
use crate::world::Verb;

/// How many tactics a player follows.
const LENGTHS: [usize; 6] = [1, 2, 4, 8, 16, 32];
const LONGEST_WAIT: usize = 32;
/// A player roams to one of this many nearest rooms.
const RANGES: [usize; 3] = [4, 12, 48];
/// In how many of the nearest rooms a player looks for the openings that a rule has made.
const ROOMS_TO_SCAN: usize = 12;
/// How often a player leaves things behind before an opening's move, what share of them, and how often one plays on.
const LEAVING_THINGS: f64 = 0.6;
const SHARES_LEFT: [f64; 3] = [0.2, 0.5, 1.0];
const PLAYING_ON: f64 = 0.5;
/// A player who carries more than this thinks of parting with only so many.
const MOST_TO_PART_WITH: usize = 12;
/// How often a player makes a move of a kind that has led to a known dead end.
const REPEATING_FATAL: f64 = 0.1;

#[derive(Clone, Copy)]
enum Tactic {
    /// Run the route's next errand.
    Follow,
    /// Make a move of a kind that has seldom been tried.
    RareMove,
    /// Make any move, with each verb as likely as another.
    AnyMove,
    /// Make a move with the same item or verb as the last.
    SimilarMove,
    Drop,
    DropAll,
    Roam,
    Wait,
}

/// Each tactic, and how likely it is in a player who has it. Most mistakes need a few tactics many times over, and the
/// others only get in the way, so each player has about half.
const TACTICS: [(Tactic, usize); 8] = [
    (Tactic::Follow, 8),
    (Tactic::RareMove, 6),
    (Tactic::AnyMove, 4),
    (Tactic::SimilarMove, 3),
    (Tactic::Drop, 3),
    (Tactic::DropAll, 1),
    (Tactic::Roam, 3),
    (Tactic::Wait, 1),
];

/// Makes the moves of one player after another.
pub struct MoveChooser<'a, 'r> {
    pub runner: &'a mut Runner<'r>,
    pub successors: &'a Successors,
    pub dice: &'a mut Dice,
    pub experience: &'a mut Experience,
}

impl MoveChooser<'_, '_> {
    /// Notes the openings on the way from one stage of a route to the next.
    pub fn scout(&mut self, route: &Rc<Route>, stage: usize) {
        let end = route.stages.get(stage + 1).map_or(route.moves.len(), |next| next.moves);
        let mut player = Player::joining(route, stage);
        for &action in &route.moves[route.stages[stage].moves..end] {
            self.options(&player, |_| true);
            self.make(&mut player, action);
        }
    }

    /// The first player to use an opening makes its move, and only looks round for the openings that follow. The second
    /// makes it with things left behind: all in one room if it leads away, and else scattered about, in case it shuts
    /// a room off. The third makes a walk with full hands. Later ones may leave things too, and may play on.
    pub fn open(&mut self, opening: Opening, budget: &mut Budget) -> Result<Player, Exhausted> {
        let is_for_full_hands = opening.is_for_full_hands(self.runner.simulator.world);
        let Opening { mut player, action, kind, uses, .. } = opening;
        let room = Some(self.runner.simulator.room(&player.state));
        if is_for_full_hands {
            self.fill_hands(&mut player);
        } else if uses == 2 || uses > 2 && self.dice.chance(LEAVING_THINGS) {
            if (uses == 2 || self.dice.chance(0.7)) == kind.way.is_none() {
                self.scatter(&mut player, action);
            }
            let share = if uses == 2 { 1.0 } else { self.dice.pick(&SHARES_LEFT).unwrap_or_default() };
            self.drop_some(&mut player, share, Some(action));
        }
        self.experience.of(kind).tries += 1;
        self.run(&mut player, &[Errand { action, room }]);
        let mut walk = self.runner.simulator.walk(&player.state, None);
        let rooms = if uses == 1 && kind.rule.is_some() && kind.way.is_none() { ROOMS_TO_SCAN } else { 1 };
        for waypoint in Vec::from_iter((0..rooms).map_while(|n| walk.nth_nearest(n))) {
            self.options(&player.after(walk.moves_to(waypoint), walk.at(waypoint)), |_| true);
        }
        if uses > 2 && !is_for_full_hands && self.dice.chance(PLAYING_ON) {
            self.play(player, budget)
        } else {
            Ok(player)
        }
    }

    pub fn play(&mut self, mut player: Player, budget: &mut Budget) -> Result<Player, Exhausted> {
        let mut tactics = Vec::new();
        while tactics.iter().all(|tactic| matches!(tactic, Tactic::Follow)) {
            for (tactic, weight) in TACTICS.into_iter().filter(|_| self.dice.chance(0.5)) {
                tactics.extend(std::iter::repeat_n(tactic, weight));
            }
        }
        for _ in 0..self.dice.pick(&LENGTHS).unwrap_or_default() {
            let tactic = tactics[self.dice.below(tactics.len())];
            self.use_tactic(tactic, &mut player);
            self.runner.simulator.pay(budget)?;
        }
        Ok(player)
    }

    fn use_tactic(&mut self, tactic: Tactic, player: &mut Player) -> Option<()> {
        let last = player.moves.last().map(|action| action.phrase());
        match tactic {
            Tactic::Follow => {
                let route = Rc::clone(&player.route);
                player.next += 1;
                self.run(player, route.errands.get(player.next - 1..)?)?;
            }
            Tactic::RareMove => {
                let options = self.options(player, |_| true).into_iter();
                let noisy_tries =
                    |&(_, kind): &_| (1 + self.experience.of(kind).tries) * (8 + self.dice.below(32));
                let rarest = options.min_by_key(noisy_tries)?;
                self.try_out(player, rarest);
            }
            Tactic::AnyMove => self.make_any(player, |_| true)?,
            Tactic::SimilarMove => {
                let (last, keeps_the_item) = (last?, self.dice.chance(0.5));
                self.make_any(player, |action| match keeps_the_item {
                    true => action.phrase().items().any(|item| last.items().any(|same| same == item)),
                    false => action.phrase().verb == last.verb,
                })?;
            }
            Tactic::Drop => self.make_any(player, |action| action.phrase().verb == Verb::Drop)?,
            Tactic::DropAll => self.drop_some(player, 1.0, None),
            Tactic::Roam => {
                let range = self.dice.pick(&RANGES)?;
                self.roam(player, range)?;
            }
            Tactic::Wait => {
                let moves = 1 + self.dice.below(LONGEST_WAIT);
                self.wait(player, moves)?;
            }
        }
        Some(())
    }

    /// It stops early where waiting changes nothing, or would end the game.
    pub fn wait(&self, player: &mut Player, moves: usize) -> Option<()> {
        for _ in 0..moves {
            player.state =
                self.runner.simulator.after(&player.state, WAIT).filter(|next| *next != player.state)?;
            player.moves.push(WAIT);
        }
        Some(())
    }

    /// Runs the first of the errands, unless it would end the game.
    fn run(&mut self, player: &mut Player, errands: &[Errand]) -> Option<()> {
        let leg = self.runner.run(&player.state, errands).filter(|leg| leg.ending.is_none())?;
        *player = player.after(leg.moves, &leg.after);
        Some(())
    }

    fn roam(&mut self, player: &mut Player, range: usize) -> Option<()> {
        let mut walk = self.runner.simulator.walk(&player.state, None);
        let end = self.dice.pick(&Vec::from_iter((1..=range).map_while(|n| walk.nth_nearest(n))))?;
        *player = player.after(walk.moves_to(end), walk.at(end));
        Some(())
    }

    /// Leaves one thing in each of the nearest rooms and comes back, keeping the lamps and what the next move needs.
    fn scatter(&mut self, player: &mut Player, next: Action) {
        let (simulator, room) = (self.runner.simulator, Some(self.runner.simulator.room(&player.state)));
        let mut walk = simulator.walk(&player.state, None);
        let mut spare = Vec::from_iter(simulator.belongings(&player.state));
        spare.retain(|item| {
            simulator.world.items[*item].shines.is_none() && !simulator.tables.tools(next).contains(item)
        });
        for n in 1..=RANGES[0].min(spare.len()) {
            let Some(there) = walk.nth_nearest(n).map(|waypoint| simulator.room(walk.at(waypoint))) else {
                break;
            };
            let action = Action::on(Verb::Drop, spare.swap_remove(self.dice.below(spare.len())));
            let mut away = player.clone();
            if self.run(&mut away, &[Errand { action, room: Some(there) }]).is_some()
                && self.run(&mut away, &[Errand { action: WAIT, room }]).is_some()
            {
                *player = away;
            }
        }
    }

    /// Takes what lies in the nearest rooms, until no more can be held.
    fn fill_hands(&mut self, player: &mut Player) {
        let (simulator, world) = (self.runner.simulator, self.runner.simulator.world);
        let mut walk = simulator.walk(&player.state, None);
        for waypoint in Vec::from_iter((0..RANGES[2]).map_while(|n| walk.nth_nearest(n))) {
            let there = Scene::new(world, walk.at(waypoint));
            simulator.count(world.items.len() / 8);
            for item in
                world.items.ids().filter(|&item| world.items[item].is_portable() && there.reaches(item))
            {
                if player.state.holds_at_least(world, world.carry_limit.unwrap_or(0) as usize) {
                    return;
                } else if !Scene::new(world, &player.state).is_held_or_worn(item) {
                    self.run(
                        player,
                        &[Errand { action: Action::on(Verb::Take, item), room: Some(there.here()) }],
                    );
                }
            }
        }
    }

    /// Drops about this share of what is carried, but for what the next move needs.
    fn drop_some(&mut self, player: &mut Player, share: f64, next: Option<Action>) {
        let simulator = self.runner.simulator;
        let works = |state: &State| next.is_some_and(|next| simulator.after(state, next).is_some());
        let tools = next.map_or(&[][..], |next| simulator.tables.tools(next));
        for item in Vec::from_iter(simulator.belongings(&player.state)) {
            let drop = Action::on(Verb::Drop, item);
            if !tools.contains(&item)
                && self.dice.chance(share)
                && simulator
                    .after(&player.state, drop)
                    .is_some_and(|lighter| works(&lighter) || !works(&player.state))
            {
                self.make(player, drop);
            }
        }
    }

    /// The wanted moves that can be made. Those that are known to be fatal would hide the others, so most are left out.
    fn options(&mut self, player: &Player, is_wanted: impl Fn(Action) -> bool) -> Vec<(Action, MoveKind)> {
        let (simulator, mut options) = (self.runner.simulator, Vec::new());
        let allows_fatal = self.dice.chance(REPEATING_FATAL);
        simulator.count(self.successors.anywhere().len() / 8);
        let carried = simulator.belongings(&player.state).count();
        self.successors.each(Scene::new(simulator.world, &player.state), |action| {
            let is_parting = matches!(action.phrase().verb, Verb::Drop | Verb::Put);
            if is_wanted(action)
                && (!is_parting
                    || carried <= MOST_TO_PART_WITH
                    || self.dice.below(carried) < MOST_TO_PART_WITH)
                && let Some(kind) = MoveKind::of(simulator, &player.state, action)
            {
                self.experience.notice(simulator.world, player, (action, kind), self.dice);
                if allows_fatal || !self.experience.of(kind).is_known_to_be_fatal {
                    options.push((action, kind));
                }
            }
        });
        options
    }

    fn make_any(&mut self, player: &mut Player, is_wanted: impl Fn(Action) -> bool) -> Option<()> {
        let mut options = self.options(player, is_wanted);
        options.sort_by_key(|(_, kind)| kind.verb);
        let by_verb: Vec<_> = options.chunk_by(|(_, a), (_, b)| a.verb == b.verb).collect();
        let of_one_verb = self.dice.pick(&by_verb)?;
        let option = self.dice.pick(of_one_verb)?;
        self.try_out(player, option)
    }

    fn try_out(&mut self, player: &mut Player, (action, kind): (Action, MoveKind)) -> Option<()> {
        self.experience.of(kind).tries += 1;
        self.make(player, action)
    }

    /// `None` if the move is refused or would end the game.
    fn make(&self, player: &mut Player, action: Action) -> Option<()> {
        player.state = self.runner.simulator.after(&player.state, action)?;
        player.moves.push(action);
        Some(())
    }
}
