//! `hint`: the author's advice, or advice worked out from where the player stands.

use super::core::{Offer, Session};
use super::host::{Host, Patience};
use crate::base::budget::Budget;
use crate::base::lang::{Msg, say};
use crate::engine::{Action, Game, Scene};
use crate::play::prose::{Reply, Style};
use crate::prove::{Effort, LossBounds, Methods, PlanResult, Prover, find_plan};
use crate::world::Text;

/// The work that one hint may do, in positions. Counting work keeps a script's output the same on every run; the
/// host's clock is only a backstop for slow machines.
const WORK_PER_HINT: u64 = 1_200_000;
/// The work of asking about one earlier position, as a part of the whole.
const PROBES: u64 = 12;

impl Session {
    pub(super) fn hint(&mut self, host: &dyn Host, reply: &mut Reply) {
        if !self.world.presentation.options.computed_hints {
            return match self.authored_hint() {
                Some((text, _)) => self.narrator().tell(Style::Text, &text, reply),
                None => reply.add(Style::Text, say!(self.lang, HintNone)),
            };
        }
        let mut budget = Budget::new(|positions| {
            (positions < WORK_PER_HINT || host.patience() == Patience::UntilOverdue) && !host.is_overdue()
        });
        let game = self.history.snapshot();
        let planned = self
            .remembered_plan(&game)
            .map_or_else(|| self.find_plan(&game, Effort::Tidy, &mut budget), PlanResult::Winnable);
        let plan = match planned {
            PlanResult::Unwinnable if self.world.has_ending() => {
                return self.offer_way_back(&mut budget, reply);
            }
            PlanResult::Shortest(plan) | PlanResult::Winnable(plan) => plan,
            PlanResult::Unwinnable | PlanResult::Unknown => Vec::new(),
        };
        let authored = self.authored_hint();
        if let Some((text, _)) = &authored {
            self.narrator().tell(Style::Text, text, reply);
        }
        let was_nudged = self.hints.nudged.replace(game.state.clone()).as_ref() == Some(&game.state);
        // The search knows nothing of the author's order, so its move may seem to contradict the text.
        if !plan.is_empty() && matches!(authored, Some((_, Novelty::Repeated))) {
            reply.add(Style::Text, say!(self.lang, HintOwnRoute));
        }
        match (plan.first(), authored) {
            (_, Some((_, Novelty::New))) | (None, Some(_)) => {}
            (None, None) if self.world.has_ending() => reply.add(Style::Text, say!(self.lang, HintUnknown)),
            (None, None) => reply.add(Style::Text, say!(self.lang, HintSandbox)),
            (Some(_), None) if !was_nudged => {
                reply.add(Style::Text, say!(self.lang, HintNudge, nudge = self.nudge(&game, &plan)));
            }
            (Some(&action), _) => {
                reply.add(Style::Text, say!(self.lang, HintMove, command = self.line_to_type(action)));
            }
        }
        self.hints.plan = Some((game, plan)).filter(|(_, plan)| !plan.is_empty());
    }

    fn find_plan(&mut self, game: &Game, effort: Effort, budget: &mut Budget) -> PlanResult {
        let prover =
            self.hints.prover.get_or_insert_with(|| Box::new(Prover::new(&self.world, Methods::ALL)));
        find_plan(&self.world, prover, game, effort, budget)
    }

    /// What is left of the last plan, if the game is somewhere along it.
    fn remembered_plan(&self, game: &Game) -> Option<Vec<Action>> {
        let (start, plan) = self.hints.plan.as_ref()?;
        let (done, rest) = plan.split_at_checked(game.moves.checked_sub(start.moves)?)?;
        let mut expected = start.clone();
        expected.play_all(&self.world, done).ok()?;
        (expected.state == game.state).then(|| rest.to_vec())
    }

    fn authored_hint(&mut self) -> Option<(Text, Novelty)> {
        let (position, hint) =
            self.world.hints.iter().enumerate().find(|(_, hint)| self.scene().all(&hint.when))?;
        let texts = hint.texts.get(self.lang);
        let given = self.hints.authored.filter(|&(last, _)| last == position).map_or(0, |(_, given)| given);
        self.hints.authored = Some((position, given + 1));
        let text = texts.get(given).or(texts.last())?.clone();
        Some((text, if given < texts.len() { Novelty::New } else { Novelty::Repeated }))
    }

    /// Points towards the plan's first move that is no walk, naming only what the player has already seen.
    fn nudge(&self, game: &Game, plan: &[Action]) -> String {
        let (lang, narrator, mut ahead) = (self.lang, self.narrator(), game.clone());
        let walk = plan.iter().take_while(|action| matches!(action, Action::Go(_))).count();
        let _ = ahead.play_all(&self.world, &plan[..walk]);
        let room = Scene::new(&self.world, &ahead.state).here();
        match plan.get(ahead.moves - game.moves).map(|action| action.phrase().item) {
            None => say!(lang, NudgeWalk, n = plan.len()),
            Some(Some(item)) if ahead.moves == game.moves => narrator.about(Msg::NudgeItem, item).text,
            Some(_) if room == self.scene().here() => say!(lang, NudgeHere),
            Some(_) if self.history.has_visited(room) => {
                say!(lang, NudgeRoom, room = narrator.room_name(room))
            }
            Some(_) => say!(lang, NudgeExplore),
        }
    }

    /// Offers to undo to the last winnable position.
    fn offer_way_back(&mut self, budget: &mut Budget, reply: &mut Reply) {
        let mut loss_bounds = LossBounds::lost_after(self.moves());
        loss_bounds.narrow(|moves| {
            let (game, share) =
                (self.history.game_after(&self.world, moves), budget.spent().max(WORK_PER_HINT) / PROBES);
            budget.at_most(share, |budget| self.find_plan(&game, Effort::Any, budget)).can_win()
        });
        let LossBounds { last_winnable: winnable, first_lost: lost } = loss_bounds;
        let (lang, n) = (self.lang, self.moves() - winnable.unwrap_or(0));
        let text = match winnable {
            Some(last) if last + 1 == lost => {
                let command = self.history.actions_from(last).next().map(|action| self.words_for(action));
                say!(lang, HintStuck, n = n, command = command.unwrap_or_default())
            }
            Some(_) => say!(lang, HintStuckRoughly, n = n),
            None if lost == 0 => say!(lang, HintNeverWinnable),
            None => say!(lang, HintStuckSomewhere),
        };
        reply.add(Style::Text, text);
        self.pending.offer = winnable.map(Offer::UndoTo);
    }
}

enum Novelty {
    New,
    Repeated,
}
