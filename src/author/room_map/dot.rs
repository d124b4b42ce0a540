//! A map of rooms in Graphviz's DOT. `neato` keeps the compass layout; `dot` makes its own.

use std::fmt::Write;

use crate::base::lang::Msg;
use crate::play::chart::graph::{Badge, Chart};
use crate::play::chart::layout::Layout;
use crate::world::Behaviour;

/// Graphviz rejects a string of 16 kB, and cannot lay out boxes that are far shorter.
const LONGEST_LINE: usize = 200;

fn cut_short(line: &str) -> String {
    line.char_indices().nth(LONGEST_LINE).map_or_else(|| line.into(), |(end, _)| format!("{}…", &line[..end]))
}

/// Graphviz reads backslash escapes and HTML entities even inside quotes.
fn quoted(lines: &[&str]) -> String {
    let escaped = lines
        .iter()
        .filter(|line| !line.is_empty())
        .map(|line| cut_short(line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"));
    format!("\"{}\"", escaped.collect::<Vec<_>>().join("\\n"))
}

fn colour(is_fatal: bool, is_on_route: bool) -> &'static str {
    match (is_fatal, is_on_route) {
        (true, _) => ", color=red, penwidth=3",
        (_, true) => ", color=forestgreen, penwidth=3",
        _ => "",
    }
}

impl Chart<'_> {
    pub fn dot(&self) -> String {
        let layout = Layout::of(self);
        let mut dot = format!(
            "digraph world {{\n  label={};\n  labelloc=t;\n  splines=true;\n  node [shape=box];\n",
            quoted(&[&self.title])
        );
        for ((number, node), (x, y)) in self.nodes.iter().enumerate().zip(layout.cells) {
            let has = |badge| node.badges.contains(&badge);
            let fill = match node.behaviour {
                Behaviour::Normal => "white",
                Behaviour::Mirror => "lightblue",
                Behaviour::Dizzy => "pink",
            };
            let style = if has(Badge::Unreachable) { "filled,dashed" } else { "filled" };
            let label = quoted(&[&node.name, &Msg::Comma.join(self.lang, self.tags(node))]);
            let position = format!("{},{}!", f64::from(x) * 2.75, f64::from(-y) * 1.5);
            let colour = colour(has(Badge::Fatal), has(Badge::OnRoute));
            let _ = writeln!(
                dot,
                "  n{number} [label={label}, pos=\"{position}\", style=\"{style}\", fillcolor={fill}{colour}];"
            );
        }
        for edge in &self.edges {
            let ends = edge.back.map_or(String::new(), |back| format!(", headlabel=\"{back}\", dir=none"));
            let door =
                edge.door.as_deref().map_or(String::new(), |door| format!(", label={}", quoted(&[door])));
            let (style, colour) =
                (if edge.is_secret { ", style=dotted" } else { "" }, colour(edge.is_fatal, edge.is_on_route));
            let _ = writeln!(
                dot,
                "  n{} -> n{} [taillabel=\"{}\"{ends}{door}{style}{colour}];",
                edge.from, edge.to, edge.out
            );
        }
        dot + "}\n"
    }
}
