//! People do as they are told.

use mazewright::Lang;

use crate::yard::{assert_moves, assert_replies};

const PIP: &str = r#"
    items: {
        "pip": (name: {"en": "Pip", "zh-TW": "小皮"}, article: "", at: "yard", traits: [Person],
            obeys: ["go", "take", "drop", "give", "put", "open", "unlock", "light", "wait"]),
        "cook": (at: "yard", traits: [Person]),
        "coin": (name: {"en": "coin", "zh-TW": "硬幣"}, at: "yard"),
        "key": (at: "player"),
        "lamp": (at: "yard", switch: Off),
        "chest": (at: "yard", traits: [Container, Fixed], state: Locked, key: "key"),
    },
    rules: [
        (instead: "give", item: "key", second: "pip", then: [Move("key", "pip")]),
        (instead: "sing", actor: "cook", then: [Say("La.")]),
        (instead: "jump", then: [Say("You jump.")]),
        (instead: "ask", item: "cook", topic: "soup", then: [Say("Leek.")]),
        (after: "drop", actor: "pip", item: "coin", then: [Say("Clink.")]),
    ]"#;

#[test]
fn an_order_is_any_command_in_any_of_its_words() {
    let take = "pip, take coin";
    assert_moves(
        PIP,
        &[
            ("pip, take coin", take),
            ("Pip, please pick the coin up", take),
            ("tell pip to get the coin", take),
            ("ask pip to take coin", take),
            ("叫小皮拿硬幣", take),
            ("小皮，把硬幣拿起來", take),
            ("pip, take coin and lamp", "pip, take coin. pip, take lamp"),
            ("pip, take coin and go east", "pip, take coin. pip, e"),
            ("pip, take coin. e", "pip, take coin. e"),
            ("pip, take coin. pip, give me it", "pip, take coin. pip, give coin"),
            (
                "pip, take coin. pip, give the coin to me. drop coin",
                "pip, take coin. pip, give coin. drop coin",
            ),
            ("pip, stay here", "pip, wait"),
            ("cook, soup", "ask cook about soup"),
        ],
    );
}

#[test]
fn what_nothing_handles_is_declined_at_no_cost() {
    let lines =
        ["pip, sing", "pip, jump", "pip, look", "pip, i", "tell pip to dance", "pip, dance", "pip, take me"];
    assert_replies(Lang::English, PIP, &lines.map(|line| (line, "Pip declines.")));
    assert_moves(PIP, &lines.map(|line| (line, "")));
    assert_replies(Lang::English, PIP, &[("cook, take coin", "The cook declines."), ("cook, sing", "La.")]);
    assert_replies(Lang::TraditionalChinese, PIP, &[("叫小皮唱歌", "小皮拒絕了。")]);
}

#[test]
fn a_person_acts_as_the_player_would_and_says_what_hinders_her() {
    assert_replies(
        Lang::English,
        PIP,
        &[
            ("pip, take coin. pip, drop coin", "Pip puts down the coin.\nClink."),
            ("pip, take coin. g", "Pip already has the coin."),
            ("pip, drop coin", "Pip does not have the coin."),
            ("pip, take chest", "Pip cannot do that."),
            ("pip, take key", "Pip cannot do that."),
            ("pip, open chest", "The chest is locked."),
            ("pip, take coin. pip, put coin in chest", "The chest is closed."),
            ("pip, unlock chest with key", "Pip cannot do that."),
            (
                "give key to pip. pip, unlock chest with key. pip, open chest. pip, put key in chest. take key",
                "You take the key.",
            ),
            ("pip, turn on lamp", "Pip turns on the lamp."),
            ("pip, north", "Pip cannot go that way."),
            ("pip, east. e. pip, north", "Pip goes north."),
            ("pip, east. pip, wait", "You see no \"pip\" here."),
        ],
    );
}

#[test]
fn a_rule_with_an_actor_comes_before_obeying_and_any_sees_every_move() {
    let fields = r#"
        items: {"pip": (at: "yard", traits: [Person], obeys: ["take", "go"]), "coin": (at: "yard"), "cup": (at: "yard")},
        rules: [
            (instead: "take", actor: ["player", "pip"], item: "coin", refuse: "Glued."),
            (instead: "go", actor: "pip", when: [Going(In)], refuse: "Too dark."),
            (after: "take", item: "cup", then: [Say("Yours.")]),
            (after: "any", then: [Say("Tick.")]),
        ]"#;
    assert_replies(
        Lang::English,
        fields,
        &[
            ("take coin", "Glued."),
            ("pip, take coin", "Glued."),
            ("pip, in", "Too dark."),
            ("pip, e", "goes east.\nTick."),
            ("pip, take cup", "takes the cup.\nTick."),
        ],
    );
}

#[test]
fn without_orders_the_words_are_a_topic() {
    let fields = r#"items: {"cook": (at: "yard", traits: [Person])},
        rules: [(instead: "ask", item: "cook", topic: "wait", then: [Say("Why?")])]"#;
    assert_moves(
        fields,
        &[("cook, wait", "ask cook about wait"), ("tell cook to wait", "ask cook about wait")],
    );
}
