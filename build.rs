//! Turns the message catalogue into an enum of keys, a struct of placeholders for each key, and a table for each
//! language. So a wrong key or placeholder does not compile, and nothing is parsed at start-up.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

type Catalogue = BTreeMap<String, String>;

/// There is a file for each subject. The command line's messages are left out of a build without it.
fn read(language: &str) -> Result<Catalogue, Box<dyn Error>> {
    let names =
        if env::var_os("CARGO_FEATURE_CLI").is_some() { &["messages", "cli"][..] } else { &["messages"] };
    let mut entries = Vec::new();
    for name in names {
        println!("cargo::rerun-if-changed=locales/{language}/{name}");
        entries.extend(fs::read_dir(format!("locales/{language}/{name}"))?);
    }
    let mut catalogue = Catalogue::new();
    for entry in entries {
        let path = entry?.path();
        if path.extension().is_none_or(|extension| extension != "ron") {
            continue;
        }
        let messages: Catalogue = ron::from_str(&fs::read_to_string(&path)?)
            .map_err(|error| format!("{}:{error}", path.display()))?;
        for (key, message) in messages {
            if catalogue.insert(key.clone(), message).is_some() {
                return Err(format!("{}: {key} is in another file too", path.display()).into());
            }
        }
    }
    Ok(catalogue)
}

fn placeholders(message: &str) -> BTreeSet<&str> {
    let names =
        message.split('{').skip(1).filter_map(|rest| rest.trim_start_matches('^').split_once(['}', '|']));
    let is_name = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    names.map(|(name, _)| name).filter(is_name).collect()
}

fn compile() -> Result<String, Box<dyn Error>> {
    let (english, chinese) = (read("en")?, read("zh-TW")?);
    let keys: String = english.keys().map(|key| format!("{key},\n")).collect();
    // A build without every feature has no use for some.
    let mut code = format!(
        "#[allow(dead_code)]\n#[derive(Clone, Copy, Debug, PartialEq, Eq)]\npub enum Msg {{\n{keys}}}\n"
    );
    code.push_str("#[allow(dead_code)]\npub mod slots {\n");
    for (key, message) in &english {
        let fields: String = placeholders(message).iter().map(|name| format!("pub {name}: (), ")).collect();
        writeln!(code, "pub struct {key} {{ {fields}}}")?;
    }
    code.push_str("}\n");
    for (table, catalogue) in [("ENGLISH", &english), ("TRADITIONAL_CHINESE", &chinese)] {
        let messages: Vec<_> =
            english.iter().map(|(key, fallback)| catalogue.get(key).unwrap_or(fallback)).collect();
        writeln!(code, "static {table}: [&str; {}] = {messages:?};", messages.len())?;
    }
    Ok(code)
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("messages.rs"), compile()?)?)
}
