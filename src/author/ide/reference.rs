//! What a field, condition or effect means: its row in the reference itself.

use super::grammar::Slot;

const PAGES: [&str; 5] = [
    include_str!("../../../docs/people.md"),
    include_str!("../../../docs/story.md"),
    include_str!("../../../docs/looks.md"),
    include_str!("../../../docs/worlds.md"),
    include_str!("../../../docs/rules.md"),
];

/// Each table row, after the heading that it stands under.
fn rows() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = PAGES.into_iter().flat_map(str::lines).scan("", |heading, line| {
        *heading = if line.starts_with('#') { line.trim_start_matches(['#', ' ']) } else { heading };
        Some((*heading, line))
    });
    lines.filter_map(|(heading, line)| Some((heading, line.strip_prefix("| ")?.strip_suffix(" |")?)))
}

/// As Markdown, without the links, which lead nowhere from an editor.
fn entry(row: &str) -> String {
    let (terms, meaning) = row.split_once(" | ").unwrap_or_default();
    let mut text = format!("{terms}\n\n{}", meaning.replace(" | ", ". "));
    while let Some((middle, end)) = text.find("](").and_then(|at| Some((at, at + text[at..].find(')')?))) {
        text.replace_range(middle..=end, "");
        text[..middle].rfind('[').map(|start| text.remove(start));
    }
    text
}

fn terms(row: &str) -> &str {
    row.split(" | ").next().unwrap_or("")
}

/// A record with no table of its own is described where its `holder` is.
pub fn of_field(record: &str, name: &str, holder: Slot) -> Option<String> {
    let headings: &[&str] = match record {
        "RoomsFile" | "Part" => &["Card and voice", "The world"],
        "GridFile" if name != "start" && name != "goal" => &["The world"],
        "Options" => &["Card and voice"],
        "Picture" => &["Pictures"],
        "Theme" => &["Theme"],
        "Variant" | "Scenery" if name == "picture" => &["Rooms"],
        "Room" => &["Rooms"],
        "Link" => &["Links"],
        "Item" if matches!(name, "name" | "text" | "picture" | "variants" | "also" | "tags") => &["Rooms"],
        "Item" => &["People", "Items"],
        "Rule" => &["Rules"],
        "Time" => &["Time"],
        "Ending" => &["Endings"],
        "Choice" => &["Conversation"],
        _ => {
            return of_field(Some(holder.owner).filter(|owner| !owner.is_empty())?, holder.name, Slot::NONE);
        }
    };
    let term = format!("`{name}`");
    let row_under = |heading: &&str| rows().find(|row| row.0 == *heading && terms(row.1).contains(&term));
    headings.iter().find_map(row_under).map(|(_, row)| entry(row))
}

pub fn of_variant(slot: Slot, name: &str) -> Option<String> {
    let heading = match slot.shape.name {
        "Condition" => "Conditions",
        "Effect" => "Effects",
        "Trait" => "Items",
        _ => return of_field(slot.owner, slot.name, Slot::NONE),
    };
    let spellings = [format!("`{name}("), format!("`{name}`")];
    let mut rows = rows().filter(|row| row.0 == heading || row.0 == "Many things, one rule");
    rows.find(|row| spellings.iter().any(|term| terms(row.1).contains(term))).map(|(_, row)| entry(row))
}
