//! The delete relaxation of a task, as a graph. A node is reached once enough of its children are, and stays so.

mod achievers;
mod builder;

use rustc_hash::FxHashMap;

use super::zones::Zones;
use crate::prove::task::Atom;
use crate::world::{ItemId, OperatorId, RoomId, RuleId, Table, VarId, ZoneId};

pub type NodeId = u32;

pub const NEVER: NodeId = 0;
pub const ALWAYS: NodeId = 1;

/// What a state can make true from the outset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    At(RoomId),
    /// The atom holds, or it fails.
    Literal(Atom, bool),
    /// The item with this place variable is in a room of the zone where the player is, or has been.
    Here(VarId, ZoneId),
    /// It is held within the range of this zone.
    Held(VarId, ZoneId),
    /// The first has been swapped into the room of the second.
    Swapped(VarId, VarId),
}

impl Fact {
    /// `None` for the player's room.
    pub fn var(self) -> Option<VarId> {
        match self {
            Fact::At(_) | Fact::Literal(Atom::InArea(_), _) => None,
            Fact::Literal(Atom::Is(var, _) | Atom::AtLeast(var, _) | Atom::Here(var), _)
            | Fact::Here(var, _)
            | Fact::Held(var, _)
            | Fact::Swapped(var, _) => Some(var),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Gate,
    InZone,
    Operator(OperatorId),
    /// Its position among the facts.
    Fact(u32),
}

/// What a graph is built to answer, besides whether the game can be won.
#[derive(Clone, Copy)]
pub enum Roots {
    /// Every atom, room, item and rule.
    Everything,
    /// Nothing more.
    Win,
}

/// Lists of nodes, one for each node.
#[derive(Default)]
pub struct Lists {
    ends: Vec<u32>,
    entries: Vec<NodeId>,
}

impl Lists {
    fn new(nodes: usize, pairs: impl DoubleEndedIterator<Item = (NodeId, NodeId)> + Clone) -> Lists {
        let mut ends = vec![0; nodes + 1];
        pairs.clone().for_each(|(owner, _)| ends[owner as usize] += 1);
        (1..=nodes).for_each(|node| ends[node] += ends[node - 1]);
        let mut entries = vec![0; ends[nodes] as usize];
        for (owner, entry) in pairs.rev() {
            ends[owner as usize] -= 1;
            entries[ends[owner as usize] as usize] = entry;
        }
        Lists { ends, entries }
    }

    #[inline]
    pub fn of(&self, node: NodeId) -> &[NodeId] {
        &self.entries[self.ends[node as usize] as usize..self.ends[node as usize + 1] as usize]
    }
}

#[derive(Default)]
pub struct Graph {
    pub zones: Zones,
    pub needs: Vec<u32>,
    pub costs: Vec<u32>,
    pub labels: Vec<Label>,
    pub children: Lists,
    pub parents: Lists,
    pub facts: Vec<(Fact, NodeId)>,
    pub fact_nodes: FxHashMap<Fact, NodeId>,
    pub in_zone: Table<ZoneId, NodeId>,
    /// An operator has a node for each zone in which it can be used.
    pub operators: Table<OperatorId, Vec<NodeId>>,
    pub win: NodeId,
    pub entered: Table<RoomId, NodeId>,
    pub reached: Table<ItemId, NodeId>,
    pub fired: Table<RuleId, NodeId>,
}

impl Graph {
    pub fn at(&self, room: RoomId) -> NodeId {
        ALWAYS + 1 + room.0
    }

    pub fn bytes(&self) -> usize {
        self.needs.len() * 56 + self.children.entries.len() * 8 + self.facts.len() * 56
    }
}
