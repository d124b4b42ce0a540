//! Makes the graph, from the win and the other roots backwards.

use rustc_hash::FxHashMap;

use super::{ALWAYS, Fact, Graph, Label, Lists, NEVER, NodeId, Roots};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::Action;
use crate::prove::analysis::zones::{ForbiddenItems, Zones};
use crate::prove::task::{Atom, Event, Formula, Kind, Node, Task, Value, Write, needed};
use crate::world::{Id, ItemId, OperatorId, Phase, RoomId, RuleId, Table, VarId, Verb, World, ZoneId};

/// What a step costs in a relaxed plan, and any other move. The others count for more, so that a far one seems worth doing.
pub const STEP: u32 = 1;
const OTHER_MOVE: u32 = 5;

impl Graph {
    pub fn new(
        world: &World,
        task: &Task,
        zones: Zones,
        roots: Roots,
        budget: &mut Budget,
    ) -> Result<Graph, Exhausted> {
        let operators = Table::filled(Vec::new(), task.operators.len());
        let mut is_shed_freely = Table::filled(false, world.items.len());
        for phrase in task.operators.iter().map(|operator| operator.action.phrase()) {
            if let (Roots::Win, Verb::Drop, Some(item)) = (roots, phrase.verb, phrase.item) {
                is_shed_freely[item] = true;
            }
        }
        let mut builder = Builder {
            task,
            graph: Graph { zones, operators, ..Graph::default() },
            edges: Vec::new(),
            gates: FxHashMap::default(),
            formulas: FxHashMap::default(),
            uses: FxHashMap::default(),
            forbidden: ForbiddenItems::default(),
            writes_by_value: FxHashMap::default(),
            is_shed_freely,
            paid: 0,
            budget,
        };
        builder.add_rooms(world)?;
        builder.add_win()?;
        if matches!(roots, Roots::Everything) {
            builder.add_content(world)?;
        }
        let mut next = 0;
        while let Some(&(fact, node)) = builder.graph.facts.get(next) {
            let achievers = builder.achievers(fact);
            builder.connect(node, achievers);
            builder.pay()?;
            next += 1;
        }
        let Builder { mut graph, edges, .. } = builder;
        graph.children = Lists::new(graph.needs.len(), edges.iter().copied());
        graph.parents = Lists::new(graph.needs.len(), edges.iter().map(|&(parent, child)| (child, parent)));
        Ok(graph)
    }
}

pub(super) struct Builder<'a, 'b> {
    pub task: &'a Task,
    pub graph: Graph,
    /// Parent, then child.
    edges: Vec<(NodeId, NodeId)>,
    gates: FxHashMap<(usize, Vec<NodeId>), NodeId>,
    formulas: FxHashMap<(Formula, ZoneId), NodeId>,
    uses: FxHashMap<(OperatorId, ZoneId), NodeId>,
    pub forbidden: ForbiddenItems,
    pub writes_by_value: FxHashMap<VarId, WritesByValue>,
    /// Items for which "it is not held" counts as always true.
    is_shed_freely: Table<ItemId, bool>,
    paid: usize,
    budget: &'a mut Budget<'b>,
}

/// The writes to one variable, in order of value, so that "any but one" takes two edges and not one for each write.
pub struct WritesByValue {
    /// `None` is a value that is not known in advance.
    pub values: Vec<Option<u32>>,
    /// That a value before each position is written, and one from that position on.
    pub before: Vec<NodeId>,
    pub from: Vec<NodeId>,
}

impl Builder<'_, '_> {
    fn pay(&mut self) -> Result<(), Exhausted> {
        let work = (self.edges.len() + self.formulas.len()) / 8;
        self.budget.hold(self.graph.needs.len() * 56 + self.edges.len() * 16 + self.formulas.len() * 24)?;
        self.budget.spend(work - std::mem::replace(&mut self.paid, work))
    }

    pub fn add(&mut self, label: Label, need: usize, cost: u32, children: Vec<NodeId>) -> NodeId {
        let node = self.graph.needs.len() as NodeId;
        self.graph.needs.push(need as u32);
        self.graph.costs.push(cost);
        self.graph.labels.push(label);
        self.edges.extend(children.into_iter().map(|child| (node, child)));
        node
    }

    fn connect(&mut self, node: NodeId, mut children: Vec<NodeId>) {
        children.sort_unstable();
        children.dedup();
        self.edges.extend(
            children.into_iter().filter(|&child| child != NEVER && child != node).map(|child| (node, child)),
        );
    }

