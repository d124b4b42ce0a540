//! Worlds that will not load. In the tables, `§` marks where the error must point.

use mazewright::{Lang, Loader};

/// Each problem as `FILE:LINE:COLUMN: MESSAGE (HELP)`. Every file that the world names holds `part`.
fn problems_in(lang: Lang, source: &str, part: &str) -> Vec<String> {
    let loaded = Loader::new(lang).load_with("w.ron", source, |_| Ok::<_, String>(part.into()));
    loaded.err().iter().flat_map(|error| error.problems()).map(ToString::to_string).collect()
}

fn problems(source: &str) -> Vec<String> {
    problems_in(Lang::English, source, "Part()")
}

#[track_caller]
fn assert_reported(problems: &[String], place: &str, message: &str) {
    let is_right = |problem: &String| problem.starts_with(place) && problem.contains(message);
    assert!(problems.iter().any(is_right), "expected {message:?} at {place} in {problems:#?}");
}

#[track_caller]
fn assert_errors(around: impl Fn(&str) -> String, cases: &[(&str, &str)]) {
    for (text, message) in cases {
        let marked = around(text);
        let before = marked.split_once('§').unwrap().0;
        let line = before.split('\n').count();
        let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
        assert_reported(&problems(&marked.replace('§', "")), &format!("w.ron:{line}:{column}:"), message);
    }
}

fn world(fields: &str) -> String {
    format!("Rooms(version: 1, title: \"Test\", start: \"a\",\n{fields}\n)\n")
}

fn with_rooms(fields: &str) -> String {
    world(&format!("rooms: {{\"a\": (), \"cellar\": ()}},\n{fields}"))
}

