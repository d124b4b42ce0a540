//! What a map of rooms shows, before it has a layout or a format.

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use crate::base::lang::{Lang, Msg, say};
use crate::engine::{Action, Narrator, Route, Scene, State, Store, travel};
use crate::prove::Report;
use crate::world::{Behaviour, Direction, Exit, RoomId, World};

pub const MAX_CHART_ROOMS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Badge {
    Player,
    Start,
    Goal,
    Dark,
    OnRoute,
    Unreachable,
    /// Something done here, other than leaving, is fatal.
    Fatal,
}

impl Badge {
    /// Its mark in a drawing, and its words.
    pub fn legend(self) -> (char, Msg) {
        match self {
            Badge::Player => ('@', Msg::BadgePlayer),
            Badge::Start => ('S', Msg::BadgeStart),
            Badge::Goal => ('G', Msg::BadgeGoal),
            Badge::Dark => ('%', Msg::BadgeDark),
            Badge::OnRoute => ('*', Msg::BadgeRoute),
            Badge::Unreachable => ('X', Msg::BadgeUnreachable),
            Badge::Fatal => ('!', Msg::BadgeFatal),
        }
    }
}

#[derive(Default)]
pub struct Node {
    /// `None` for somewhere that the player has only seen a way to.
    pub room: Option<RoomId>,
    pub name: String,
    pub behaviour: Behaviour,
    pub badges: Vec<Badge>,
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub out: Direction,
    /// `None` if the link is one-way.
    pub back: Option<Direction>,
    pub door: Option<String>,
    pub is_secret: bool,
    pub is_on_route: bool,
    pub is_fatal: bool,
}

impl Edge {
    /// The step from one end to the other on a plane, unless the passage bends or goes up, down, in or out.
    pub fn offset(&self) -> Option<(i32, i32)> {
        self.out
            .offset()
            .filter(|_| self.back.is_none_or(|back| back == self.out.opposite()) && self.from != self.to)
    }
}

pub struct Chart<'w> {
    world: &'w World,
    pub lang: Lang,
    #[cfg_attr(not(feature = "pictures"), allow(dead_code))]
    pub title: String,
    /// The first is where the layout starts.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Fatal moves, in words.
    pub notes: Vec<String>,
    node_of: FxHashMap<RoomId, usize>,
    edge_of: FxHashMap<(usize, Direction, usize), usize>,
}

impl<'w> Chart<'w> {
    /// Everything, for the author. `None` if there are too many rooms.
    pub fn of_world(world: &'w World, lang: Lang) -> Option<Self> {
        let state = State::start(world);
        let rooms =
            [world.start()].into_iter().chain(world.rooms().ids().filter(|&room| room != world.start()));
        let mut chart =
            Chart::new(&Narrator::new(world, &state, lang), rooms.collect(), |_, _| true, |_, _| true)?;
        chart.tell_namesakes_apart();
        for (id, room) in world.rooms().entries() {
            let badges = [
                (id == world.start(), Badge::Start),
                (Some(id) == world.goal, Badge::Goal),
                (room.dark.is_some(), Badge::Dark),
            ];
            badges.into_iter().filter(|&(applies, _)| applies).for_each(|(_, badge)| chart.mark(id, badge));
        }
        Some(chart)
    }

    /// Adds its id to the name of each room that shares one. A player's map does not, since ids are the author's.
    fn tell_namesakes_apart(&mut self) {
        let mut uses = FxHashMap::<String, usize>::default();
        self.nodes.iter().for_each(|node| *uses.entry(node.name.clone()).or_default() += 1);
        for node in self.nodes.iter_mut().filter(|node| uses[&node.name] > 1) {
            if let Some(room) = node.room {
                node.name = say!(self.lang, Labelled, name = node.name, label = self.world.room_id(room));
            }
        }
    }

    /// Only the rooms that the player has been in, and the ways out of them that show.
    pub fn of_game(
        narrator: &Narrator<'w, '_, impl Store>,
        visited: Vec<RoomId>,
        is_known: impl Fn(RoomId, &Exit) -> bool,
    ) -> Option<Self> {
        let scene: Scene<_> = narrator.scene;
        let lists_exits = scene.world.presentation.options.list_exits;
        let shows = |room, exit: &Exit| {
            scene.is_showing(&scene.world.links()[exit.link]) && (lists_exits || is_known(room, exit))
        };
        let mut chart = Chart::new(narrator, visited, shows, &is_known)?;
        for edge in &mut chart.edges {
            edge.is_secret = false;
        }
        if scene.world.is_mapped(scene.here()) {
            chart.mark(scene.here(), Badge::Player);
        }
        Some(chart)
    }

