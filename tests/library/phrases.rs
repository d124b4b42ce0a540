//! What players naturally type is understood, and the replies read well.

use mazewright::Lang;

use crate::yard::{assert_moves, assert_replies, game};

/// Items `i0`, `i1` and so on, in the yard.
fn things(names: &[&str]) -> String {
    let items = names.iter().enumerate().map(|(n, name)| format!(r#""i{n}": (name: "{name}", at: "yard"),"#));
    format!("items: {{{}}}", items.collect::<String>())
}

#[test]
fn a_number_says_how_many() {
    let coins = things(&["coin", "coin", "coin", "knife", "knife"]);
    assert_moves(
        &coins,
        &[
            ("take two coins", "take i0. take i1"),
            ("take 2 of the coins and one knife", "take i0. take i1. take i3"),
            ("take the three coins. drop two coins", "take i0. take i1. take i2. drop i0. drop i1"),
            ("take coin. take two coins", "take i0. take i1. take i2"),
            ("take one of the knives", "take i3"),
            ("take all but two coins", "take i2. take i3. take i4"),
            ("take zero coins", ""),
        ],
    );
    assert_replies(Lang::English, &coins, &[("take four coins", "There are only 3 to do that with.")]);
    let two = "take i0. take i1";
    assert_moves(
        &things(&["硬幣"; 3]),
        &[("拿兩枚硬幣", two), ("拿２個硬幣", two), ("把两块硬币拿起来", two)],
    );
}

#[test]
fn a_count_of_things_that_differ_asks_which() {
    let coins = things(&["gold coin", "tin coin", "tin coin"]);
    assert_replies(Lang::English, &coins, &[("take two coins", "the gold coin or the tin coin?")]);
    assert_moves(
        &coins,
        &[("take two coins. tin. tin", "take i1. take i2"), ("take two coins. gold", "take i0. take i1")],
    );
}

#[test]
fn plurals_are_written_and_understood() {
    for (one, many) in [
        ("knife", "knives"),
        ("loaf of bread", "loaves of bread"),
        ("ruby", "rubies"),
        ("glass", "glasses"),
        ("toy mouse", "toy mice"),
        ("chessman", "chessmen"),
        ("talisman", "talismans"),
        ("blouse", "blouses"),
        ("potato", "potatoes"),
        ("die", "dice"),
    ] {
        let pair = things(&[one, one]);
        assert_moves(&pair, &[(&format!("take {many}"), "take i0. take i1")]);
        assert_replies(Lang::English, &pair, &[("take all. i", &format!("You are carrying 2 {many}."))]);
    }
}

#[test]
fn the_article_goes_by_the_sound() {
    for named in "an 8-ball/an 11th key/a 110 bus/an 80s tape/a 7-iron/an X-ray/a U-bolt/an FBI badge/a USB stick/a RED button/a unique urn/an urn".split('/') {
        let name = named.split_once(' ').unwrap().1;
        assert_replies(Lang::English, &things(&[name]), &[("take all. i", &format!("carrying {named}."))]);
    }
}

#[test]
fn any_common_measure_word_will_do() {
    let items = things(&["木棍", "頭盔", "鋼盔", "玩具", "檯燈"]);
    for line in ["拿一根木棍", "拿那根木棍", "拿這一支木棍", "拿根木棍", "把那条木棍拿起来"]
    {
        assert_moves(&items, &[(line, "take i0")]);
    }
    assert_moves(
        &items,
        &[("拿那頭盔", "take i1"), ("拿那頂鋼盔", "take i2"), ("拿面具", ""), ("拿一台台灯", "take i4")],
    );
}

#[test]
fn what_people_have_can_be_examined_once_it_is_seen() {
    let twins = r#"items: {"twins": (plural: true, at: "yard", traits: [Person]), "kite": (at: "twins", text: "Red."), "map": (at: "twins")},
        rules: [(instead: "examine", item: "map", then: [Say("A cross.")])]"#;
    assert_replies(
        Lang::English,
        twins,
        &[
            ("x twins", "The twins have a kite and a map."),
            ("x twins. take kite", "The twins have the kite."),
            ("x twins. look at the kite", "Red."),
            ("x twins. read the twins' kite", "Red."),
            ("x twins. x map", "The twins have the map."),
            ("x kite", "You see no \"kite\" here."),
        ],
    );
    assert_moves(twins, &[("x twins. examine kite. z", "examine twins. wait")]);
}

#[test]
fn all_leaves_out_the_seat() {
    let stool = r#"items: {"stool": (at: "yard", traits: [Surface, Enterable]), "pen": (at: "player")}"#;
    let moves = "enter stool. drop pen. take pen";
    assert_moves(stool, &[("sit on stool. drop pen. take all", moves), ("sit. drop pen. 拿全部", moves)]);
}

#[test]
fn a_room_can_be_named() {
    for fields in ["", r#"items: {"wall": (name: "hut", at: "hut", traits: [Scenery])}"#] {
        for line in
            ["leave hut", "exit the stone hut", "get out of hut", "leave room", "離開小屋", "從小屋出去"]
        {
            assert_moves(fields, &[(&format!("in. {line}"), "in. out")]);
        }
        assert_moves(
            fields,
            &[("in. out. go hut", "in. out. in"), ("in. out. please walk hut", "in. out. in")],
        );
        assert_moves(fields, &[("e. n. leave field", "e. n. s"), ("leave hut", "")]);
        let unknown = game(Lang::English, fields).enter("go to field");
        assert_eq!(game(Lang::English, fields).enter("go field"), unknown);
    }
    let seat = r#"items: {"bed": (at: "hut", traits: [Fixed, Surface, Enterable])}"#;
    assert_moves(seat, &[("in. sit. leave hut", "in. enter bed. exit bed. out")]);
    assert_replies(
        Lang::English,
        seat,
        &[
            ("e. leave lane", "You will have to say which way. You can go west or north."),
            ("enter yard", "You are there already."),
            ("x yard", "Exits: east, in."),
        ],
    );
}

const MAID: &str = r#"items: {"maid": (name: {"en": "maid", "zh-TW": "女僕"}, traits: [Person], route: ["yard", "lane", "field", "field", "hut"]),
    "cat": (at: "yard"), "torch": (name: "火把", at: "player")},
    rules: [(instead: "push", item: "cat", then: [Move("cat", "hut")]), (instead: "pull", item: "cat", then: [Move("cat", "field")]),
        (instead: "ask", item: "maid", topic: ["wait", "等"], exact: true, then: [Say("She waits.")])]"#;

#[test]
fn whoever_was_seen_to_leave_can_be_followed() {
    for line in ["follow maid", "follow her", "go after the maid", "follow", "跟著女僕", "跟著女僕走"]
    {
        assert_moves(MAID, &[(&format!("z. {line}"), "wait. e")]);
    }
    assert_moves(
        MAID,
        &[
            ("z. follow maid. follow maid", "wait. e. n"),
            ("z. z. follow maid", "wait. wait. e"),
            ("push cat. follow cat", "push cat. in"),
        ],
    );
    assert_replies(
        Lang::English,
        MAID,
        &[
            ("follow maid", "The maid is right here."),
            ("z. undo. follow her", "You have seen nobody leave."),
            ("in. follow maid", "You see no \"maid\" here."),
            ("pull cat. follow cat", "You did not see which way the cat went."),
        ],
    );
}

#[test]
fn telling_someone_to_act_is_asking_them() {
    assert_moves(
        MAID,
        &[
            ("tell maid to wait", "ask maid about wait"),
            ("order the maid to wait", "ask maid about wait"),
            ("叫女僕等", "ask maid about 等"),
            ("請把火把放下", "drop torch"),
        ],
    );
    assert_replies(
        Lang::English,
        MAID,
        &[("tell maid to go east", "The maid declines."), ("order cat", "not for sale.")],
    );
    assert_replies(Lang::TraditionalChinese, MAID, &[("請女僕往東走", "女僕拒絕了。")]);
}

#[test]
fn a_grammar_line_asks_in_its_own_words() {
    let book = r#"items: {"book": (name: {"en": "book", "zh-TW": "書"}, at: "yard")},
        verbs: {"consult": (grammar: ["look up {topic} in {item}", "consult {item} about {topic}", "在 {item} 裡查 {topic}"]), "chant": []},
        rules: [(instead: "consult", item: "book", topic: ["tide"], then: [Say("At six.")]), (instead: "chant", topic: ["om"], then: [Say("Om.")])]"#;
    assert_replies(
        Lang::English,
        book,
        &[
            ("look up tides", "What do you want to look up tides in?"),
            ("look up tides. in the book", "At six."),
            ("consult book", "What do you want to consult the book about?"),
            ("consult", "What do you want to consult?"),
            ("consult. book. tides", "At six."),
            ("chant", "What do you want to chant?"),
            ("chant. om", "Om."),
        ],
    );
    assert_replies(Lang::TraditionalChinese, book, &[("在書裡查", "你要在書裡查什麼？")]);
}

#[test]
fn getting_out_is_not_a_walk() {
    let boat = r#"items: {"boat": (at: "yard", traits: [Fixed, Container, Vehicle])},
        rules: [(instead: "go", when: [Inside("boat"), At("yard"), Not(Going(In))], refuse: "Get out first.")]"#;
    for line in ["get out", "climb out", "out", "leave", "出來"] {
        assert_moves(boat, &[(&format!("get in boat. {line}"), "enter boat. exit boat")]);
    }
    assert_moves(boat, &[("enter boat. in. get out. get out", "enter boat. in. exit boat. out")]);
}

#[test]
fn a_vehicle_is_boarded_and_driven_in_one_command() {
    let cart = r#"items: {"cart": (words: ["車"], at: "yard", traits: [Fixed, Container, Vehicle]), "pin": (at: "yard")}"#;
    for line in ["drive cart east", "ride the cart to the east", "開車往東", "駕車向東走"] {
        assert_moves(cart, &[(line, "enter cart. e")]);
    }
    assert_moves(
        cart,
        &[("drive cart e. drive it n", "enter cart. e. n"), ("drive cart west", ""), ("drive pin east", "")],
    );
}

#[test]
fn a_seller_may_be_named() {
    let shop = r#"items: {"pip": (words: ["皮皮"], at: "yard", traits: [Person]), "rope": (words: ["繩子"], at: "yard")},
        rules: [(instead: "buy", item: "rope", then: [Say("Sold.")])]"#;
    assert_moves(
        shop,
        &[("buy rope from pip", "buy rope"), ("跟皮皮買一條繩子", "buy rope"), ("buy rope from bob", "")],
    );
}

#[test]
fn a_number_in_a_topic_is_the_same_however_it_is_written() {
    let dial = r#"items: {"dial": (at: "yard")}, verbs: {"set": (grammar: ["set {item} to {topic}"])},
        rules: [(instead: "set", item: "dial", topic: ["5", "twenty-one", "105", "007"], exact: true, then: [Say("Click.")]),
            (instead: "say", topic: ["room 9"], then: [Say("Upstairs.")])]"#;
    for (number, topic) in
        [("five", "5"), ("五", "5"), ("５", "5"), ("21", "twenty-one"), ("one hundred and five", "105")]
    {
        assert_moves(dial, &[(&format!("set dial to {number}"), &format!("set dial about {topic}"))]);
    }
    assert_moves(
        dial,
        &[("set dial to twenty five", ""), ("set dial to 7", ""), ("say in room nine", "say room 9")],
    );
}

#[test]
fn a_follower_is_told_of_once() {
    let dog = r#"items: {"dog": (at: "yard", follows: [Has("bone")]), "bone": (at: "player"), "cup": (at: "lane")}"#;
    let mut session = game(Lang::English, dog);
    let reply = session.enter("e").to_string();
    assert_eq!(reply, "lane\nYou can see a cup.\nExits: west (yard), north.\nThe dog follows you.\n");
    assert!(session.enter("look").to_string().contains("a dog and a cup"));
}

#[test]
fn points_come_after_the_prose() {
    let rules = r#"rules: [(instead: "sing", then: [Score(5), Say("Bravo.")]), (instead: "jump", then: [Score(-1), Goto("field")]),
        (instead: "pray", then: [Score(2), Win("Amen.")])]"#;
    assert_replies(
        Lang::English,
        rules,
        &[("sing", "Bravo.\n(You gain 5 points.)"), ("jump", "field\nExits: south.\n(You lose 1 point.)")],
    );
    assert!(
        game(Lang::English, rules).enter("pray").to_string().starts_with("Amen.\n(You gain 2 points.)\n***")
    );
}