    pub fn gate(&mut self, need: usize, mut children: Vec<NodeId>) -> NodeId {
        let mut need = need.saturating_sub(children.iter().filter(|&&child| child == ALWAYS).count());
        children.retain(|&child| child > ALWAYS);
        if need == 0 || need > children.len() {
            return if need == 0 { ALWAYS } else { NEVER };
        }
        children.sort_unstable();
        if need == 1 || need == children.len() {
            children.dedup();
            need = need.min(children.len());
        }
        if let [only] = children[..] {
            return only;
        }
        let key = (need, children);
        self.gates.get(&key).copied().unwrap_or_else(|| {
            let node = self.add(Label::Gate, need, 0, key.1.clone());
            self.gates.insert(key, node);
            node
        })
    }

    pub fn both(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.gate(2, vec![a, b])
    }

    pub fn fact(&mut self, fact: Fact) -> NodeId {
        self.graph.fact_nodes.get(&fact).copied().unwrap_or_else(|| {
            let node = self.add(Label::Fact(self.graph.facts.len() as u32), 1, 0, Vec::new());
            self.graph.facts.push((fact, node));
            if !matches!(fact, Fact::At(_)) {
                self.graph.fact_nodes.insert(fact, node);
            }
            node
        })
    }

    pub fn literal(&mut self, atom: Atom, holds: bool) -> NodeId {
        self.fact(Fact::Literal(atom, holds))
    }

    fn add_rooms(&mut self, world: &World) -> Result<(), Exhausted> {
        self.add(Label::Gate, 1, 0, Vec::new());
        self.add(Label::Gate, 0, 0, Vec::new());
        let mut members = Table::<ZoneId, Vec<NodeId>>::filled(Vec::new(), self.graph.zones.zones.len());
        for room in world.rooms().ids() {
            let node = self.fact(Fact::At(room));
            members[self.graph.zones.of_room[room]].push(node);
        }
        self.graph.in_zone =
            members.iter().map(|rooms| self.add(Label::InZone, 1, 0, rooms.clone())).collect();
        for &(operator, position) in &self.task.writers[world.player.id] {
            let write = self.task.operators[operator].writes[position];
            if let Value::Constant(room) = write.value {
                let achievers = self.writing(operator, write);
                self.connect(self.graph.at(RoomId(room)), achievers);
            }
            self.pay()?;
        }
        Ok(())
    }

    fn add_win(&mut self) -> Result<(), Exhausted> {
        let mut wins = Vec::new();
        for (id, operator) in self.task.operators.entries() {
            if operator.won != Formula::FALSE && !operator.keeps_time {
                wins.push(self.using(id, operator.won));
                self.pay()?;
            }
        }
        self.graph.win = self.gate(1, wins);
        Ok(())
    }

    fn add_content(&mut self, world: &World) -> Result<(), Exhausted> {
        let task = self.task;
        for (formula, _) in task.formulas().atoms() {
            for zone in self.zones(None) {
                self.formula(formula, zone);
                self.formula(!formula, zone);
            }
            self.pay()?;
        }
        let mut entered: Table<RoomId, Vec<NodeId>> =
            world.rooms().ids().map(|room| vec![self.graph.at(room)]).collect();
        let mut reached = Table::<ItemId, Vec<NodeId>>::filled(Vec::new(), world.items.len());
        let mut fired = Table::<RuleId, Vec<NodeId>>::filled(Vec::new(), world.rules.len());
        for (id, operator) in task.operators.entries() {
            for &(event, when) in &operator.events {
                let ends_there = |room| {
                    operator.lost == Formula::FALSE && task.destinations(id).any(|to| to == (room, when))
                };
                match event {
                    Event::Enters(room) if ends_there(room) => {}
                    Event::Enters(room) => entered[room].push(self.using(id, when)),
                    // Its trigger covers it, and the commands that the task leaves out too.
                    Event::Fires(rule) if world.rules[rule].phase == Phase::Instead => {}
                    Event::Writes(_) => {}
                    Event::Fires(rule) => fired[rule].push(self.using(id, when)),
                }
            }
            self.pay()?;
        }
        task.reach.iter().for_each(|&(item, room, formula)| reached[item].push(self.anywhere(room, formula)));
        task.triggers
            .iter()
            .for_each(|&(rule, room, formula)| fired[rule].push(self.anywhere(room, formula)));
        self.graph.entered = entered.iter().map(|ways| self.gate(1, ways.clone())).collect();
        self.graph.reached = reached.iter().map(|ways| self.gate(1, ways.clone())).collect();
        self.graph.fired = fired.iter().map(|ways| self.gate(1, ways.clone())).collect();
        self.pay()
    }

