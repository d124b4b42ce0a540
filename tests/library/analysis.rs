//! What loading tells an editor.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use mazewright::{Analysis, Lang, Loader, SymbolKind};

const CLOAK: &str = include_str!("../../worlds/cloak.ron");

fn analyse(source: &str) -> Analysis {
    let part = r#"Part(items: {"cup": (at: "hall", text: r"Worth {Coins}.")})"#;
    Loader::new(Lang::English).analyse("w.ron", source, |_| Ok::<_, String>(part.into()))
}

#[test]
fn definitions_and_references_are_found_across_parts_and_past_mistakes() {
    let analysis = analyse(
        r#"Rooms(version: 1, title: "T", start: "hall", include: ["p.ron"],
rooms: {"hall": (zzz: 1, text: "\"{coins}\" and {coins}")}, counters: {"coins": (max: 3)})"#,
    );
    assert!(analysis.world().is_none());
    let found: Vec<_> = analysis
        .symbols()
        .map(|symbol| {
            let places = [symbol.definition()].into_iter().chain(symbol.references());
            (symbol.kind(), symbol.name(), places.map(|at| at.to_string()).collect::<Vec<_>>().join(" "))
        })
        .collect();
    assert_eq!(
        found,
        [
            (SymbolKind::Room, "hall", "w.ron:2:10 w.ron:1:39 p.ron:1:27".into()),
            (SymbolKind::Counter, "coins", "w.ron:2:73 w.ron:2:36 w.ron:2:50 p.ron:1:49".into()),
            (SymbolKind::Item, "cup", "p.ron:1:15".into()),
        ]
    );
}

#[test]
fn a_sound_world_is_linted_without_the_prover() {
    let analysis = analyse(
        r#"Rooms(version: 1, title: "T", start: "a", goal: "b", rooms: {"a": (), "b": ()}, flags: ["f"])"#,
    );
    assert!(analysis.world().is_some());
    assert_eq!(
        analysis.problems().iter().map(|problem| problem.code()).collect::<Vec<_>>(),
        ["flag-never-set"]
    );
}

#[test]
fn every_reference_in_a_real_world_is_to_the_name_that_is_written_there() {
    let analysis = analyse(CLOAK);
    let uses = analysis
        .symbols()
        .flat_map(|symbol| symbol.references().map(|at| (symbol.name(), at)).collect::<Vec<_>>());
    assert!(uses.inspect(|(name, at)| assert_eq!(at.excerpt()[1], *name, "{at}")).count() > 20);
}

#[test]
fn a_damaged_world_is_either_sound_or_has_an_error_with_a_place() {
    const MARKS: [&str; 16] =
        ["(", ")", "[", "]", "{", "}", ",", ":", "\"", "\\", "/*", "“", "'", "#", "x", ""];
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    let mut roll = |sides: usize| dice.next_u32() as usize % sides;
    for round in 0..1500 {
        let mut text = CLOAK.to_owned();
        for _ in 0..=roll(3) {
            let start = text.floor_char_boundary(roll(text.len()));
            let end = text.ceil_char_boundary(if round % 10 == 0 { text.len() } else { start + roll(4) });
            text.replace_range(start..end, MARKS[roll(MARKS.len())]);
            text.push(' ');
        }
        if let Err(error) = analyse(&text).into_world() {
            assert!(error.problems()[0].location().is_some(), "{error}\n{text}");
        }
    }
}
