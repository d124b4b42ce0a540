//! English articles and plurals.

/// Singulars and their plurals. A leading `-` lets the word end a longer one, as in "penknife".
const IRREGULAR: &str = "-knife:knives -wife:wives -leaf:leaves -loaf:loaves -sheaf:sheaves -thief:thieves \
    -calf:calves -half:halves -elf:elves -wolf:wolves -scarf:scarves -hoof:hooves -dwarf:dwarves life:lives \
    human:humans talisman:talismans shaman:shamans ottoman:ottomans caiman:caimans -man:men -child:children \
    person:people -mouse:mice louse:lice woodlouse:woodlice goose:geese -foot:feet -tooth:teeth ox:oxen die:dice \
    potato:potatoes tomato:tomatoes hero:heroes echo:echoes torpedo:torpedoes mango:mangoes domino:dominoes \
    volcano:volcanoes mosquito:mosquitoes cactus:cacti fungus:fungi larva:larvae quiz:quizzes lens:lenses \
    stomach:stomachs monarch:monarchs -sheep:sheep -deer:deer -fish:fish -craft:craft salmon:salmon trout:trout \
    moose:moose";

/// What an irregular word becomes in the plural, or in the singular.
fn irregular(word: &str, wants_plural: bool) -> Option<String> {
    IRREGULAR.split(' ').find_map(|entry| {
        let (one, many) = entry.trim_start_matches('-').split_once(':')?;
        let (from, to) = if wants_plural { (one, many) } else { (many, one) };
        let stem = word.strip_suffix(from).filter(|stem| stem.is_empty() || entry.starts_with('-'))?;
        Some(format!("{stem}{to}"))
    })
}

/// The article that a name starts with, and the rest of it.
pub fn own_article(name: &str) -> Option<(&str, &str)> {
    name.split_once(' ').filter(|(first, _)| matches!(*first, "the" | "The" | "a" | "A" | "an" | "An"))
}

/// `None` where the plural would be a guess.
pub fn plural(name: &str) -> Option<String> {
    const JOINTS: [&str; 5] = [" of ", " with ", " in ", " on ", " for "];
    let (head, tail) =
        name.split_at(JOINTS.iter().filter_map(|joint| name.find(joint)).min().unwrap_or(name.len()));
    let (before, noun) = head.split_at(head.rfind([' ', '-']).map_or(0, |at| at + 1));
    // "2 8-balls" would be hard to read.
    if noun.is_empty() || !noun.chars().all(|c| c.is_ascii_lowercase()) || name.starts_with(char::is_numeric)
    {
        return None;
    }
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
    let many = match (irregular(noun, true), noun.strip_suffix('y')) {
        (Some(many), _) => many,
        (_, Some(stem)) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ends_with(&["ss", "us", "x", "z", "ch", "sh"]) => format!("{noun}es"),
        _ if noun.ends_with('s') => return None,
        _ => format!("{noun}s"),
    };
    Some(format!("{before}{many}{tail}"))
}

/// The words of which this one could be the plural.
pub fn singulars(word: &str) -> impl Iterator<Item = String> {
    let regular = [("s", ""), ("es", ""), ("ies", "y")].into_iter();
    let regular =
        regular.filter_map(|(ending, other)| Some(format!("{}{other}", word.strip_suffix(ending)?)));
    irregular(word, false).into_iter().chain(regular)
}

pub fn starts_with_vowel_sound(name: &str) -> bool {
    let run = |is_part: fn(&u8) -> bool| &name[..name.bytes().take_while(is_part).count()];
    let (digits, letters) = (run(u8::is_ascii_digit), run(u8::is_ascii_alphabetic));
    if !digits.is_empty() {
        return digits.starts_with('8') || digits.len() % 3 == 2 && matches!(&digits[..2], "11" | "18");
    }
    // "X-ray" and "USB stick" are said letter by letter, and "RED button" is not.
    let is_spelt = match letters.as_bytes() {
        [_] => !name[1..].starts_with(char::is_alphabetic),
        [_, second] | [_, second, _] => letters == run(u8::is_ascii_uppercase) && !b"AEIOU".contains(second),
        _ => false,
    };
    let name = name.to_ascii_lowercase();
    if is_spelt {
        return name.starts_with(|c| "aefhilmnorsx".contains(c));
    }
    let starts_with = |prefixes: &str| prefixes.split(' ').any(|prefix| name.starts_with(prefix));
    starts_with("a e i o u hour hono hone heir")
        && !starts_with("unic unif unio uniq unit univ ura uri use usu uk ute uti uto eu ewe once one honey")
}
