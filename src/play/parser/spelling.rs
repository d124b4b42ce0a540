//! Corrects typos, and turns Simplified characters into Traditional ones.

use rustc_hash::{FxHashMap, FxHashSet};

use super::item_words::all_names;
use super::words_file::words_text;
use crate::base::lang::Lang;
use crate::base::lang::words::{is_unspaced, nearest};
use crate::world::World;

/// Common words, without those that only add an ending to another.
const DICTIONARY: &str = include_str!("../../../locales/en/dictionary.txt");

/// Each entry is a Simplified character, followed by the Traditional ones that it stands for.
const SIMPLIFIED: &str = include_str!("../../../locales/zh-TW/simplified.txt");

fn is_real(word: &str) -> bool {
    let bare = ["", "s", "es", "ed", "ing", "ly"].into_iter().filter_map(|ending| word.strip_suffix(ending));
    let stems: Vec<&str> = bare.chain(word.strip_suffix('d').filter(|stem| stem.ends_with('e'))).collect();
    DICTIONARY.split_ascii_whitespace().any(|known| stems.contains(&known))
}

/// The candidate that the word is a slip for. A real word is no slip, unless it is another form of the candidate.
pub fn correction<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let is_plural = |long: &str, short: &str| matches!(long.strip_prefix(short), Some("s" | "es"));
    nearest(word, candidates)
        .filter(|near| is_plural(word, near.as_ref()) || is_plural(near.as_ref(), word) || !is_real(word))
}

/// For each Simplified character that a game has no use for, the Traditional one that it does.
pub struct Characters(FxHashMap<char, char>);

impl Characters {
    pub fn of(world: &World) -> Characters {
        let names = world.descriptions().flat_map(all_names);
        let lists =
            world.items.iter().map(|item| &item.words).chain(world.verb_words.iter().map(|(_, words)| words));
        let grammar = world.grammar.iter().flat_map(|(_, pieces)| pieces).filter_map(|piece| piece.words());
        let ids = world.item_ids.keys().chain(world.verb_ids.keys()).chain(world.topic_ids.keys());
        let choices = world.items.iter().flat_map(|item| &item.choices).map(|(text, _)| text);
        // 台 is a measure word, but 台灯 must still become 檯燈.
        let (measures, words): (Vec<&str>, Vec<&str>) = words_text(Lang::TraditionalChinese)
            .lines()
            .partition(|line| line.trim_start().starts_with("Measure:"));
        let is_measure = |form: &char| measures.iter().any(|line| line.contains(*form));
        let texts = names
            .chain(choices)
            .flat_map(|name| name.wordings.all().map(|wording| &*wording.words))
            .chain(lists.flat_map(|words| words.all().flatten().map(String::as_str)))
            .chain(grammar)
            .chain(ids.map(|id| &**id))
            .chain(words);
        let known: FxHashSet<char> = texts.flat_map(str::chars).filter(|&c| is_unspaced(c)).collect();
        let pairs = SIMPLIFIED.split_ascii_whitespace().filter_map(|entry| {
            let mut forms = entry.chars();
            let simplified = forms.next().filter(|simplified| !known.contains(simplified))?;
            Some((
                simplified,
                forms.clone().find(|form| known.contains(form)).or_else(|| forms.find(is_measure))?,
            ))
        });
        Characters(pairs.collect())
    }

    pub fn traditional(&self, text: &str) -> String {
        text.chars().map(|c| self.0.get(&c).copied().unwrap_or(c)).collect()
    }
}
