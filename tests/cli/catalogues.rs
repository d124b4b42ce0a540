//! The message catalogues are complete, and hold nothing more.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::{repo, repo_files};

fn catalogue(lang: &str) -> BTreeMap<String, String> {
    ron::from_str(&fs::read_to_string(repo(&format!("locales/{lang}/messages.ron"))).unwrap()).unwrap()
}

/// The values that a message prints, and with `agreeing` also those that only choose a plural.
fn placeholders(message: &str, agreeing: bool) -> BTreeSet<&str> {
    let slots = message.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let names = slots
        .filter_map(|slot| slot.split_once('|').map_or(Some(slot), |(name, _)| agreeing.then_some(name)));
    let is_name = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    names.map(|name| name.trim_start_matches('^')).filter(is_name).collect()
}

#[test]
fn both_languages_have_the_same_keys_and_placeholders() {
    let (english, chinese) = (catalogue("en"), catalogue("zh-TW"));
    assert_eq!(english.keys().collect::<Vec<_>>(), chinese.keys().collect::<Vec<_>>());
    for (key, message) in &english {
        let translated = placeholders(&chinese[key], true);
        assert!(placeholders(message, false).is_subset(&translated), "{key} lacks a value in Chinese");
        assert!(translated.is_subset(&placeholders(message, true)), "{key} has an unknown value in Chinese");
    }
}

#[test]
fn every_message_is_used() {
    let code: String = repo_files("src", "rs").iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let words: BTreeSet<&str> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let unused: Vec<String> =
        catalogue("en").into_keys().filter(|key| !words.contains(key.as_str())).collect();
    assert_eq!(unused, [""; 0]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_first_language_that_we_speak_is_used() {
    let sandbox = crate::support::Sandbox::new();
    for (language, is_chinese) in [("zh_TW", true), ("fr:zh_TW:en", true), ("en:zh_TW", false), ("", false)] {
        let run = crate::support::Run::of(sandbox.command(&["worlds"]).env("LANGUAGE", language), "");
        assert_eq!(!run.stdout.is_ascii(), is_chinese, "{language}: {}", run.stdout);
    }
}
