//! A map of rooms in a terminal.

use std::collections::{BTreeMap, BTreeSet};

use unicode_width::UnicodeWidthStr;

use super::graph::{Badge, Chart, Edge, Node, shortened};
use super::layout::Layout;
use crate::base::lang::{Msg, say};
use crate::engine::direction_name;
use crate::world::{Behaviour, Direction};

/// Columns between two rooms, and rows.
const GAP: (usize, usize) = (4, 2);

/// Pieces of text by row and column. A room's label is one piece, so wide characters keep their columns.
#[derive(Default)]
struct Canvas(BTreeMap<(usize, usize), String>);

impl Canvas {
    fn render(&self) -> String {
        let (mut out, mut at) = (String::new(), (0, 0));
        for (&(row, column), text) in &self.0 {
            if row > at.0 {
                out += &"\n".repeat(row - at.0);
                at = (row, 0);
            }
            out += &" ".repeat(column.saturating_sub(at.1));
            out += text;
            at.1 = column + text.width();
        }
        out + "\n"
    }
}

fn label(node: &Node, width: usize) -> String {
    let (open, close) = match node.behaviour {
        _ if node.room.is_none() => return "?".into(),
        Behaviour::Normal => ('[', ']'),
        Behaviour::Mirror => ('{', '}'),
        Behaviour::Dizzy => ('(', ')'),
    };
    let badges: String = node.badges.iter().map(|badge| badge.legend().0).collect();
    let gap = if badges.is_empty() { "" } else { " " };
    format!("{open}{}{gap}{badges}{close}", shortened(&node.name, width))
}

