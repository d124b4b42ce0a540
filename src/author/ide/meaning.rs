//! Whether a rename leaves the game as it was.

use std::collections::BTreeSet;

use crate::base::lang::words::fold;
use crate::base::problem::AS_FIELDS;
use crate::load::{Symbol, SymbolKind};
use crate::play::parser::{ItemWords, Particle, Vocabulary, all_names, tokenise};
use crate::world::{Item, Kind, Localized, Piece, Stock, World};

/// All that a world is, apart from its ids and where things are written. Loading has turned each use of an id into an
/// index, so two worlds agree here only if every name refers to the same thing, and every text and word is the same.
/// A verb may have gained the word `new_id`.
pub fn meaning(world: &World, new_id: &str) -> String {
    let mut bare = World {
        sources: [].into(),
        walkthroughs: Vec::new(),
        notes: Vec::new(),
        spelling: AS_FIELDS,
        ..world.clone()
    };
    // The renamed world is loaded without these files, and no id is in them.
    bare.looks.pictures.iter_mut().for_each(|picture| picture.image = None);
    bare.looks.style_sheet.clear();
    // Players type a verb's id like any of its words, and a grammar line that starts with the id takes them all.
    for (verb, words) in &mut bare.verb_words {
        let all = words.all().flatten().map(String::as_str).chain([world.verb_id(*verb)]);
        let set: BTreeSet<String> =
            all.map(|word| fold(word).into()).filter(|word| *word != fold(new_id)).collect();
        *words = Localized::Everywhere(set.into_iter().collect());
    }
    for (verb, pieces) in &mut bare.grammar {
        if let Some(Piece::Words(words)) = pieces.first_mut()
            && let Some(rest) = tokenise(words).strip_prefix(&tokenise(world.verb_id(*verb))[..])
        {
            *words = format!("{{verb}} {}", rest.join(" "));
        }
    }
    // A stock verb's id brings its synonyms, even when the world declares the verb.
    let is_stock = |id: &str| Stock::ALL.iter().any(|stock| stock.id() == fold(id));
    bare.own_verbs
        .iter_mut()
        .for_each(|verb| verb.id = if is_stock(&verb.id) { fold(&verb.id).into() } else { "".into() });
    if let Kind::Rooms(written) = &mut bare.kind {
        written.rooms.iter_mut().for_each(|room| room.id = "".into());
    }
    bare.items.iter_mut().for_each(|item| item.id = "".into());
    bare.flags.iter_mut().for_each(|flag| flag.id = "".into());
    bare.counters.iter_mut().for_each(|counter| counter.id = "".into());
    bare.endings.iter_mut().for_each(|ending| ending.id = "".into());
    bare.item_ids.clear();
    bare.verb_ids.clear();
    // The derived `Debug` reaches every field, so none that is added later can be left out of the comparison.
    let printed = format!("{bare:?}");
    let mut pieces = printed.split("Span { file: ");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |kept, piece| kept + piece.split_once('}').map_or(piece, |(_, after_span)| after_span))
}

/// Players can type the ids of items and verbs. This tells whether `new_id` would take over a word that they already
/// type for something else.
pub fn takes_a_word(world: &World, symbol: Symbol, new_id: &str) -> bool {
    let typed = tokenise(new_id);
    if typed == tokenise(symbol.name()) {
        return false;
    }
    let vocabulary = Vocabulary::new(world);
    let is_one_of =
        |particles: &[Particle]| particles.iter().any(|&particle| vocabulary.particle(particle).is(&typed));
    match symbol.kind() {
        SymbolKind::Item => {
            let is_a_word_for = |item: &Item| {
                let mut words = ItemWords::of(item);
                all_names(&item.description).for_each(|name| words.add_name(name));
                let halves = || words.tokens.iter().flat_map(|token| token.split(['-', '_']));
                typed.iter().all(|token| words.tokens.contains(token) || halves().any(|half| half == token))
            };
            world.items.iter().filter(|item| item.span != symbol.span).any(is_a_word_for)
                || is_one_of(&[Particle::All, Particle::It, Particle::Him, Particle::Them, Particle::Me])
        }
        SymbolKind::Verb => {
            let own = world.verb_words.iter().filter(|(verb, _)| world.verb_id(*verb) == symbol.name());
            let is_its_word =
                own.flat_map(|(_, words)| words.all().flatten()).any(|word| tokenise(word) == typed);
            !is_its_word
                && (vocabulary.phrasings.iter().any(|phrasing| phrasing.pattern.openings().contains(&typed))
                    || vocabulary.commands.contains_key(&typed)
                    || vocabulary.directions.contains_key(&typed)
                    || is_one_of(&[Particle::Go, Particle::Save, Particle::Load, Particle::Oops]))
        }
        _ => false,
    }
}
