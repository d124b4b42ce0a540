//! The words that a game understands: those of every language, and the world's own.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::numbers::with_digits;
use super::pattern::{Element, Pattern, Slot, Synonyms};
use super::tokens::{Phrase, spell, tokenise};
use super::words_file::{Meta, Particle, Sense, Walk, WordsFile, words_file};
use crate::base::lang::Lang;
use crate::engine::{Scene, Store};
use crate::world::{Direction, Shape, Stock, TopicId, Verb, World};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Whole,
    /// The phrasing is broken off early, so the parser must ask for the rest.
    Unfinished,
    /// The phrasing counts only if no other phrasing makes sense of the line.
    LastResort,
}

pub struct Phrasing {
    pub sense: Sense,
    pub pattern: Pattern,
    pub rank: Rank,
    /// `None` for a world's own words.
    pub lang: Option<Lang>,
    /// Which of the world's grammar lines it comes from.
    pub line: Option<usize>,
}

#[derive(Default)]
pub struct Vocabulary {
    pub directions: FxHashMap<Phrase, Direction>,
    pub commands: FxHashMap<Phrase, Meta>,
    /// The full word for each direction and command, by language.
    pub direction_words: Vec<(Lang, Direction, &'static str)>,
    pub command_words: Vec<(Lang, Option<Meta>, &'static str)>,
    /// Each built-in and stock phrasing as it is written.
    pub written: Vec<(Lang, Sense, &'static str)>,
    pub ordinals: FxHashMap<Phrase, usize>,
    pub topics: FxHashMap<Phrase, TopicId>,
    /// The topics that hold a number, with each number in digits.
    pub numbered_topics: Vec<(Phrase, TopicId)>,
    /// The world's own come first.
    pub phrasings: Vec<Phrasing>,
    walks: Vec<(Walk, Pattern)>,
    by_first_token: FxHashMap<String, Vec<usize>>,
    particles: BTreeMap<Particle, Synonyms>,
}

impl Vocabulary {
    pub fn new(world: &World) -> Vocabulary {
        let files = Lang::ALL.map(|lang| (lang, words_file(lang)));
        let topics = world.topics.entries().map(|(id, words)| (tokenise(words), id)).collect();
        let mut vocabulary = Vocabulary { topics, ..Vocabulary::default() };
        for (verb, words) in &world.verb_words {
            let spellings = words.all().flatten().map(String::as_str).chain([world.verb_id(*verb)]);
            vocabulary.add_world_verb(world, *verb, &Synonyms::of(spellings.map(tokenise)), &files);
        }
        // A rule may have given a stock verb a shape that its own phrasings lack.
        for &stock in Stock::ALL {
            let is_taught =
                |&verb: &Verb| world.stock_of(verb).is_some() && world.shapes(verb) != stock.shapes();
            if let Some(verb) = world.stock_verb(stock).filter(is_taught) {
                vocabulary.add_world_verb(world, verb, &Synonyms::parse(stock.id()), &files);
            }
        }
        for (lang, file) in &files {
            vocabulary.add_language(world, *lang, file);
        }
        // The topic "the rain" is also asked about as "rain", unless that is a topic of its own.
        for (id, words) in world.topics.entries() {
            let bare = vocabulary.without_articles(&tokenise(words)).to_vec();
            vocabulary.topics.entry(bare).or_insert(id);
            vocabulary.numbered_topics.extend(with_digits(&tokenise(words)).map(|phrase| (phrase, id)));
        }
        vocabulary
    }

    fn add_language(&mut self, world: &World, lang: Lang, file: &WordsFile<'static>) {
        let first = |written: &'static str| written.split('/').next().unwrap_or(written);
        for (&direction, written) in &file.directions {
            self.directions.extend(Synonyms::parse(written).0.into_iter().map(|phrase| (phrase, direction)));
            self.direction_words.push((lang, direction, first(written)));
        }
        for (&meta, written) in &file.commands {
            self.commands.extend(Synonyms::parse(written).0.into_iter().map(|phrase| (phrase, meta)));
            self.command_words.push((lang, Some(meta), first(written)));
        }
        for (&particle, written) in &file.particles {
            let known = self.particles.remove(&particle).unwrap_or_default();
            self.particles
                .insert(particle, Synonyms::of(known.0.into_iter().chain(Synonyms::parse(written).0)));
            match particle {
                Particle::Ordinal => self.ordinals.extend(written.split('/').map(tokenise).zip(1..)),
                Particle::Save | Particle::Load => self.command_words.push((lang, None, first(written))),
                _ => {}
            }
        }
        for (&walk, phrasings) in &file.walks {
            self.walks.extend(
                phrasings.iter().map(|written| (walk, Pattern::parse(written, &Synonyms::default()))),
            );
        }
        let verbs = file.verbs.iter().map(|(&verb, phrasings)| (Sense::Verb(verb), phrasings));
        let senses = file.senses.iter().map(|(&sense, phrasings)| (sense, phrasings));
        let stock = file.stock.iter().filter_map(|(&stock, phrasings)| {
            let verb = world.stock_verb(stock).filter(|&verb| !world.has_grammar(verb))?;
            Some((Sense::Verb(verb), phrasings))
        });
        for (sense, phrasings) in verbs.chain(senses).chain(stock) {
            self.written.extend(phrasings.iter().map(|&written| (lang, sense, written)));
            for pattern in phrasings.iter().map(|written| Pattern::parse(written, &Synonyms::default())) {
                // A world that declares a stock verb for itself decides what the verb takes.
                let takes = |verb| {
                    let most = world.shapes(verb).iter().map(|shape| shape.items()).max().unwrap_or(0);
                    most + usize::from(most == 1 && ignores_seller(world, verb)) >= pattern.slots()
                };
                if !matches!(sense, Sense::Verb(verb @ Verb::Own(_)) if !takes(verb)) {
                    self.add(sense, pattern, Some(lang), None);
                }
            }
        }
        for (&verb, phrasings) in &file.last_resorts {
            let sense = Sense::Verb(verb);
            for written in phrasings {
                let pattern = Pattern::parse(written, &Synonyms::default());
                self.push(Phrasing { sense, pattern, rank: Rank::LastResort, lang: Some(lang), line: None });
            }
        }
    }

    fn add_world_verb(&mut self, world: &World, verb: Verb, words: &Synonyms, files: &[(Lang, WordsFile)]) {
        if verb == Verb::Go {
            self.particles.entry(Particle::Go).or_default().0.extend(words.0.iter().cloned());
            return;
        }
        for (line, (_, pieces)) in world.grammar.iter().enumerate().filter(|(_, (known, _))| *known == verb) {
            let pattern = Pattern::of_grammar(pieces, &tokenise(world.verb_id(verb)), words);
            self.add(Sense::Verb(verb), pattern, None, Some(line));
        }
        if world.has_grammar(verb) {
            return;
        }
        for shape in world.shapes(verb) {
            for written in files.iter().filter_map(|(_, file)| file.world_verbs.get(shape)).flatten() {
                let (sense, pattern) = (Sense::Verb(verb), Pattern::parse(written, words));
                // With no word between them, the end of an item's name could be taken for the topic.
                match pattern.0[..] {
                    [_, Element::Slot(_), Element::Slot(_)] => {
                        self.push(Phrasing { sense, pattern, rank: Rank::LastResort, lang: None, line: None })
                    }
                    _ => self.add(sense, pattern, None, None),
                }
            }
        }
        // `wind up the clock` can also be `wind the clock up`.
        for phrase in
            words.0.iter().filter(|phrase| phrase.len() == 2 && world.shapes(verb).contains(&Shape::Item))
        {
            let [head, tail] = [0, 1].map(|at| Element::Words(Synonyms(vec![vec![phrase[at].clone()]])));
            self.add(Sense::Verb(verb), Pattern(vec![head, Element::Slot(Slot::First), tail]), None, None);
        }
    }

    fn add(&mut self, sense: Sense, pattern: Pattern, lang: Option<Lang>, line: Option<usize>) {
        // `order soup` is not the start of an order.
        let unfinished = if sense == Sense::Order { Vec::new() } else { pattern.unfinished() };
        let unfinished = unfinished.into_iter().map(|pattern| (pattern, Rank::Unfinished));
        for (pattern, rank) in [(pattern, Rank::Whole)].into_iter().chain(unfinished) {
            self.push(Phrasing { sense, pattern, rank, lang, line });
        }
    }

    fn push(&mut self, phrasing: Phrasing) {
        for opening in phrasing.pattern.openings() {
            let known = self.by_first_token.entry(opening[0].clone()).or_default();
            if known.last() != Some(&self.phrasings.len()) {
                known.push(self.phrasings.len());
            }
        }
        self.phrasings.push(phrasing);
    }

    pub fn starting_with(&self, token: &str) -> impl Iterator<Item = &Phrasing> {
        self.by_first_token.get(token).into_iter().flatten().map(|&at| &self.phrasings[at])
    }

    /// Each run of the tokens that a phrasing of this sense could take for its item.
    pub fn objects<'t>(&self, sense: Sense, tokens: &'t [String]) -> impl Iterator<Item = &'t [String]> {
        let phrasings = self.starting_with(&tokens[0]).filter(move |phrasing| phrasing.sense == sense);
        let fillings = phrasings.flat_map(|phrasing| phrasing.pattern.fillings(tokens));
        fillings.filter_map(|[first, ..]| Some(&tokens[first?]))
    }

    /// The same for a walk. The run is empty if the phrasing has no object.
    pub fn walk_objects<'t>(&self, walk: Walk, tokens: &'t [String]) -> impl Iterator<Item = &'t [String]> {
        let patterns = self.walks.iter().filter(move |(known, _)| *known == walk);
        let fillings = patterns.flat_map(|(_, pattern)| pattern.fillings(tokens));
        fillings.map(|[first, ..]| &tokens[first.unwrap_or(0..0)])
    }

    /// The length of a verb that takes no object, if the tokens start with one.
    pub fn bare_verb(&self, tokens: &[String]) -> Option<usize> {
        let finished = self.starting_with(tokens.first()?).filter(|phrasing| phrasing.rank == Rank::Whole);
        let lengths = finished.filter_map(|phrasing| match &phrasing.pattern.0[..] {
            [Element::Words(words)] => words.prefixes(tokens).last(),
            _ => None,
        });
        lengths.min()
    }

    /// Whether some phrasing has this word after its verb, as `with` and `into` are.
    pub fn is_joint(&self, token: &str) -> bool {
        let mut later = self.phrasings.iter().flat_map(|phrasing| phrasing.pattern.0.iter().skip(1));
        later.any(
            |element| matches!(element, Element::Words(words) if words.0.iter().any(|word| *word == [token])),
        )
    }

    pub fn particle(&self, particle: Particle) -> &Synonyms {
        static NONE: Synonyms = Synonyms(Vec::new());
        self.particles.get(&particle).unwrap_or(&NONE)
    }

    /// The direction in `north`, `go north` or `往北走`.
    pub fn direction(&self, tokens: &[String]) -> Option<Direction> {
        let go = self.particle(Particle::Go);
        let mut starts = [0].into_iter().chain(go.prefixes(tokens));
        starts.find_map(|start| {
            let rest = &tokens[start..];
            let before_last =
                rest.split_last().filter(|(_, before)| start > 0 && go.is(&rest[before.len()..]));
            self.directions.get(rest).or_else(|| self.directions.get(before_last?.1)).copied()
        })
    }

    /// The words that can start a command here, in one language or in all.
    pub fn first_words(&self, scene: Scene<impl Store>, lang: Option<Lang>) -> Vec<String> {
        let spoken = |other: Lang| lang.is_none_or(|lang| lang == other);
        let is_exit = |direction| {
            lang.is_none()
                || !scene.world.presentation.options.list_exits
                || scene.choices().any(|(typed, ..)| typed == direction)
        };
        let directions =
            self.direction_words.iter().filter(|&&(lang, direction, _)| spoken(lang) && is_exit(direction));
        let applies = |meta| match meta {
            Some(
                Meta::Yes | Meta::No | Meta::Exit | Meta::Me | Meta::Unscript | Meta::Trace | Meta::State,
            ) => false,
            Some(Meta::Inventory | Meta::Score | Meta::Stand) => !scene.world.is_maze(),
            Some(Meta::Verbose | Meta::Brief | Meta::About | Meta::Version | Meta::Script) => {
                !scene.world.is_maze()
            }
            _ => true,
        };
        let commands = self.command_words.iter().filter(|&&(lang, meta, _)| spoken(lang) && applies(meta));
        // A world's own verbs may be the answers to its puzzles, so they are never volunteered.
        let verbs = self
            .phrasings
            .iter()
            .filter(|phrasing| !scene.world.is_maze() && phrasing.lang.is_some_and(spoken));
        let verbs = verbs.flat_map(|phrasing| phrasing.pattern.openings()).map(|phrase| spell(phrase));
        let words = directions.map(|entry| entry.2).chain(commands.map(|entry| entry.2));
        words.map(String::from).chain(verbs).collect()
    }

    pub fn without_fillers(&self, mut tokens: &[String]) -> Phrase {
        let mut kept = Phrase::new();
        while let Some(filler) = self.particle(Particle::Filler).find(tokens) {
            kept.extend_from_slice(&tokens[..filler.start]);
            tokens = &tokens[filler.end..];
        }
        [&kept, tokens].concat()
    }

    pub fn without_any_article(&self, tokens: &[String]) -> impl Iterator<Item = String> {
        let is_article = |token| self.particle(Particle::Article).is(std::slice::from_ref(token));
        self.without_articles(tokens).iter().filter(move |&token| !is_article(token)).cloned()
    }

    /// Without those at the start.
    pub fn without_articles<'t>(&self, mut tokens: &'t [String]) -> &'t [String] {
        while let Some(rest) = self.after_pointer(tokens).or_else(|| self.after(Particle::Article, tokens)) {
            tokens = rest;
        }
        tokens
    }

    /// The noun of `那根木棍`.
    fn after_pointer<'t>(&self, tokens: &'t [String]) -> Option<&'t [String]> {
        self.after(Particle::Measure, self.after(Particle::Pointer, tokens)?)
    }

    /// What follows the particle, if the tokens start with it and have more.
    pub fn after<'t>(&self, particle: Particle, tokens: &'t [String]) -> Option<&'t [String]> {
        self.particle(particle).prefixes(tokens).map(|length| &tokens[length..]).find(|rest| !rest.is_empty())
    }
}

/// Whether the verb is `buy`, and no rule asks who sells.
pub fn ignores_seller(world: &World, verb: Verb) -> bool {
    world.stock_verb(Stock::Buy) == Some(verb) && !world.shapes(verb).contains(&Shape::TwoItems)
}