#[test]
fn each_of_several_replies_says_what_it_is_about() {
    let dials = r#"items: {"r": (name: "red dial", at: "yard", text: "At 1."), "b": (name: "blue dial", at: "yard", text: "At 2.")},
        rules: [(instead: "take", item: "b", refuse: "It is stuck.")]"#;
    let reply = |line| game(Lang::English, dials).enter(line).to_string();
    assert_eq!(reply("x dials"), "red dial: At 1.\nblue dial: At 2.\n");
    assert_eq!(reply("take all"), "You take the red dial.\nblue dial: It is stuck.\n");
    assert_eq!(reply("x red"), "At 1.\n");
}

#[test]
fn a_gift_is_never_guessed() {
    let hens = r#"items: {"hens": (plural: true, at: "yard", traits: [Person]), "ring": (at: "player")},
        rules: [(instead: "give", second: "hens", then: [Say("Gone.")])]"#;
    assert_replies(
        Lang::English,
        hens,
        &[("feed hens", "What do you want to give to the hens?"), ("feed hens. ring", "Gone.")],
    );
}

#[test]
fn a_first_step_that_sets_off_a_rule_is_played_and_ends_the_command() {
    for seizure in [r#"Goto("hut")"#, r#"Move("saw", "hut")"#, r#"Move("moss", "hut")"#] {
        let prison = format!(
            r#"items: {{"moss": (at: "yard", traits: [Person]), "bag": (at: "player", traits: [Container]), "saw": (at: "bag")}},
            rules: [(after: "take", item: "saw", then: [Say("Seen!"), {seizure}]), (instead: "give", item: "saw", then: [Say("Thanks.")])]"#
        );
        let mut session = game(Lang::English, &prison);
        let reply = session.enter("give saw to moss").to_string();
        assert!(reply.contains("Seen!") && !reply.contains("reach") && !reply.contains("Thanks"), "{reply}");
        assert_eq!(session.commands().collect::<Vec<_>>(), ["take saw"]);
    }
}