impl Chart<'_> {
    /// Names are cut as short as they must be to fit the columns. If that is not enough, the map is told in words.
    pub fn text(&self, columns: usize) -> String {
        let layout = Layout::of(self);
        let fits = |drawing: &String| drawing.lines().all(|line| line.width() <= columns);
        let name_widths = [100, 48, 40, 32, 28, 24, 21, 18, 14, 11, 8, 6];
        let Some(drawing) = name_widths.into_iter().map(|width| self.drawing(&layout, width)).find(fits)
        else {
            return say!(self.lang, ChartTooWide) + "\n" + &self.in_words();
        };
        let bent = layout.edges(self, false).map(|edge| self.edge_in_words(edge));
        let mut lines: Vec<String> = bent.chain(self.notes.iter().cloned()).chain([self.legend()]).collect();
        lines.retain(|line| !line.is_empty());
        lines.iter().fold(drawing + if lines.is_empty() { "" } else { "\n" }, |text, line| text + line + "\n")
    }

    fn drawing(&self, layout: &Layout, name_width: usize) -> String {
        let labels: Vec<String> = self.nodes.iter().map(|node| label(node, name_width)).collect();
        let mut widths = vec![0; layout.size.0];
        for (label, &(x, _)) in labels.iter().zip(&layout.cells) {
            widths[x as usize] = label.width().max(widths[x as usize]);
        }
        let lefts: Vec<usize> = widths
            .iter()
            .scan(0, |left, width| Some(std::mem::replace(left, *left + width + GAP.0)))
            .collect();
        let column = |node: usize| layout.cells[node].0 as usize;
        let row = |node: usize| layout.cells[node].1 as usize * (GAP.1 + 1);
        let middle = |node: usize| lefts[column(node)] + widths[column(node)] / 2;
        let left = |node: usize| middle(node) - labels[node].width() / 2;

        let mut canvas = Canvas::default();
        for edge in layout.edges(self, true) {
            let (from, to, (dx, dy)) = (edge.from, edge.to, edge.offset().unwrap_or_default());
            let [west, east] = if dx < 0 { [to, from] } else { [from, to] };
            let [north, south] = if dy < 0 { [to, from] } else { [from, to] };
            let gutter = lefts[column(west)] + widths[column(west)];
            let (mut track, stroke): (Vec<(usize, usize)>, char) = match (dx, dy) {
                (_, 0) => {
                    ((left(west) + labels[west].width()..left(east)).map(|at| (row(from), at)).collect(), '-')
                }
                (0, _) => ((row(north) + 1..row(south)).map(|at| (at, middle(from))).collect(), '|'),
                _ if dx == dy => (vec![(row(north) + 1, gutter + 1), (row(north) + 2, gutter + 2)], '\\'),
                _ => (vec![(row(north) + 1, gutter + 2), (row(north) + 2, gutter + 1)], '/'),
            };
            if dy < 0 || dy == 0 && dx < 0 {
                track.reverse();
            }
            let glyphs = glyphs(edge, stroke, track.len());
            canvas.0.extend(track.into_iter().zip(glyphs.into_iter().map(String::from)));
        }
        canvas
            .0
            .extend(labels.iter().enumerate().map(|(node, label)| ((row(node), left(node)), label.clone())));
        canvas.render()
    }

    /// Explains only the symbols that this map uses.
    fn legend(&self) -> String {
        let has_room = |behaviour| self.nodes.iter().any(|node| node.behaviour == behaviour);
        let mut badges: BTreeSet<Badge> = self.nodes.iter().flat_map(|node| &node.badges).copied().collect();
        if self.has_edge(|edge| edge.is_fatal) {
            badges.insert(Badge::Fatal);
        }
        let others = [
            (has_room(Behaviour::Mirror), "{ }", Msg::BadgeMirror),
            (has_room(Behaviour::Dizzy), "( )", Msg::BadgeDizzy),
            (self.has_edge(|edge| edge.door.is_some()), "#", Msg::LinkDoor),
            (self.has_edge(|edge| edge.back.is_none()), ">", Msg::LinkOneWay),
            (self.has_edge(|edge| edge.is_secret), ":", Msg::LinkSecret),
            (self.nodes.iter().any(|node| node.room.is_none()), "?", Msg::Unexplored),
        ];
        let badges = badges.into_iter().map(Badge::legend).map(|(symbol, message)| (symbol.into(), message));
        let others =
            others.into_iter().filter(|entry| entry.0).map(|(_, symbol, message)| (symbol.into(), message));
        let entry = |(symbol, message): (String, Msg)| format!("{symbol} {}", message.text(self.lang));
        badges.chain(others).map(entry).collect::<Vec<_>>().join("   ")
    }

    fn way_in_words(&self, edge: &Edge, way: Direction, to: usize) -> String {
        let lang = self.lang;
        let name =
            if self.nodes[to].room.is_some() { &self.nodes[to].name } else { Msg::Unexplored.text(lang) };
        let marks = [
            (edge.back.is_none(), Msg::LinkOneWay),
            (edge.is_secret, Msg::LinkSecret),
            (edge.is_on_route, Msg::BadgeRoute),
            (edge.is_fatal, Msg::BadgeFatal),
        ];
        let marks = marks.into_iter().filter(|mark| mark.0).map(|(_, message)| message.text(lang));
        let marks = edge.door.as_deref().into_iter().chain(marks);
        self.labelled(say!(lang, WayTo, way = direction_name(way, lang), room = name), marks.collect())
    }

    fn labelled(&self, name: String, marks: Vec<&str>) -> String {
        if marks.is_empty() {
            name
        } else {
            say!(self.lang, Labelled, name = name, label = Msg::Comma.join(self.lang, marks))
        }
    }

    fn edge_in_words(&self, edge: &Edge) -> String {
        let ways = self.way_in_words(edge, edge.out, edge.to);
        let text = say!(self.lang, RoomAndWays, room = self.nodes[edge.from].name, ways = ways);
        let unexpected = edge.back.filter(|&back| back != edge.out.opposite());
        unexpected.map_or(text.clone(), |back| {
            say!(self.lang, AndBack, text = text, way = direction_name(back, self.lang))
        })
    }

    /// A line for each room, for screen readers.
    pub fn in_words(&self) -> String {
        let mut ways = vec![Vec::new(); self.nodes.len()];
        for edge in &self.edges {
            ways[edge.from].push(self.way_in_words(edge, edge.out, edge.to));
            ways[edge.to].extend(edge.back.map(|back| self.way_in_words(edge, back, edge.from)));
        }
        let rooms = self.nodes.iter().zip(ways).filter(|(node, _)| node.room.is_some());
        let rooms = rooms.map(|(node, ways)| {
            let room = self.labelled(node.name.clone(), self.tags(node));
            let ways = ways.join(Msg::Semicolon.text(self.lang));
            if ways.is_empty() { room } else { say!(self.lang, RoomAndWays, room = room, ways = ways) }
        });
        rooms.chain(self.notes.iter().cloned()).map(|line| line + "\n").collect()
    }
}

/// From the start of the edge to its end. On a short edge, the later marks win.
fn glyphs(edge: &Edge, stroke: char, length: usize) -> Vec<char> {
    let mut glyphs = vec![if edge.is_on_route { '*' } else { stroke }; length];
    let arrow = match edge.offset().unwrap_or_default() {
        (_, 1) => 'v',
        (_, -1) => '^',
        (1, _) => '>',
        _ => '<',
    };
    let marks = [
        (edge.is_secret, 0, ':'),
        (edge.door.is_some(), (length - 1) / 2, '#'),
        (edge.is_fatal, length - 1 - usize::from(edge.back.is_none()), '!'),
        (edge.back.is_none(), length - 1, arrow),
    ];
    marks.into_iter().filter(|mark| mark.0).for_each(|(_, at, glyph)| glyphs[at] = glyph);
    glyphs
}
