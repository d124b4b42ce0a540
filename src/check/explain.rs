//! Says, in the author's terms, why a world cannot be won or a move is fatal.

use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Event, Game, Observer, Scene, State, Store, can_leave, travel};
use crate::lang::{Lang, Msg};
use crate::problem::{Code, Problem, Span};
use crate::prose::{Voice, condition_source};
use crate::prove::{Doubt, Findings, Moment, Outlook, Trap};
use crate::say;
use crate::world::{Condition, Effect, Exit, ItemId, Place, RoomId, RuleId, Setting, World};

/// Lists in messages stop after this many.
const MOST_NAMED: usize = 4;

pub struct Explainer<'w> {
    pub world: &'w World,
    pub lang: Lang,
}

/// Notes the first rule that a move fires to any effect but words.
struct FirstRule<'w>(&'w World, Option<RuleId>);

impl<S> Observer<'_, S> for FirstRule<'_> {
    fn notice(&mut self, event: Event, _: &S) {
        if let Event::RuleFired(id) = event {
            let rule = &self.0.rules[id];
            let changes_things =
                rule.effects.iter().any(|effect| !matches!(effect, Effect::Say(_) | Effect::Score(_)));
            self.1 = self.1.or((changes_things && !rule.is_after_every_move()).then_some(id));
        }
    }
}

