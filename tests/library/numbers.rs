//! Counters on items, counters as numbers, and numbers that the player types.

use mazewright::Lang;

use crate::yard::{assert_moves, assert_replies, game};

#[test]
fn a_counter_stands_for_a_number_whatever_its_value() {
    let fields = r#"
        counters: {"a": (max: 9), "b": (max: 6), "sum": (max: 12), "rest": (max: 9)},
        verbs: {"first": [], "then_add": ["plus"]},
        rules: [
            (instead: "first", number: (0, 9), then: [SetTo("a", "$number")]),
            (instead: "then_add", number: (0, 6), then: [
                SetTo("b", "$number"), SetTo("sum", "a"), Add("sum", "b"), SetTo("rest", "a"), Subtract("rest", "b"),
                If([AtLeast("a", "b")], [Say("least")]), If([AtMost("a", "b")], [Say("most")]),
                If([Exactly("a", "b")], [Say("same")]), Say("{sum} {rest}"),
            ]),
        ]"#;
    let mut session = game(Lang::English, fields);
    for (a, b) in (0..=9u32).flat_map(|a| (0..=6).map(move |b| (a, b))) {
        session.enter(&format!("first {a}"));
        let words = [(a >= b, "least\n"), (a <= b, "most\n"), (a == b, "same\n")];
        let words: String = words.iter().filter(|word| word.0).map(|word| word.1).collect();
        let expected = format!("{words}{} {}", (a + b).min(12), a.saturating_sub(b));
        assert_eq!(session.enter(&format!("plus {b}")).to_string().trim_end(), expected);
    }
}

const DIALS: &str = r##"
    items: {
        "red": (name: {"en": "red dial", "zh-TW": "紅轉盤"}, text: "At {item.at}.", at: "yard", tags: ["dial"], counters: {"at": (max: 30, start: 1)}),
        "blue": (text: "At {item.at}.", at: "yard", tags: ["dial"], counters: {"at": (max: 30)}),
        "painted": (text: "At {item.at}.", at: "yard", tags: ["dial"], counters: {"at": 7}),
    },
    verbs: {"set": (grammar: {"en": ["set {item} to {number}"], "zh-TW": ["把{item}轉到{number}"]})},
    rules: [(instead: "set", item: "#dial", number: (1, 30), then: [SetTo("$item.at", "$number"), Say("{number}, {item.at}.")])]"##;

#[test]
fn a_number_is_typed_in_digits_or_words() {
    let lines = [
        "set red to 21",
        "set red dial to twenty-one",
        "set red to twenty one",
        "把紅轉盤轉到二十一",
        "set red. 21",
    ];
    assert_moves(DIALS, &lines.map(|line| (line, "set red to 21")));
    let refused = [
        "set red to 0",
        "set red to 31",
        "set red to 99999999999999999999",
        "set red to 1 2",
        "set red to -1",
    ];
    assert_replies(Lang::English, DIALS, &refused.map(|line| (line, "Choose a number from 1 to 30.")));
}

#[test]
fn each_item_has_its_own_counter_and_a_constant_stays() {
    assert_replies(
        Lang::English,
        DIALS,
        &[
            ("set red to 5", "5, 5."),
            ("set red to 5. x blue", "At 0."),
            ("set blue to 5. x red", "At 1."),
            ("set painted to 5", "5, 7."),
        ],
    );
}
