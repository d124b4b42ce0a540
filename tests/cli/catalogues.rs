//! The message catalogues are complete, and hold nothing more.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::repo_files;

const CATALOGUES: [&str; 2] = ["messages", "cli"];

fn catalogue(lang: &str, name: &str) -> BTreeMap<String, String> {
    let read = |path| ron::from_str::<BTreeMap<_, _>>(&fs::read_to_string(path).unwrap()).unwrap();
    repo_files(&format!("locales/{lang}/{name}"), "ron").into_iter().flat_map(read).collect()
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
    for name in CATALOGUES {
        let (english, chinese) = (catalogue("en", name), catalogue("zh-TW", name));
        assert_eq!(english.keys().collect::<Vec<_>>(), chinese.keys().collect::<Vec<_>>());
        for (key, message) in &english {
            let translated = placeholders(&chinese[key], true);
            assert!(placeholders(message, false).is_subset(&translated), "{key} lacks a value in Chinese");
            assert!(
                translated.is_subset(&placeholders(message, true)),
                "{key} has an unknown value in Chinese"
            );
        }
    }
}

/// Those that follow `Msg::`, or the first comma of a `say!`.
fn keys_in(code: &str) -> BTreeSet<&str> {
    let said = code.split("say!(").skip(1).filter_map(|rest| Some(rest.split_once(',')?.1.trim_start()));
    let starts = code.split("Msg::").skip(1).chain(said);
    starts.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next()).collect()
}

#[test]
fn every_message_is_used() {
    assert_eq!(
        keys_in("Direction::North; Msg::Up.text(lang); say!(self.lang,\n Down, n = 1)"),
        ["Down", "Up"].into()
    );
    let code: String = repo_files("src", "rs").iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let used = keys_in(&code);
    let keys = CATALOGUES.into_iter().flat_map(|name| catalogue("en", name).into_keys());
    assert_eq!(keys.filter(|key| !used.contains(key.as_str())).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_library_speaks_of_no_command_line() {
    for lang in ["en", "zh-TW"] {
        for (key, message) in catalogue(lang, "messages") {
            assert!(!message.contains("--") && !message.contains("mazewright "), "{key}: {message}");
        }
    }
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