impl<'w> Explainer<'w> {
    fn outlook(&self, state: &State) -> Option<Outlook<'w>> {
        Outlook::of_state(self.world, state, &mut Budget::new(|_| true)).ok()
    }

    pub fn dead_end(&self, trap: &Trap) -> Problem {
        let (world, lang) = (self.world, self.lang);
        let mut game = Game::new(world);
        // The prover has played these moves, so none is refused.
        let _ = game.play_all(world, &trap.approach);
        let (before, mut fired) = (game.state.clone(), FirstRule(world, None));
        let _ = game.play(world, trap.fatal, &mut fired);

        let scene = Scene::new(world, &before);
        let way =
            if let Action::Go(typed) = trap.fatal { travel(world.behaviour(trap.room), typed) } else { None };
        let link = way.and_then(|way| scene.way_out(way)?.1);
        let after = Scene::new(world, &game.state);
        let is_spun_back = world
            .exits(after.here())
            .iter()
            .any(|exit| exit.to == trap.room && !can_leave(world.behaviour(after.here()), exit.direction));
        let item = trap.fatal.deed().item.map(|item| &world.items[item]);
        let (span, advice): (Span, Msg) = match (fired.1, link, item) {
            (Some(rule), ..) => (world.rules[rule].span, Msg::MendRule),
            (_, Some(link), _) if !is_spun_back => (link.span, Msg::MendLink),
            (_, Some(link), _) => (link.span, Msg::MendDizzy),
            (.., Some(item)) => (item.span, Msg::MendDeed),
            _ => (world.rooms[trap.room].span, Msg::MendRule),
        };
        let when =
            if scene.is_dark() { "Dark".into() } else { format!("At(\"{}\")", world.room_id(trap.room)) };
        let advice = advice.fill(
            lang,
            &[
                ("verb", &world.verb_id(trap.fatal.deed().verb)),
                ("when", &when),
                ("room", &world.room_id(after.here())),
            ],
        );
        let (mut loss, lost_item) = self.loss(&before, &game.state);
        if after.is_dark() && lost_item.is_some_and(|item| after.is_at(item, Place::Room(after.here()))) {
            loss = say!(lang, LossInTheDark, loss = loss);
        }
        let message = say!(
            lang,
            DeadEnd,
            command = trap.fatal.spelled(world),
            room = self.room(trap.room),
            loss = loss
        );
        let commands =
            trap.approach.iter().chain([&trap.fatal]).map(|action| action.spelled(world).to_string());
        let subject = lost_item.map_or(world.room_id(trap.room), |item| (*world.items[item].id).into());
        Problem::new(Code::DeadEnd, message)
            .at(world.locate(span))
            .about(&subject)
            .with_commands(commands.collect())
            .with_help(say!(lang, MendOrAllow, mend = advice))
    }

    /// What is gone for good, and the item whose loss alone is fatal, if there is one.
    fn loss(&self, before: &State, after: &State) -> (String, Option<ItemId>) {
        const MOST_TRIED: usize = 400;
        let (world, lang) = (self.world, self.lang);
        let Some((earlier, later)) =
            self.outlook(before).zip(self.outlook(after)).filter(|(_, later)| !later.can_win)
        else {
            return (say!(lang, LossUnexplained), None);
        };
        let is_lost = |&item: &ItemId| earlier.items[item].in_hand && !later.items[item].in_hand;
        let would_save = |items: &[ItemId]| {
            let mut state = after.clone();
            for &item in items {
                state.put(world, item, Place::Held);
            }
            self.outlook(&state).is_some_and(|outlook| outlook.can_win)
        };
        let mut lost: Vec<ItemId> = world.items.ids().filter(is_lost).take(MOST_TRIED).collect();
        let voice = Voice::new(world, after, lang);
        if !would_save(&lost) {
            let cut_off = world.rooms.ids().filter(|&room| earlier.rooms[room] && !later.rooms[room]);
            let mut rooms: Vec<RoomId> = cut_off.collect();
            rooms.sort_by_key(|&room| Some(room) != world.goal);
            let names = self.listed(Msg::Or, rooms.iter().map(|&room| self.room(room)));
            return (
                if rooms.is_empty() {
                    say!(lang, LossUnexplained)
                } else {
                    say!(lang, LossOfRooms, list = names)
                },
                None,
            );
        }
        // Leave out whatever the player could do without, starting with the lamps and keys that only lead to other things.
        lost.sort_by_key(|&item| world.items[item].shines.is_none());
        for item in lost.clone() {
            let others: Vec<ItemId> = lost.iter().copied().filter(|&other| other != item).collect();
            if would_save(&others) {
                lost = others;
            }
        }
        let placed = lost.iter().map(|&item| match voice.scene.place(item) {
            Place::Room(room) => say!(lang, ItemIn, item = voice.the(item), place = self.room(room)),
            Place::Item(holder) => say!(lang, ItemIn, item = voice.the(item), place = voice.the(holder)),
            _ => voice.the(item),
        });
        let count = lost.iter().map(|&item| 1 + usize::from(voice.is_plural(item))).sum::<usize>();
        (say!(lang, LossOfItems, list = self.listed(Msg::And, placed), n = count), lost.first().copied())
    }

    /// By id, since many rooms may share a name.
    fn room(&self, room: RoomId) -> String {
        format!("`{}`", self.world.room_id(room))
    }

    fn listed(&self, joint: Msg, names: impl ExactSizeIterator<Item = String>) -> String {
        let more = names
            .len()
            .checked_sub(MOST_NAMED)
            .filter(|&more| more > 0)
            .map(|more| say!(self.lang, AndMore, n = more));
        joint.join(self.lang, names.take(MOST_NAMED).chain(more))
    }

    pub fn unwinnable(&self, findings: &Findings, outlook: Option<&Outlook>) -> Problem {
        let (world, lang) = (self.world, self.lang);
        let problem = |message| Problem::new(Code::Unwinnable, message).at(world.locate(world.goal_span));
        if let Some(limit) = world.move_limit.filter(|_| !findings.is_lost_from_the_start) {
            let help = findings
                .win
                .map_or_else(|| say!(lang, RaiseLimit), |moves| say!(lang, RaiseLimitTo, n = moves));
            return problem(say!(lang, UnwinnableInTime, n = limit)).with_help(help);
        }
        let Some(outlook) = outlook else { return problem(say!(lang, UnwinnableGrid)) };
        let mut blocked: Vec<&(RoomId, Exit)> = outlook
            .blocked
            .iter()
            .filter(|(room, exit)| !outlook.rooms[exit.to] && Some(*room) != world.goal)
            .collect();
        blocked.sort_by_key(|(_, exit)| exit.link);
        let mut causes: Vec<Cause> = blocked
            .into_iter()
            .take(MOST_NAMED)
            .map(|&(room, exit)| self.why_blocked(outlook, room, exit))
            .collect();
        causes.extend(self.unfired_wins(outlook).take(MOST_NAMED));
        if let Some(goal) = world.goal.filter(|&goal| causes.is_empty() && !outlook.rooms[goal]) {
            causes.push(Cause {
                text: say!(lang, NoLinkToGoal, room = world.room_id(goal)),
                span: world.rooms[goal].span,
                item: None,
            });
        }
        let Some(first) = causes.first().filter(|_| !outlook.can_win) else {
            let help = world
                .carry_limit
                .map_or_else(|| say!(lang, OrderHelp), |limit| say!(lang, CarryLimitHelp, n = limit));
            return problem(say!(lang, UnwinnableInAnyOrder)).with_help(help);
        };
        let texts: Vec<&str> = causes.iter().map(|cause| cause.text.as_str()).collect();
        let problem = problem(say!(lang, UnwinnableBecause, causes = texts.join(Msg::Semicolon.text(lang))))
            .at(world.locate(first.span));
        first
            .item
            .into_iter()
            .fold(problem, |problem, item| problem.about(&world.items[item].id))
            .with_help(say!(lang, UnwinnableHelp))
    }

    fn why_blocked(&self, outlook: &Outlook, room: RoomId, exit: Exit) -> Cause {
        let (world, lang, link) = (self.world, self.lang, &self.world.links[exit.link]);
        let (behaviour, moment) = (world.behaviour(room), Moment::in_room(room));
        let (reason, item) = if !can_leave(behaviour, exit.direction) {
            (say!(lang, BecauseDizzy), None)
        } else if link.hidden.as_deref().is_some_and(|hidden| !outlook.may_fail(hidden, moment)) {
            (say!(lang, BecauseHidden), None)
        } else if let Some(door) = link.door.filter(|&door| !outlook.items[door].may_be(Setting::Open)) {
            let (name, key) = (&world.items[door].id, world.items[door].key);
            (
                key.map_or_else(
                    || say!(lang, BecauseNoKey, door = name),
                    |key| say!(lang, BecauseLocked, door = name, key = self.never_obtained(key)),
                ),
                key,
            )
        } else {
            self.failing(outlook, &link.when, moment).unwrap_or_else(|| (say!(lang, BecauseRefused), None))
        };
        Cause {
            text: say!(
                lang,
                WayBlocked,
                from = world.room_id(room),
                to = world.room_id(exit.to),
                reason = reason
            ),
            span: link.span,
            item,
        }
    }

    fn unfired_wins(&self, outlook: &Outlook) -> impl Iterator<Item = Cause> {
        self.world.rules.entries().filter(|&(id, _)| !outlook.rules[id]).filter_map(|(_, rule)| {
            let out_of_reach = || {
                rule.items
                    .iter()
                    .chain(&rule.seconds)
                    .find(|&&item| !outlook.items[item].reachable)
                    .map(|&item| (self.never_obtained(item), Some(item)))
            };
            let (reason, item) = rule
                .can_win()
                .then(|| out_of_reach().or_else(|| self.failing(outlook, &rule.when, Moment::default())))??;
            Some(Cause { text: say!(self.lang, WinNeverFires, reason = reason), span: rule.span, item })
        })
    }

    /// The first of the conditions that can never hold.
    pub fn failing(
        &self,
        outlook: &Outlook,
        conditions: &[Condition],
        moment: Moment,
    ) -> Option<(String, Option<ItemId>)> {
        let condition = conditions
            .iter()
            .find(|&condition| !outlook.may_hold(std::slice::from_ref(condition), moment))?;
        let text = say!(self.lang, NeverHolds, condition = condition_source(self.world, condition));
        Some(match *condition {
            Condition::Has(item) | Condition::Worn(item) => {
                (text + Msg::Comma.text(self.lang) + &self.never_obtained(item), Some(item))
            }
            _ => (text, None),
        })
    }

    fn never_obtained(&self, item: ItemId) -> String {
        let (world, name) = (self.world, &self.world.items[item].id);
        match Place::from_code(world.items[item].place.start) {
            Place::Room(room) => say!(self.lang, NeverObtainedFrom, item = name, place = world.room_id(room)),
            Place::Item(holder) => {
                say!(self.lang, NeverObtainedFrom, item = name, place = world.items[holder].id)
            }
            _ => say!(self.lang, NeverObtained, item = name),
        }
    }

    pub fn undecided(&self, findings: &Findings) -> Option<Problem> {
        let (world, lang) = (self.world, self.lang);
        let (doubt, exhausted) =
            findings.doubt.or(findings.winnable.is_none().then_some((Doubt::Size, Exhausted::Time)))?;
        let (obstacle, span) = match doubt {
            Doubt::Move(room, action) => (
                say!(lang, DoubtMove, command = action.spelled(world), room = world.room_id(room)),
                world.rooms[room].span,
            ),
            Doubt::Clock(clock) => {
                (say!(lang, DoubtClock, name = world.counters[clock].id), world.counters[clock].span)
            }
            Doubt::CarryLimit => (say!(lang, DoubtCarryLimit), world.goal_span),
            Doubt::Darkness(room) => {
                (say!(lang, DoubtDarkness, room = world.room_id(room)), world.rooms[room].span)
            }
            Doubt::Size => (say!(lang, DoubtSize), world.goal_span),
        };
        let (resource, option) = if exhausted == Exhausted::Memory {
            (Msg::OutOfMemory, "--memory")
        } else {
            (Msg::OutOfTime, "--budget")
        };
        let message = say!(
            lang,
            Undecided,
            resource = resource.text(lang),
            states = findings.states,
            regions = findings.regions,
            found = findings.traps.len(),
            obstacle = obstacle
        );
        let help =
            if matches!(doubt, Doubt::Darkness(_)) { Msg::DoubtDarknessHelp } else { Msg::UndecidedHelp };
        Some(
            Problem::new(Code::Undecided, message)
                .at(world.locate(span))
                .with_help(help.fill(lang, &[("option", &option)])),
        )
    }
}

struct Cause {
    text: String,
    span: Span,
    item: Option<ItemId>,
}
