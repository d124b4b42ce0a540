//! A reply, and what is in sight after it, as the page wants them.

use mazewright::{Block, Emphasis, Lang, Reply, Session, Style, Thing};
use serde_json::{Value, json};

/// How many rooms the map beside the story shows. It is drawn after every move, so it must not grow with the game.
const NEARBY_ROOMS: u8 = 60;

pub fn blocks(reply: &Reply) -> Vec<Value> {
    reply.blocks().iter().map(block).collect()
}

fn block(block: &Block) -> Value {
    let style = match block.style() {
        Style::Heading => "heading",
        Style::Note => "note",
        Style::Refusal => "refusal",
        Style::Ending => "ending",
        Style::Art => "art",
        Style::Choice => "choice",
        Style::Picture => "picture",
        _ => "text",
    };
    let (text, stressed) = (block.text(), block.emphasis());
    let mut cuts: Vec<usize> = stressed.iter().flat_map(|(range, _)| [range.start, range.end]).collect();
    cuts.extend([0, text.len()]);
    cuts.sort_unstable();
    cuts.dedup();
    let spans = cuts.windows(2).map(|cut| {
        let is = |wanted| stressed.iter().any(|(range, kind)| *kind == wanted && range.contains(&cut[0]));
        json!({"text": text[cut[0]..cut[1]], "isLight": is(Emphasis::Light), "isStrong": is(Emphasis::Strong)})
    });
    json!({"style": style, "picture": block.picture(), "spans": spans.collect::<Vec<_>>()})
}

pub fn view(session: &Session, lang: Lang) -> Value {
    let (mut carried, mut here) = (session.inventory(), session.within_reach());
    here.retain(|thing| !carried.iter().any(|held| held.id == thing.id));
    // What is in something carried is carried too.
    let mut searched = 0;
    while let Some(holder) = carried.get(searched).map(|thing| Some(thing.id.clone())) {
        carried.extend(here.extract_if(.., |thing: &mut Thing| thing.holder == holder));
        searched += 1;
    }
    let endings = session
        .world()
        .endings()
        .iter()
        .map(|ending| json!({"id": ending.id(), "title": ending.title(lang)}));
    json!({
        "title": session.world().title(lang),
        "status": session.status(),
        "outcome": session.outcome().to_string(),
        "ending": session.ending().map(|ending| ending.id()),
        "endings": endings.collect::<Vec<_>>(),
        "exits": session.exits(),
        "directions": session.directions(),
        "here": here,
        "carried": carried,
        "hasMenu": !session.choices().is_empty(),
        "nearby": session.map_nearby(NEARBY_ROOMS).map(|map| json!({"rooms": map, "here": session.room()})),
        "tiles": session.tiles(7, 4),
    })
}