    /// The zone of the room, or with `None` every zone.
    pub fn zones(&self, room: Option<RoomId>) -> impl Iterator<Item = ZoneId> + use<> {
        let only = room.map(|room| self.graph.zones.of_room[room].index());
        only.map_or(0..self.graph.zones.zones.len(), |zone| zone..zone + 1).map(ZoneId::new)
    }

    fn position(&self, room: Option<RoomId>, zone: ZoneId) -> NodeId {
        room.map_or(self.graph.in_zone[zone], |room| self.graph.at(room))
    }

    fn anywhere(&mut self, room: Option<RoomId>, formula: Formula) -> NodeId {
        let zones = self.zones(room);
        let in_zone = |zone| {
            let holds = self.formula(formula, zone);
            self.both(self.position(room, zone), holds)
        };
        let ways: Vec<NodeId> = zones.map(in_zone).collect();
        self.gate(1, ways)
    }

    pub fn held(&mut self, var: VarId, zone: ZoneId) -> NodeId {
        self.fact(Fact::Held(var, self.graph.zones.first_in_range(zone)))
    }

    fn formula(&mut self, formula: Formula, zone: ZoneId) -> NodeId {
        let (task, holds) = (self.task, !formula.is_negated());
        let constant = |truth: bool| if truth { ALWAYS } else { NEVER };
        let node = task.formulas().get(formula);
        match *node {
            Node::Atom(Atom::InArea(area)) => constant((self.graph.zones.zones[zone].0 == area) == holds),
            Node::Atom(Atom::Is(var, room)) if task.kind(var) == Kind::Player => match holds {
                true if self.graph.zones.of_room[RoomId(room)] == zone => self.graph.at(RoomId(room)),
                _ => constant(!holds),
            },
            Node::Atom(Atom::Here(var)) if holds => self.fact(Fact::Here(var, zone)),
            Node::Atom(atom @ Atom::Is(var, _)) if holds && task.held_item(atom).is_some() => {
                self.held(var, zone)
            }
            // A search puts things down when it has to, and would do so too soon if that counted as progress.
            Node::Atom(atom) if task.held_item(atom).is_some_and(|item| self.is_shed_freely[item]) => ALWAYS,
            Node::Atom(Atom::Here(_)) | Node::Unknown(..) => ALWAYS,
            Node::Atom(atom @ (Atom::Is(..) | Atom::AtLeast(..))) => self.literal(atom, holds),
            Node::All(_) | Node::Count(..) => {
                if let Some(&known) = self.formulas.get(&(formula, zone)) {
                    return known;
                }
                let parts =
                    node.parts().iter().map(|part| self.formula(part.signed_like(formula), zone)).collect();
                let gate = self.gate(needed(node, formula), parts);
                self.formulas.insert((formula, zone), gate);
                gate
            }
        }
    }

    fn operator(&mut self, id: OperatorId, zone: ZoneId) -> NodeId {
        if let Some(&known) = self.uses.get(&(id, zone)) {
            return known;
        }
        let operator = &self.task.operators[id];
        let cost =
            if id == Task::IDLE || matches!(operator.action, Action::Go(_)) { STEP } else { OTHER_MOVE };
        let node = match self.formula(operator.guard, zone) {
            NEVER => NEVER,
            ALWAYS => self.add(Label::Operator(id), 1, cost, vec![self.position(operator.room, zone)]),
            guard => self.add(Label::Operator(id), 2, cost, vec![self.position(operator.room, zone), guard]),
        };
        if node != NEVER {
            self.graph.operators[id].push(node);
        }
        self.uses.insert((id, zone), node);
        node
    }

    fn using_in(&mut self, id: OperatorId, conditions: &[Formula], zone: ZoneId) -> NodeId {
        let mut parts: Vec<NodeId> = conditions.iter().map(|&when| self.formula(when, zone)).collect();
        if parts.contains(&NEVER) {
            return NEVER;
        }
        parts.push(self.operator(id, zone));
        self.gate(parts.len(), parts)
    }

    fn using(&mut self, id: OperatorId, when: Formula) -> NodeId {
        let ways =
            self.zones(self.task.operators[id].room).map(|zone| self.using_in(id, &[when], zone)).collect();
        self.gate(1, ways)
    }

    /// The idle move stands for the routine writes of moves that survive where it would not.
    pub fn writing_in(&mut self, id: OperatorId, write: Write, zone: ZoneId) -> NodeId {
        let lost = if id == Task::IDLE { Formula::FALSE } else { self.task.operators[id].lost };
        self.using_in(id, &[write.when, !lost], zone)
    }

    pub fn writing(&mut self, id: OperatorId, write: Write) -> Vec<NodeId> {
        self.zones(self.task.operators[id].room).map(|zone| self.writing_in(id, write, zone)).collect()
    }
}