    fn new(
        narrator: &Narrator<'w, '_, impl Store>,
        rooms: Vec<RoomId>,
        shows: impl Fn(RoomId, &Exit) -> bool,
        is_known: impl Fn(RoomId, &Exit) -> bool,
    ) -> Option<Self> {
        let world = narrator.scene.world;
        if rooms.len() > MAX_CHART_ROOMS {
            return None;
        }
        let node = |&room: &RoomId| Node {
            room: Some(room),
            name: narrator.room_label(room),
            behaviour: world.behaviour(room),
            badges: Vec::new(),
        };
        let (nodes, node_of) = (rooms.iter().map(node).collect(), rooms.iter().copied().zip(0..).collect());
        let title = world.title(narrator.lang).replace('\n', " ");
        let mut chart = Chart {
            world,
            lang: narrator.lang,
            title,
            nodes,
            edges: Vec::new(),
            notes: Vec::new(),
            node_of,
            edge_of: FxHashMap::default(),
        };
        // Edges that have no way back yet, by their two ends.
        let mut unpaired = FxHashMap::<(usize, usize), Vec<usize>>::default();
        for (from, &room) in rooms.iter().enumerate() {
            for exit in world.exits(room).iter().filter(|exit| shows(room, exit)) {
                let link = &world.links()[exit.link];
                let door = link.door.map(|door| narrator.name(door).replace('\n', " "));
                let known = chart.node_of.get(&exit.to).copied().filter(|_| is_known(room, exit));
                let to = known.unwrap_or_else(|| {
                    chart.nodes.push(Node { name: "?".into(), ..Node::default() });
                    chart.nodes.len() - 1
                });
                let others = unpaired.entry((to, from)).or_default();
                let fits = |at: &usize| chart.edges[others[*at]].door == door;
                let partner = (0..others.len())
                    .filter(fits)
                    .max_by_key(|&at| chart.edges[others[at]].out == exit.direction.opposite());
                let edge = partner.map_or(chart.edges.len(), |at| others.swap_remove(at));
                chart.edge_of.insert((from, exit.direction, to), edge);
                if let Some(edge) = chart.edges.get_mut(edge) {
                    edge.back = Some(exit.direction);
                    continue;
                }
                unpaired.entry((from, to)).or_default().push(edge);
                // Whether an untried way can be retraced is not for the map to tell.
                let back = known.is_none().then_some(exit.direction.opposite());
                chart.edges.push(Edge {
                    from,
                    to,
                    out: exit.direction,
                    back,
                    door,
                    is_secret: link.hidden.is_some(),
                    is_on_route: false,
                    is_fatal: false,
                });
            }
        }
        Some(chart)
    }

    fn mark(&mut self, room: RoomId, badge: Badge) {
        let badges = &mut self.nodes[self.node_of[&room]].badges;
        if !badges.contains(&badge) {
            badges.push(badge);
        }
    }

    pub fn has_edge(&self, test: fn(&Edge) -> bool) -> bool {
        self.edges.iter().any(test)
    }

    /// The edges that typing this in a room could take.
    fn edges_by(&self, room: RoomId, action: Action) -> Vec<usize> {
        let Action::Go(typed) = action else { return Vec::new() };
        let way = travel(self.world.behaviour(room), typed).unwrap_or(typed);
        let exits = self.world.exits(room).iter().filter(|exit| exit.direction == way);
        exits
            .filter_map(|exit| self.edge_of.get(&(self.node_of[&room], way, self.node_of[&exit.to])).copied())
            .collect()
    }

    pub fn add_route(&mut self, route: &Route) {
        let rooms: Vec<RoomId> = route.rooms().collect();
        for &room in &rooms {
            self.mark(room, Badge::OnRoute);
        }
        for (ends, action) in rooms.windows(2).zip(route.actions()).filter(|(ends, _)| ends[0] != ends[1]) {
            for edge in self.edges_by(ends[0], action) {
                let edge = &mut self.edges[edge];
                edge.is_on_route |= [edge.from, edge.to].contains(&self.node_of[&ends[1]]);
            }
        }
    }

    pub fn add_findings(&mut self, report: &Report) {
        for &room in &report.unreachable_rooms {
            self.mark(room, Badge::Unreachable);
        }
        for &(room, action) in &report.fatal_moves {
            let edges = self.edges_by(room, action);
            for &edge in &edges {
                self.edges[edge].is_fatal = true;
            }
            if edges.is_empty() {
                self.mark(room, Badge::Fatal);
            }
            let room = &self.nodes[self.node_of[&room]].name;
            self.notes.push(say!(self.lang, FatalMove, command = action.spelled(self.world), room = room));
        }
    }

    /// The room's behaviour and badges, in words. Being on the route is left out, since that is drawn.
    pub fn tags(&self, node: &Node) -> Vec<&'static str> {
        let behaviour = match node.behaviour {
            Behaviour::Normal => None,
            Behaviour::Mirror => Some(Msg::BadgeMirror),
            Behaviour::Dizzy => Some(Msg::BadgeDizzy),
        };
        let badges =
            node.badges.iter().filter(|&&badge| badge != Badge::OnRoute).map(|badge| badge.legend().1);
        behaviour.into_iter().chain(badges).map(|message| message.text(self.lang)).collect()
    }
}

/// The text, cut to a width in columns.
pub fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let fitting =
        text.char_indices().map(|(at, _)| &text[..at]).take_while(|start| start.width() + 2 <= width).last();
    format!("{}..", fitting.unwrap_or_default().trim_end())
}
