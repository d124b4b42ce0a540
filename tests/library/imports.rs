//! Imports point one way: down the list of top folders, and with no cycle among the modules of any folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const LAYERS: [&str; 9] = ["base", "world", "engine", "load", "grid", "prove", "play", "author", "cli"];

type ModulePath = Vec<String>;

/// Each module's code, without its comments and tests.
fn read_modules(folder: &Path, path: &[String], modules: &mut BTreeMap<ModulePath, String>) {
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let own =
            if ["mod", "lib"].contains(&name) { path.to_vec() } else { [path, &[name.into()]].concat() };
        if ["tests", "main"].contains(&name) {
            continue;
        } else if file.is_dir() {
            read_modules(&file, &own, modules);
        } else {
            let text = fs::read_to_string(&file).unwrap();
            let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
            modules.insert(
                own,
                lines.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n"),
            );
        }
    }
}

/// The paths at the start of the text: `a::{b, c::d}` is `a::b` and `a::c::d`.
fn expand(text: &str) -> Vec<ModulePath> {
    let end = text.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap_or(text.len());
    let stem: ModulePath =
        text[..end].split("::").filter(|part| !part.is_empty()).map(String::from).collect();
    if !text[..end].ends_with("::") || !text[end..].starts_with('{') {
        return vec![stem];
    }
    let (mut depth, mut paths) = (0, Vec::new());
    for (at, mark) in text.char_indices().skip(end) {
        depth += i32::from(mark == '{') - i32::from(mark == '}');
        if depth == 0 {
            break;
        } else if depth == 1 && "{,".contains(mark) {
            paths.extend(
                expand(text[at + 1..].trim_start()).into_iter().map(|rest| [stem.clone(), rest].concat()),
            );
        }
    }
    paths
}

/// Every path in the code that starts with `crate`, `super` or `self`, from the root.
fn paths_in(module: &[String], code: &str) -> Vec<ModulePath> {
    let starts = ["crate::", "super::", "self::"].into_iter().flat_map(|start| code.match_indices(start));
    let paths = starts.filter(|&(at, _)| !code[..at].ends_with(':')).flat_map(|(at, _)| expand(&code[at..]));
    let from_the_root = |path: ModulePath| {
        path.into_iter().fold(module.to_vec(), |mut whole, part| {
            match &*part {
                "crate" => whole.clear(),
                "super" => drop(whole.pop()),
                "self" => {}
                _ => whole.push(part),
            }
            whole
        })
    };
    paths.map(from_the_root).collect()
}

/// The module that defines what the path names, following re-exports.
fn home(path: &[String], modules: &BTreeMap<ModulePath, String>) -> ModulePath {
    let length = (0..=path.len()).rfind(|&length| modules.contains_key(&path[..length])).unwrap();
    let (module, name) = (&path[..length], path.get(length));
    let statements =
        modules[module].split(';').filter(|code| code.contains("pub use ") || code.contains(") use "));
    let exported = statements
        .flat_map(|code| paths_in(module, code))
        .find(|export| export.last() == name && export != path);
    exported.map_or(module.to_vec(), |export| home(&export, modules))
}

/// For each module, the modules beside it that it, or anything within it, imports from.
fn imports(modules: &BTreeMap<ModulePath, String>) -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for (module, code) in modules {
        for used in paths_in(module, code).iter().map(|path| home(path, modules)) {
            if let Some(fork) = module.iter().zip(&used).position(|(own, other)| own != other) {
                imports.entry(module[..=fork].to_vec()).or_default().insert(used[..=fork].to_vec());
            }
        }
    }
    imports
}

/// The modules that lie on a cycle, or between two.
fn in_cycles(mut imports: BTreeMap<ModulePath, BTreeSet<ModulePath>>) -> Vec<String> {
    loop {
        let before = imports.clone();
        imports.retain(|module, used| {
            used.retain(|other| before.contains_key(other));
            !used.is_empty() && before.values().any(|used| used.contains(module))
        });
        if imports == before {
            let names = |used: &BTreeSet<ModulePath>| {
                used.iter().map(|path| path[path.len() - 1].clone()).collect::<Vec<_>>()
            };
            return imports
                .iter()
                .map(|(module, used)| format!("{} -> {:?}", module.join("::"), names(used)))
                .collect();
        }
    }
}

#[test]
fn imports_point_one_way() {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut modules);
    let imports = imports(&modules);
    let rank = |module: &ModulePath| LAYERS.iter().position(|layer| *layer == module[0]).unwrap();
    for (layer, used) in imports.iter().filter(|(module, _)| module.len() == 1) {
        assert!(used.iter().all(|other| rank(other) < rank(layer)), "{layer:?} imports from {used:?}");
    }
    let cycles = in_cycles(imports);
    assert!(cycles.is_empty(), "{cycles:#?}");
}

#[test]
fn a_cycle_through_a_re_export_is_seen() {
    let module =
        |path: &str, code: &str| (path.split_terminator('/').map(String::from).collect(), code.to_owned());
    let modules = BTreeMap::from([
        module("", ""),
        module("play", "pub use self::a::{A, Other};"),
        module("play/a", "use super::b::B;"),
        module("play/b", "use crate::play::{c::C, A};"),
        module("play/c", ""),
    ]);
    assert_eq!(in_cycles(imports(&modules)), [r#"play::a -> ["b"]"#, r#"play::b -> ["a"]"#]);
}
