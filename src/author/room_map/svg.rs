//! A map of rooms as SVG. Every word is inside a room's box or below the map, and a link that cannot run straight
//! follows the gutters between boxes, so no label overlaps another and no line crosses a room.

use std::fmt::Write;

use html_escape::encode_double_quoted_attribute;
use unicode_width::UnicodeWidthStr;

use crate::base::lang::Msg;
use crate::engine::direction_name;
use crate::play::chart::graph::{Badge, Chart, Edge, Node, shortened};
use crate::play::chart::layout::{Layout, Point};
use crate::world::Behaviour;

const GUTTER: i32 = 44;
const LINE: i32 = 15;
/// Wide enough for one column of most fonts at the size of a name. A label that would still not fit is squeezed.
const COLUMN: i32 = 8;
const WIDEST_NAME: usize = 24;
const INK: &str = "#3a3f4b";
const ROUTE: &str = "#149650";
const FATAL: &str = "#d62839";

struct Frame {
    cells: Vec<Point>,
    box_size: Point,
}

impl Frame {
    fn centre(&self, node: usize) -> Point {
        let ((x, y), (width, height)) = (self.cells[node], self.box_size);
        (GUTTER + x * (width + GUTTER) + width / 2, GUTTER + LINE + y * (height + GUTTER) + height / 2)
    }

    /// The point on the rim of a box, or `beyond` it, in one of eight directions.
    fn rim(&self, node: usize, (dx, dy): Point, beyond: i32) -> Point {
        let (x, y) = self.centre(node);
        (x + dx * (self.box_size.0 / 2 + beyond), y + dy * (self.box_size.1 / 2 + beyond))
    }

    /// Out by a corner, along the gutters, and in by a corner. Lanes keep two such links apart.
    fn detour(&self, edge: &Edge, lane: i32) -> Vec<Point> {
        let (from, to) = (self.cells[edge.from], self.cells[edge.to]);
        let towards = |a: i32, b: i32| if b < a { -1 } else { 1 };
        let corner = (towards(from.0, to.0), towards(from.1, to.1));
        let facing =
            if edge.from == edge.to { (1, -1) } else { (towards(to.0, from.0), towards(to.1, from.1)) };
        let (start, end) = (self.rim(edge.from, corner, 0), self.rim(edge.to, facing, 0));
        if (to.0 - from.0).abs() == 1 && (to.1 - from.1).abs() == 1 {
            return vec![start, end];
        }
        let (out, back) = (self.rim(edge.from, corner, lane), self.rim(edge.to, facing, lane));
        vec![start, out, (back.0, out.1), back, end]
    }
}

impl Chart<'_> {
    pub fn svg(&self) -> String {
        let layout = Layout::of(self);
        let lines = self.box_lines(&layout);
        let column_width = |row| if row == 0 { COLUMN } else { COLUMN - 2 };
        let rows = lines.iter().flat_map(|lines| lines.iter().enumerate());
        let widest = rows.map(|(row, line)| line.width() as i32 * column_width(row)).max();
        let tallest = lines.iter().map(Vec::len).max().unwrap_or(1) as i32;
        let frame = Frame {
            cells: layout.cells.clone(),
            box_size: (widest.unwrap_or(0).max(64) + 16, tallest.max(2) * LINE + 14),
        };
        let footer: Vec<String> = self.notes.iter().cloned().chain(self.svg_legend(&layout)).collect();
        let map_height = LINE + GUTTER + layout.size.1 as i32 * (frame.box_size.1 + GUTTER);
        let text_widths =
            footer.iter().chain([&self.title]).map(|line| line.width() as i32 * COLUMN + GUTTER);
        let width = text_widths.fold(GUTTER + layout.size.0 as i32 * (frame.box_size.0 + GUTTER), i32::max);
        let height = map_height + (footer.len() as i32 + 1) * LINE;

        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" fill="{INK}">"#
        );
        let _ = writeln!(svg, "\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>");
        svg += &(text((GUTTER / 2, 24), 15, r#" font-weight="bold""#, &self.title) + "\n");
        for ((edge, &is_straight), number) in self.edges.iter().zip(&layout.is_straight).zip(0..) {
            let (dx, dy) = edge.offset().unwrap_or_default();
            let points = if is_straight {
                vec![frame.rim(edge.from, (dx, dy), 0), frame.rim(edge.to, (-dx, -dy), 0)]
            } else {
                frame.detour(edge, 8 + number % 4 * 4)
            };
            svg += &link(edge, &points, is_straight);
        }
        for ((number, node), lines) in self.nodes.iter().enumerate().zip(&lines) {
            svg += &room(node, lines, frame.centre(number), frame.box_size);
        }
        for (line, row) in footer.iter().zip(0..) {
            svg += &(text((GUTTER / 2, map_height + row * LINE), 12, "", line) + "\n");
        }
        svg + "</svg>\n"
    }

    /// The name, what kind of room it is, and where each link goes that is not drawn in its own direction.
    fn box_lines(&self, layout: &Layout) -> Vec<Vec<String>> {
        const MOST_LINES: usize = 14;
        let first_lines = |node: &Node| {
            [node.name.clone(), Msg::Comma.join(self.lang, self.tags(node))]
                .into_iter()
                .filter(|line| !line.is_empty())
                .collect()
        };
        let mut lines: Vec<Vec<String>> = self.nodes.iter().map(first_lines).collect();
        for edge in layout.edges(self, false) {
            for (here, way, there) in [(edge.from, Some(edge.out), edge.to), (edge.to, edge.back, edge.from)]
            {
                lines[here].extend(
                    way.map(|way| format!("{}: {}", direction_name(way, self.lang), self.nodes[there].name)),
                );
            }
        }
        let fitted = |lines: Vec<String>| {
            let rows = lines.iter().take(MOST_LINES).enumerate();
            rows.map(|(row, line)| shortened(line, WIDEST_NAME + row.min(1) * 8)).collect()
        };
        lines.into_iter().map(fitted).collect()
    }

    fn svg_legend(&self, layout: &Layout) -> impl Iterator<Item = String> {
        let entries = [
            (layout.is_straight.contains(&false), Msg::SvgBent),
            (self.has_edge(|edge| edge.door.is_some()), Msg::SvgDoor),
            (self.has_edge(|edge| edge.back.is_none()), Msg::SvgOneWay),
            (self.has_edge(|edge| edge.is_secret), Msg::SvgSecret),
            (self.has_edge(|edge| edge.is_on_route), Msg::SvgRoute),
            (self.has_edge(|edge| edge.is_fatal), Msg::SvgFatal),
        ];
        entries.into_iter().filter(|entry| entry.0).map(|(_, message)| message.text(self.lang).to_owned())
    }
}

