//! `hint`: the author's advice, or advice worked out from where the player stands.

use super::core::{Offer, Session};
use super::host::Host;
use crate::budget::Budget;
use crate::engine::{Action, Game, Scene};
use crate::lang::Msg;
use crate::prose::{Reply, Style, direction_name};
use crate::prove::{Effort, Methods, Prospect, Prover};
use crate::say;
use crate::search::way_on;

/// The work that one hint may do, in positions. Counting work keeps a script's output the same on every run; the
/// host's clock is only a backstop for slow machines.
const PATIENCE: u64 = 1_200_000;
/// The work of asking about one earlier position, as a part of the whole.
const PROBES: u64 = 12;

impl Session {
    pub(super) fn hint(&mut self, host: &dyn Host, reply: &mut Reply) {
        let mut budget =
            Budget::new(|positions| (positions < PATIENCE || host.has_own_budget()) && !host.is_overdue());
        let game = self.history.game.with_state(self.history.game.state.packed().clone());
        let prospect = self
            .remembered_plan(&game)
            .map_or_else(|| self.way_on(&game, Effort::Tidy, &mut budget), Prospect::Winnable);
        let plan = match prospect {
            Prospect::Unwinnable if self.world.has_ending() => {
                return self.offer_way_back(&mut budget, reply);
            }
            Prospect::Shortest(plan) | Prospect::Winnable(plan) => plan,
            Prospect::Unwinnable | Prospect::Unknown => Vec::new(),
        };
        let authored = self.authored_hint();
        if let Some((text, _)) = &authored {
            reply.add(Style::Text, text.as_str());
        }
        let was_nudged = self.hints.nudged.replace(game.state.clone()).as_ref() == Some(&game.state);
        // The search knows nothing of the author's order, so its move may seem to contradict the text.
        if !plan.is_empty() && matches!(authored, Some((_, Said::Again))) {
            reply.add(Style::Text, say!(self.lang, HintOwnRoute));
        }
        match (plan.first(), authored) {
            (_, Some((_, Said::ForTheFirstTime))) | (None, Some(_)) => {}
            (None, None) if self.world.has_ending() => reply.add(Style::Text, say!(self.lang, HintUnknown)),
            (None, None) => reply.add(Style::Text, say!(self.lang, HintSandbox)),
            (Some(_), None) if !was_nudged => {
                reply.add(Style::Text, say!(self.lang, HintNudge, nudge = self.nudge(&game, &plan)));
            }
            (Some(&Action::Go(typed)), _) => reply.add(
                Style::Text,
                say!(self.lang, HintWalk, command = typed, way = direction_name(typed, self.lang)),
            ),
            (Some(&action), _) => {
                reply.add(Style::Text, say!(self.lang, HintMove, command = self.voice().command(action)));
            }
        }
        self.hints.plan = Some((game, plan)).filter(|(_, plan)| !plan.is_empty());
    }

    fn way_on(&mut self, game: &Game, effort: Effort, budget: &mut Budget) -> Prospect {
        let prover = self.prover.get_or_insert_with(|| Box::new(Prover::new(&self.world, Methods::ALL)));
        way_on(&self.world, prover, game, effort, budget)
    }

    /// What is left of the last plan, if the game is somewhere along it.
    fn remembered_plan(&self, game: &Game) -> Option<Vec<Action>> {
        let (start, plan) = self.hints.plan.as_ref()?;
        let (done, rest) = plan.split_at_checked(game.moves.checked_sub(start.moves)?)?;
        let mut expected = start.clone();
        expected.play_all(&self.world, done).ok()?;
        (expected.state == game.state).then(|| rest.to_vec())
    }

    fn authored_hint(&mut self) -> Option<(String, Said)> {
        let (position, hint) =
            self.world.hints.iter().enumerate().find(|(_, hint)| self.scene().all(&hint.when))?;
        let texts = hint.texts.get(self.lang);
        let given = self.hints.authored.filter(|&(last, _)| last == position).map_or(0, |(_, given)| given);
        self.hints.authored = Some((position, given + 1));
        let text = self.voice().text(texts.get(given).or(texts.last())?).into_owned();
        Some((text, if given < texts.len() { Said::ForTheFirstTime } else { Said::Again }))
    }

    /// Points towards the plan's first deed, naming only what the player has already seen.
    fn nudge(&self, game: &Game, plan: &[Action]) -> String {
        let (lang, voice, mut ahead) = (self.lang, self.voice(), game.clone());
        let walk = plan.iter().take_while(|action| matches!(action, Action::Go(_))).count();
        let _ = ahead.play_all(&self.world, &plan[..walk]);
        let room = Scene::new(&self.world, &ahead.state).here();
        match plan.get(ahead.moves - game.moves).map(|action| action.deed().item) {
            None => say!(lang, NudgeWalk, n = plan.len()),
            Some(Some(item)) if ahead.moves == game.moves => voice.about(Msg::NudgeItem, item),
            Some(_) if room == self.scene().here() => say!(lang, NudgeHere),
            Some(_) if self.history.has_visited(room) => say!(lang, NudgeRoom, room = voice.room_name(room)),
            Some(_) => say!(lang, NudgeExplore),
        }
    }

    /// A game that cannot be won stays so, so the last point at which it could be is found by bisection.
    fn offer_way_back(&mut self, budget: &mut Budget, reply: &mut Reply) {
        let (mut winnable, mut low, mut high, mut lost) = (None, 0, self.moves(), self.moves());
        while low < high {
            // The fatal move is most often the last one.
            let middle = if high == self.moves() { high - 1 } else { low + (high - low) / 2 };
            let (game, share) =
                (self.history.game_after(&self.world, middle), budget.spent().max(PATIENCE) / PROBES);
            match budget.at_most(share, |budget| self.way_on(&game, Effort::Any, budget)) {
                Prospect::Shortest(_) | Prospect::Winnable(_) => (winnable, low) = (Some(middle), middle + 1),
                Prospect::Unwinnable => (high, lost) = (middle, middle),
                Prospect::Unknown => high = middle,
            }
        }
        let (lang, n) = (self.lang, self.moves() - winnable.unwrap_or(0));
        reply.add(
            Style::Text,
            match winnable {
                Some(last) if last + 1 == lost => {
                    say!(lang, HintStuck, n = n, command = self.commands().nth(last).unwrap_or_default())
                }
                Some(_) => say!(lang, HintStuckRoughly, n = n),
                None if lost == 0 => say!(lang, HintNeverWinnable),
                None => say!(lang, HintStuckSomewhere),
            },
        );
        self.offer = winnable.map(Offer::UndoTo);
    }
}

enum Said {
    ForTheFirstTime,
    Again,
}
