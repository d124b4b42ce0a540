//! Turns the message catalogues into an enum of keys and one table for each language, so that a
//! misspelt key does not compile and nothing is parsed at start-up.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

type Catalogue = BTreeMap<String, String>;

fn read(language: &str) -> Result<Catalogue, Box<dyn Error>> {
    let path = format!("locales/{language}/messages.ron");
    println!("cargo::rerun-if-changed={path}");
    ron::from_str(&fs::read_to_string(&path)?).map_err(|error| format!("{path}:{error}").into())
}

fn main() -> Result<(), Box<dyn Error>> {
    let english = read("en")?;
    let chinese = read("zh-TW")?;

    let mut code =
        String::from("#[doc(hidden)]\n#[derive(Clone, Copy, Debug, PartialEq, Eq)]\npub enum Msg {\n");
    for key in english.keys() {
        writeln!(code, "    {key},")?;
    }
    code.push_str("}\n");
    for (table, catalogue) in [("ENGLISH", &english), ("TRADITIONAL_CHINESE", &chinese)] {
        writeln!(code, "static {table}: [&str; {}] = [", english.len())?;
        for (key, fallback) in &english {
            writeln!(code, "    {:?},", catalogue.get(key).unwrap_or(fallback))?;
        }
        code.push_str("];\n");
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("messages.rs"), code)?;
    Ok(())
}
