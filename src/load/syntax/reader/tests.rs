//! `ron` is the oracle: on valid and damaged text alike, the reader must accept what it accepts, with the same value.

use std::collections::BTreeMap;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use crate::base::dice::Dice;
use crate::base::lang::Lang;
use crate::base::problem::Source;
use crate::load::syntax::parser::parse;

#[derive(Debug, PartialEq, Deserialize, Serialize)]
enum Test {
    Dark,
    Has(String),
    Count(u32, i64),
    Not(Box<Test>),
    All(Vec<Test>),
}

#[derive(Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
struct Record {
    name: Option<String>,
    once: bool,
    cell: Option<(u32, u32)>,
    when: Vec<Test>,
    parts: BTreeMap<String, Record>,
}

fn text(dice: &mut Dice) -> String {
    const PIECES: [&str; 10] = ["a", " ", "\"", "\\", "\n", "鑰", "#", "//", "'", "),"];
    (0..dice.below(4)).map(|_| PIECES[dice.below(PIECES.len())]).collect()
}

fn test(dice: &mut Dice) -> Test {
    match dice.below(6) {
        0 => Test::Dark,
        1 => Test::Count(dice.below(300) as u32, dice.below(9) as i64 - 4),
        2 => Test::Not(test(dice).into()),
        3 => Test::All((0..dice.below(3)).map(|_| test(dice)).collect()),
        _ => Test::Has(text(dice)),
    }
}

fn record(dice: &mut Dice, depth: usize) -> Record {
    Record {
        name: (dice.below(3) > 0).then(|| text(dice)),
        once: dice.below(2) == 0,
        cell: (dice.below(3) == 0).then_some((1, 20)),
        when: (0..dice.below(3)).map(|_| test(dice)).collect(),
        parts: (0..dice.below(depth + 1)).map(|_| (text(dice), record(dice, depth - 1))).collect(),
    }
}

fn by_reader(text: &str) -> Option<Record> {
    let source = Source::new("", text.to_owned());
    let (tree, mistakes) = parse(&source, 0, Lang::English);
    super::read(&tree, &[]).ok().filter(|_| mistakes.is_empty())
}

fn by_ron(text: &str) -> Option<Record> {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str(text).ok()
}

#[test]
fn it_reads_what_ron_writes_and_agrees_with_ron_on_damaged_text() {
    const MARKS: [&str; 16] =
        ["(", ")", "[", "]", "{", "}", ",", ":", "\"", "\\", "/* */", "0x", "_", "r#", " ", ""];
    let (mut dice, mut still_valid) = (Dice::new(1), 0);
    for _ in 0..3000 {
        let value = record(&mut dice, 2);
        let style = PrettyConfig::new()
            .struct_names(dice.below(2) == 0)
            .escape_strings(dice.below(2) == 0)
            .indentor("")
            .extensions(
                [Extensions::empty(), Extensions::IMPLICIT_SOME, Extensions::UNWRAP_VARIANT_NEWTYPES]
                    [dice.below(3)],
            );
        let mut text = ron::ser::to_string_pretty(&value, style).unwrap();
        assert_eq!(by_reader(&text), Some(value), "{text}");

        if text.starts_with('#') {
            continue;
        }
        let start = text.floor_char_boundary(dice.below(text.len()));
        let end = text.ceil_char_boundary((start + dice.below(3)).min(text.len()));
        text.replace_range(start..end, MARKS[dice.below(MARKS.len())]);
        let expected = by_ron(&text);
        still_valid += usize::from(expected.is_some());
        assert_eq!(by_reader(&text), expected, "{text}");
    }
    assert!(still_valid >= 50, "only {still_valid} damaged texts were still valid");
}
