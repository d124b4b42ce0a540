//! English articles and plurals.

/// The article that a name starts with, and the rest of it.
pub fn own_article(name: &str) -> Option<(&str, &str)> {
    name.split_once(' ').filter(|(first, _)| matches!(*first, "the" | "The" | "a" | "A" | "an" | "An"))
}

/// `None` for a name whose plural may be irregular.
pub fn regular_plural(name: &str) -> Option<String> {
    const DOUBTFUL: [&str; 14] =
        ["s", "f", "fe", "o", "z", "man", "child", "ouse", "goose", "foot", "tooth", "fish", "sheep", "deer"];
    const JOINTS: [&str; 5] = [" of ", " with ", " in ", " on ", " for "];
    let (head, tail) =
        name.split_at(JOINTS.iter().filter_map(|joint| name.find(joint)).min().unwrap_or(name.len()));
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| head.ends_with(ending));
    let is_word = head.rsplit(' ').next()?.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    match head.strip_suffix('y') {
        _ if !is_word || ends_with(&DOUBTFUL) => None,
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => Some(format!("{stem}ies{tail}")),
        _ if ends_with(&["x", "ch", "sh"]) => Some(format!("{head}es{tail}")),
        _ => Some(format!("{head}s{tail}")),
    }
}

pub fn starts_with_vowel_sound(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let starts_with = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    starts_with(&["a", "e", "i", "o", "u", "hour", "hono", "hone", "heir"])
        && !starts_with(&["unic", "unif", "unit", "univ", "use", "uk", "ut", "eu", "ewe", "one", "honey"])
}