#[test]
fn a_file_must_be_a_world_of_a_known_version() {
    assert_errors(
        str::to_owned,
        &[
            ("§", "starts with `Rooms(` or `Grid(`"),
            ("§Room(version: 1)", "starts with `Rooms(` or `Grid(`"),
            ("§Part(rooms: {})", "this is a part of a world"),
            ("Rooms(version: §2, weather: Rain)", "format version 2, which is newer"),
            (r#"Grid(version: §0, map: "m")"#, "no format version 0"),
            (r#"Rooms§(version: 1, title: "T", rooms: {})"#, "`start` is missing"),
        ],
    );
}

#[test]
fn mistyped_marks_are_named() {
    assert_errors(
        with_rooms,
        &[
            ("intro: §“Hello”,", "`“` (U+201C) is a curly quote"),
            ("intro: \"Hello§”,\ngoal: \"a\",", "`”` (U+201D) is a curly quote"),
            ("intro: §'Hello',", "type a plain `\"`"),
            ("intro: \"你好\"§，\ngoal: \"a\",", "`，` (U+FF0C) is a full-width character"),
            ("intro§：\"Hello\",", "type a plain `:`"),
            ("items: {\"x\": §（)},", "type a plain `(`"),
            ("intro:§\u{3000}\"Hello\",", "U+3000"),
            ("intro §= \"Hello\",", "type a plain `:`"),
            ("intro: §\"Hello,\ngoal: \"a\",", "this string is never closed"),
            ("intro: §\"Hello,", "this string is never closed"),
            ("intro: \"Hello\"§\ngoal: \"a\",", "a comma is missing"),
            ("flags: [\"f\"§ \"g\"],", "a comma is missing"),
            ("intro§ \"Hello\",", "a colon is missing"),
            ("flags: §[\"f\",\ngoal: \"a\",", "this `[` is never closed"),
            ("items: {\"x\": §(at: \"a\",\n\"y\": ()},", "this `(` is never closed"),
            ("items: §{\"x\": (),\ngoal: \"a\",", "this `{` is never closed"),
            ("flags: [\"f\"]§],", "closes no bracket"),
            ("goal: \"a\",§\x1b[0m", "(U+001B) does not belong here"),
            (r#"items: {"x"§：(), "y": (name: "鑰匙"）},"#, "type a plain `:`"),
            ("§# a comment\ngoal: \"a\",", "`//`"),
        ],
    );
}

#[test]
fn wrong_fields_and_values_say_what_is_wanted() {
    assert_errors(
        with_rooms,
        &[
            ("§gaol: \"a\",", "did you mean `goal`?"),
            ("items: {\"x\": (§zzz: 1)},", "no field `zzz` here"),
            ("goal: \"a\", §goal: \"a\",", "`goal` is given twice"),
            (r#"intro: {"en": "A", "§en": "B"},"#, "`en` is given twice"),
            (r#"links: [(from: "a", dir: §north, to: "cellar")],"#, "did you mean `North`?"),
            (r#"links: [(from: "a", dir: §NE, to: "cellar")],"#, "did you mean `NorthEast`?"),
            (r#"links: [(from: "a", dir: §"North", to: "cellar")],"#, "without quotes"),
            (r#"links: [§(from: "a", dir: Up)],"#, "`to` is missing"),
            ("goal: §cellar,", "goes in double quotes"),
            ("intro: §Hello,", "double quotes"),
            ("move_limit: §\"8\",", "a whole number"),
            ("move_limit: §99999999999,", "too large"),
            ("move_limit: §-1,", "negative"),
            ("move_limit: §0,", "at least 1"),
            ("items: {\"x\": (worn: §yes)},", "`true` or `false`"),
            ("flags: §\"f\",", "a list is needed"),
            ("items: §[],", "a map is needed"),
            ("items: {\"x\": §\"thing\"},", "round brackets"),
            ("intro: §5,", "wrong kind of value"),
            ("intro: \"§Hello {\",", "no closing brace"),
            (r#"counters: {"§n": (max: 1, start: 2)},"#, "starts above its `max`"),
        ],
    );
}

#[test]
fn names_are_checked_with_suggestions() {
    assert_errors(
        with_rooms,
        &[
            (r#"intro: "中文", goal: "§celar","#, "no room `celar`; did you mean `cellar`?"),
            (r#"goal: "§x", items: {"x": ()},"#, "another kind of thing: item"),
            (r#"items: {"x": (at: "§nowhere")},"#, "no room or item `nowhere`"),
            (r#"rules: [(instead: "§tkae", refuse: "No.")],"#, "did you mean `take`?"),
            (r#"rules: [(after: "any", then: [Set("§f")])],"#, "no flag `f`"),
            (r#"intro: "{§n} left","#, "no counter `n`"),
            (r#"items: {"x": (), "§x": ()},"#, "`x` is declared twice"),
            (r#"items: {"§Cellar": ()},"#, "already the room at w.ron:2"),
            (r#"items: {"§my key": ()},"#, "cannot be an id"),
            (r#"items: {"§player": ()},"#, "reserved word"),
            (r#"verbs: {"§undo": []},"#, "reserved word"),
            (r#"include: ["§w.ron"],"#, "or include itself"),
        ],
    );
}

#[test]
fn links_are_checked() {
    assert_errors(
        |link| {
            let items = r#"items: {"slab": (), "gate": (state: Open, at: "a")}"#;
            with_rooms(&format!("{items}, links: [(from: \"a\", dir: Down, to: \"cellar\"),\n({link})],"))
        },
        &[
            (r#"from: "§a", dir: Down, to: "a""#, "two links leave `a` going Down"),
            (r#"from: "§cellar", dir: Up, to: "cellar""#, "two links leave `cellar` going Up"),
            (r#"from: "§cellar", dir: Up, to: "a", when: [Dark]"#, "both ends of a passage"),
            (r#"from: "§a", dir: In, to: "cellar", one_way: true, back: Out"#, "no way `back`"),
            (r#"from: "a", dir: In, to: "cellar", door: "§slab""#, "needs a `state`"),
            (r#"from: "a", dir: In, to: "cellar", door: "§gate""#, "may not have an `at`"),
        ],
    );
}

#[test]
fn items_are_checked() {
    assert_errors(
        |items| with_rooms(&format!("items: {{{items}}},")),
        &[
            (r#""§x": (state: On)"#, "the `state` of `x`"),
            (r#""§x": (switch: Open)"#, "the `switch` of `x`"),
            (r#""§x": (key: "x")"#, "no `state`"),
            (r#""§x": (traits: [Container, Surface])"#, "but not both"),
            (r#""§x": (worn: true)"#, "to start worn"),
            (r#""§x": (at: "here")"#, "cannot start at \"here\""),
            (r#""§x": (at: "x", traits: [Container])"#, "starts inside itself"),
            (r#""x": (), "y": (at: "§x")"#, "nothing can be in `x`"),
            (r#""x": (shines: [§Dark])"#, "may not use `Dark`"),
            (r#""x": (also: [(when: [§Entered("a")], text: "")])"#, "only rules may use"),
        ],
    );
}

#[test]
fn rules_and_hints_are_checked() {
    assert_errors(
        |rule| with_rooms(&format!("items: {{\"x\": ()}},\nrules: [{rule}],")),
        &[
            (r#"(instead: "§take", after: "take", then: [])"#, "either `instead` or `after`"),
            (r#"§(when: [At("a")], then: [])"#, "either `instead` or `after`"),
            (r#"(instead: "§take")"#, "either `then` or `refuse`"),
            (r#"(after: "§take", refuse: "No.")"#, "too late to `refuse`"),
            (r#"(after: "§eat", then: [])"#, "`eat` has no built-in action"),
            (r#"(instead: "§wait", item: "x", then: [])"#, "can never match"),
            (
                r#"(instead: "§any", second: "x", topic: ["t"], then: [])"#,
                "both a `second` item and a `topic`",
            ),
            (r#"(instead: "say", topic: ["§?"], then: [])"#, "at least one word"),
            (r#"(after: "any", then: [Make("§x", On)])"#, "can never be `On`"),
        ],
    );
    assert_errors(with_rooms, &[("hints: [§(texts: [])],", "a hint needs at least one text")]);
}

#[test]
fn conditions_nest_24_deep_and_no_more() {
    let nested = |depth| {
        let condition = "All([".repeat(depth) + "Dark" + &"])".repeat(depth);
        problems(&with_rooms(&format!("rules: [(after: \"any\", when: [{condition}], then: [])],")))
    };
    assert_eq!(nested(24), [""; 0]);
    for depth in [25, 31, 10_000] {
        assert_reported(&nested(depth), "w.ron:3:", "nested at most 24 deep");
    }
}

#[test]
fn an_error_in_a_part_names_the_part() {
    for (part, message, place) in [
        (r#"Part(items: {"x": (at: "celar")})"#, "did you mean `cellar`?", "p.ron:1:25"),
        (r#"Part(include: ["q.ron"])"#, "a part cannot include", "p.ron:1:17"),
        ("Rooms()", "does not start with `Part(`", "w.ron:3:12"),
    ] {
        assert_reported(
            &problems_in(Lang::English, &with_rooms(r#"include: ["p.ron"],"#), part),
            place,
            message,
        );
    }
}

#[test]
fn errors_are_translated() {
    let found = problems_in(Lang::TraditionalChinese, &with_rooms("goal: \"celar\""), "");
    assert_reported(&found, "w.ron:3:8", "房間");
    assert_reported(&found, "w.ron:3:8", "cellar");
}

#[test]
fn a_rule_for_a_word_that_only_players_type_is_told_the_verbs() {
    assert_errors(
        |verb| with_rooms(&format!(r#"rules: [(instead: "§{verb}", refuse: "No.")]"#)),
        &[("look", "the verb is `examine`"), ("turn on", "`light`, `douse`")],
    );
}

#[test]
fn a_full_width_bracket_around_the_wrong_kind_of_value_is_reported() {
    for fields in ["rooms: ［1］", "rooms: {\"a\": ｛｝}", "rooms: {}, links: [（）]", "rooms: {}, goal: ｛"]
    {
        assert_reported(&problems(&world(fields)), "w.ron:", "");
    }
}

#[track_caller]
fn assert_only_marked(marked: &str) {
    let places: Vec<String> = (marked.lines().zip(1..))
        .flat_map(|(line, number)| {
            let columns = line.chars().enumerate().filter(|&(_, c)| c == '§').enumerate();
            columns.map(move |(earlier, (at, _))| format!("w.ron:{number}:{}:", at - earlier + 1))
        })
        .collect();
    let found = problems(&marked.replace('§', ""));
    assert_eq!(
        found.iter().map(|problem| problem.split(' ').next().unwrap()).collect::<Vec<_>>(),
        places,
        "{found:#?}"
    );
}

#[test]
fn every_mistake_is_reported_once_and_none_is_made_up() {
    assert_only_marked(
        r#"Rooms(
        version: 1, title: "T", start: "§hal", goal: "yard",
        rooms: {
            "hall": (§nme: "Hall"§ text: "She says \"{{coinz}} is {§coinz}\"."),
            "yard": (§txt: "Yard", dark: [Not(§Spun), §Zzz]),
            "shed": §"a shed",
            "loft": (text: "C:§\dos\files"),
            "well"§：(name: §“Well”),
        },
        items: {
            "box": (traits: [§Basket], at: "shed"),
            "cup": (at: "box", name: §"Cup, words: ["mug"]),
            "pen": §(at: "loft",
            "ink": (at: "§pem", name:§ ),
        },
        counters: {"coins": (max: 3), "keys": §()},
        links: [(from: "hall", dir: §Nrth, to: "§yrad"), (from: "hall", dir: §Sideways, to: "well")],
        rules: [(instead: "wait", when: [AtLeast("keys", 1)], then: [§"You hum.", Move("cup", "§attic")])],
        )"#,
    );
}

#[test]
fn a_comment_or_an_attribute_is_blamed_only_if_it_is_wrong() {
    let fields = r#"version: 1, title: "T", start: "a", goal: "b", rooms: {"a": (), "b": ()}, links: [(from: "a", dir: Up, to: "b")]"#;
    for marked in [
        format!("/* old /* inner */ still a comment */\nRooms({fields})"),
        format!("({fields})"),
        format!("/* see maps§/*.txt */\nRooms({fields})"),
        format!("§/* never closed\nRooms({fields})"),
        format!("#![type = \"Rooms\"]\nRooms({})", fields.replace("Up", "§Pu")),
        format!("Rooms({fields})§)"),
    ] {
        assert_only_marked(&marked);
    }
}

fn with_story(fields: &str) -> String {
    with_rooms(&format!(
        r#"time: (start: "22:00", step: 5, end: "02:00"), flags: ["wet"], counters: {{"pence": (max: 9), "vast": (max: 20000)}},
        conditions: {{"cosy": [At("a")]}}, endings: {{"mercy": (wins: true)}},
        {fields}"#
    ))
}

#[test]
fn mistakes_in_endings_numbers_orders_and_times_are_shown_where_they_are() {
    let items =
        r#"items: {"rope": (counters: {"price": 4}), "cup": (), "pip": (traits: [Person], obeys: ["go"])}"#;
    assert_errors(
        |rule| with_story(&format!("{items},\nrules: [({rule})]")),
        &[
            (r#"instead: "wait", then: [End("§mercey")]"#, "did you mean `mercy`"),
            (r#"instead: "wait", when: [Holds("§cozy")], then: []"#, "did you mean `cosy`"),
            (r#"instead: "wait", then: [Add("pence", "rope.§prise")]"#, "did you mean `price`"),
            (r#"instead: "wait", then: [Add("pence", "§cup.price")]"#, "`cup` has no counter `price`"),
            (r#"instead: "wait", then: [Add("§rope.price", 1)]"#, "is a constant"),
            (r#"instead: "wait", then: [Add("pence", "§$number")]"#, "needs a rule with a range"),
            (r#"instead: "wait", then: [Add("pence", "§vast")]"#, "too many values"),
            (r#"instead: "say", number: §(6, 1), then: []"#, "lowest number first"),
            (r#"instead: "say", number: §(0, 4000000000), then: []"#, "at most 10000"),
            (r#"instead: "wait", when: [Since("§25:00")], then: []"#, "not a time of day"),
            (r#"instead: "wait", when: [Before("§12:00")], then: []"#, "runs from 22:00 to 02:00"),
            (r#"instead: "wait", actor: "§cup", then: []"#, "needs the trait `Person`"),
            (r#"after: "§take", actor: "pip", then: []"#, "no `take` in `obeys`"),
            (r#"instead: "wait", then: [Say("{if §wett}x{end}")]"#, "did you mean `wet`"),
            (r#"instead: "wait", then: [Say("{§if wet}x")]"#, "never closed"),
            (r#"instead: "wait", then: [Say("x{§else}")]"#, "belongs to no open `if`"),
            (r#"instead: "wait", then: [Say("{pence|§penny}")]"#, "give two words"),
        ],
    );
    assert_errors(
        |person| with_story(&format!("items: {{\"pip\": (at: \"a\", traits: [Person], {person})}}")),
        &[
            (r#"obeys: ["§tak"]"#, "did you mean `take`"),
            (r#"schedule: [(at: "23:00", to: "§cellar")]"#, "no links lead from `a` to `cellar`"),
            (r#"schedule: [(at: "01:00", to: "a"), (at: "§23:00", to: "a")]"#, "in order of time"),
            (r#"choices: [(id: "§hi", text: "Hi", back: true)]"#, "returns from a submenu"),
        ],
    );
    assert_errors(
        with_rooms,
        &[
            (r#"status: "{§time}""#, "has no time of day"),
            (r#"conditions: {"§x": [Holds("y")], "y": [Holds("x")]}"#, "in a circle"),
        ],
    );
}

#[test]
fn a_product_that_is_too_large_is_refused_at_its_rule() {
    let items: String = (0..400).map(|n| format!("\"i{n}\": (),")).collect();
    assert_errors(
        |rule| with_story(&format!("items: {{{items}}}, verbs: {{\"set\": []}},\nrules: [({rule})]")),
        &[(
            r#"instead: "§set", number: (1, 9000), then: [SetTo("pence", "$number"), Destroy("$item")]"#,
            "1000000",
        )],
    );
}