fn text((x, y): Point, size: i32, attributes: &str, words: &str) -> String {
    format!(
        r#"<text x="{x}" y="{y}" font-size="{size}"{attributes}>{}</text>"#,
        encode_double_quoted_attribute(words)
    )
}

/// The colour and width of a link, or of a room's outline.
fn pen(is_fatal: bool, is_on_route: bool) -> (&'static str, u8) {
    match (is_fatal, is_on_route) {
        (true, _) => (FATAL, 3),
        (_, true) => (ROUTE, 3),
        _ => (INK, 1),
    }
}

fn link(edge: &Edge, points: &[Point], is_straight: bool) -> String {
    let (colour, width) = pen(edge.is_fatal, edge.is_on_route);
    let dashes = match (edge.is_secret, is_straight) {
        (true, _) => "2 4",
        (_, false) => "7 4",
        _ => "none",
    };
    let listed: Vec<String> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
    let mut svg = format!(
        r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{width}.3" stroke-dasharray="{dashes}"/>"#,
        listed.join(" ")
    );
    if let Some(door) = &edge.door {
        let [a, b] = [points[points.len() / 2 - 1], points[points.len() / 2]];
        let _ = write!(
            svg,
            r##"<rect x="{}" y="{}" width="12" height="12" fill="#b9793a"><title>{}</title></rect>"##,
            (a.0 + b.0) / 2 - 6,
            (a.1 + b.1) / 2 - 6,
            encode_double_quoted_attribute(door)
        );
    }
    if let (None, [.., (x0, y0), (x, y)]) = (edge.back, points) {
        let angle = f64::from(y - y0).atan2(f64::from(x - x0)).to_degrees();
        let _ = write!(
            svg,
            r#"<path d="M0 0l-12 -6v12z" fill="{colour}" transform="translate({x} {y}) rotate({angle:.0})"/>"#
        );
    }
    svg + "\n"
}

fn room(node: &Node, lines: &[String], (x, y): Point, (width, height): Point) -> String {
    let has = |badge| node.badges.contains(&badge);
    let fill = match node.behaviour {
        Behaviour::Mirror => "#d7ebfa",
        Behaviour::Dizzy => "#f6dcf0",
        Behaviour::Normal if has(Badge::Start) || has(Badge::Goal) => "#fdf0c2",
        Behaviour::Normal if has(Badge::Dark) => "#d5d6da",
        Behaviour::Normal => "#faf8f2",
    };
    let (stroke, thickness) = pen(has(Badge::Fatal), has(Badge::OnRoute));
    let faded = if has(Badge::Unreachable) { r#" opacity="0.55" stroke-dasharray="4 3""# } else { "" };
    let mut svg = format!(
        r#"<g text-anchor="middle"{faded}><title>{}</title>"#,
        encode_double_quoted_attribute(&node.name)
    );
    let (left, top) = (x - width / 2, y - height / 2);
    let _ = write!(
        svg,
        r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="4" fill="{fill}" stroke="{stroke}" stroke-width="{thickness}"/>"#
    );
    for (line, row) in lines.iter().zip(0..) {
        let size = if row == 0 { 13 } else { 10 };
        // Capitals and M and W are wider than a column, so a line full of them is told its length.
        let broad = line.chars().filter(|c| c.is_uppercase() || "mw@%".contains(*c)).count() as i32;
        let is_tight = (line.width() as i32 * 6 + broad * 6) * size / 12 > width - 8;
        let squeeze = if is_tight {
            format!(r#" textLength="{}" lengthAdjust="spacingAndGlyphs""#, width - 8)
        } else {
            String::new()
        };
        let baseline = y + 12 + row * LINE - lines.len() as i32 * LINE / 2;
        svg += &text((x, baseline), size, &squeeze, line);
    }
    svg + "</g>\n"
}
