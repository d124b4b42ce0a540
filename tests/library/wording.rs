//! Hints and buttons use the player's words and language.

use std::collections::BTreeSet;

use mazewright::{Lang, Outcome, Session};

use crate::random_world::load;
use crate::suggestions::commands;
use crate::typed::{bundled, hinted_move};

const CHINESE: Lang = Lang::TraditionalChinese;

/// The hints that lead to a win, in English and in Chinese.
#[track_caller]
fn assert_hints(fields: &str, expected: [&str; 2]) {
    let source = format!(r#"Rooms(version: 1, title: "T", start: "a", rooms: {{"a": ()}}, {fields})"#);
    let hints = [Lang::English, CHINESE].map(|lang| {
        let mut session = Session::new(load(&source), lang);
        let words = hinted_move(&mut session).unwrap();
        session.enter(&words);
        assert_eq!(session.outcome(), Outcome::Won, "{words}");
        words
    });
    assert_eq!(hints, expected);
}

#[test]
fn a_hint_gives_the_plainest_command_that_the_rule_takes() {
    assert_hints(
        r#"verbs: {"start": {"zh-TW": ["發動"]}},
        items: {"e": (name: {"en": "engine", "zh-TW": "引擎"}, at: "a", traits: [Fixed])},
        rules: [(instead: ["start", "turn", "put"], item: "e", then: [Win("!")])]"#,
        ["start engine", "發動引擎"],
    );
}

#[test]
fn a_hint_gives_a_choice_by_its_text() {
    assert_hints(
        r#"items: {"c": (name: {"en": "curator", "zh-TW": "館長"}, at: "a", traits: [Person],
            choices: [(id: "job", text: {"en": "Well. What is missing?", "zh-TW": "少了什麼？"}, then: [Win("!")])])}"#,
        ["ask curator about Well What is missing?", "問館長關於少了什麼？"],
    );
}

#[test]
fn a_hint_gives_a_topic_in_the_language_of_the_game() {
    assert_hints(
        r#"rules: [(instead: "say", topic: {"en": ["sesame"], "zh-TW": ["芝麻"]}, then: [Win("!")])]"#,
        ["say sesame", "說芝麻"],
    );
}

#[test]
fn a_hint_tells_twins_apart_as_a_player_would() {
    let gem = r#"(name: {"en": "gem", "zh-TW": "寶石"}, at: "a")"#;
    assert_hints(
        &format!(
            r#"items: {{"g1": {gem}, "g2": {gem}}}, rules: [(instead: "eat", item: "g2", then: [Win("!")])]"#
        ),
        ["eat gem. 2", "吃寶石。2"],
    );
}

#[test]
fn a_topic_may_follow_a_chinese_name_with_nothing_between() {
    let mut session = Session::new(bundled("salt.ron"), CHINESE);
    session.enter("跟館長說話。1");
    for (line, expected) in [
        ("問館長秤錘", "鹽倉"),
        ("問阿姨秤錘在哪裡", "鹽倉"),
        ("问馆长秤锤", "鹽倉"),
        ("問館長秤錘的事", "鹽倉"),
        ("問館長有關官印的事情", "大鼓"),
        ("問館長印章", "大鼓"),
        ("問關於帳本", "抽水站"),
        ("跟館長打聽羅盤", "竹筏"),
        ("問館長天氣", "無話可說"),
    ] {
        let reply = session.enter(line).to_string();
        assert!(reply.contains(expected), "{line}: {reply}");
    }
}

#[test]
fn a_chinese_game_shows_no_english() {
    // The keys that walk and quit, and proper names.
    const ALLOWED: &str = "ne nw se sw in out Roger Firth";
    const ASIDES: &str = "看。物品。分數。路徑。地圖。說明。看北邊。檢查自己。拿。拿月亮。飛。跳舞。西南。是";
    for name in ["classic.ron", "cloak.ron", "eight-rooms.ron", "marrow.ron", "river.ron", "salt.ron"] {
        let mut session = Session::new(bundled(name), CHINESE);
        let mut shown = vec![session.opening().to_string()];
        for line in ASIDES.split('。') {
            shown.push(session.enter(line).to_string());
        }
        shown.push(session.enter("重來").to_string());
        while session.outcome() == Outcome::Playing {
            let mut offered = Vec::new();
            for thing in session.within_reach().iter().take(2).map(|thing| Some(&*thing.id)).chain([None]) {
                let suggestions = session.suggestions(thing);
                commands(&suggestions, &mut offered);
                shown.extend(suggestions.into_iter().map(|suggestion| suggestion.label));
            }
            shown.extend(offered.into_iter().map(|(_, words)| words));
            shown.push(session.enter("提示").to_string());
            let words = hinted_move(&mut session).unwrap();
            assert!(!words.contains(|c: char| c.is_ascii_alphabetic()), "{words}");
            shown.push(session.enter(&words).to_string());
        }
        let words = shown.iter().flat_map(|text| text.split(|c: char| !c.is_ascii_alphabetic()));
        let english: BTreeSet<&str> = words
            .filter(|word| word.len() > 1 && !ALLOWED.split(' ').any(|allowed| allowed == *word))
            .collect();
        assert!(english.is_empty(), "{name}: {english:?}");
    }
}

#[test]
fn the_move_that_lost_the_game_is_quoted_in_words() {
    let mut session = Session::new(bundled("cloak.ron"), CHINESE);
    let reply = session.enter("南。東。提示").to_string();
    assert!(reply.contains("「往東走」之前"), "{reply}");
}
