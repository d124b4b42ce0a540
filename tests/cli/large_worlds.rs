//! Worlds of any size that invite quadratic work. The benchmark `scaling` times them.

pub fn each(count: usize, entry: impl Fn(usize) -> String) -> String {
    (0..count).map(entry).collect()
}

fn in_room(room_fields: &str, fields: &str) -> String {
    format!(r#"Rooms(version: 1, title: "Test", start: "a", rooms: {{"a": ({room_fields})}}, {fields})"#)
}

pub fn one_room(fields: &str) -> String {
    in_room("", fields)
}

/// They all lead north, and one shows at the start.
pub fn hidden_exits(count: usize) -> String {
    let links = each(count, |n| {
        format!(r#"(from: "a", dir: North, to: "a", one_way: true, hidden: [Exactly("c", {n})]),"#)
    });
    one_room(&format!(r#"counters: {{"c": (max: {count})}}, links: [{links}]"#))
}

/// A row of rooms with an item in each, which is won at its far end.
fn corridor(length: usize, room_fields: &str, item_fields: &str) -> String {
    let rooms = each(length, |n| format!(r#""r{n}": ({room_fields}),"#));
    let links = each(length - 1, |n| format!(r#"(from: "r{n}", dir: East, to: "r{}"),"#, n + 1));
    let items = each(length, |n| format!(r#""i{n}": (at: "r{n}", {item_fields}),"#));
    format!(
        r#"Rooms(version: 1, title: "Row", start: "r0", goal: "r{}",
        rooms: {{{rooms}}}, links: [{links}], items: {{{items}}})"#,
        length - 1
    )
}

pub fn corridor_of_fixed_lamps(length: usize) -> String {
    corridor(length, "dark: true", "traits: [Fixed], shines: true")
}

pub fn corridor_of_idle_items(length: usize) -> String {
    corridor(length, "", "")
}

/// It is won by putting the first box in the last.
pub fn boxes(count: usize, is_nested: bool) -> String {
    let place = |n: usize| if is_nested && n > 0 { format!("b{}", n - 1) } else { "a".into() };
    let boxes =
        each(count, |n| format!(r#""b{n}": (at: "{}", traits: [Container], state: Closed),"#, place(n)));
    let rule = format!(r#"(after: "any", when: [In("b0", "b{}")], then: [Win("Done.")])"#, count - 1);
    one_room(&format!("items: {{{boxes}}}, rules: [{rule}]"))
}

fn in_the_dark(count: usize, item_fields: impl Fn(usize) -> String) -> String {
    let items = each(count, |n| format!("\"i{n}\": ({}),\n", item_fields(n)));
    in_room("dark: true", &format!(r#"flags: ["power"], items: {{{items}}}"#))
}

pub fn lamps_switched_off(count: usize) -> String {
    in_the_dark(count, |_| r#"at: "a", shines: true, switch: Off"#.into())
}

pub fn lamps_without_power(count: usize) -> String {
    in_the_dark(count, |_| r#"at: "a", shines: [Flag("power")]"#.into())
}

pub fn nested_lamps(count: usize) -> String {
    let place = |n: usize| if n + 1 == count { "a".into() } else { format!("i{}", n + 1) };
    in_the_dark(count, |n| format!(r#"at: "{}", shines: true, traits: [Container]"#, place(n)))
}

/// It does not load: it has this many long names, and half as many uses of one that is unknown.
pub fn unknown_names(count: usize) -> String {
    let (flags, unknown) = (each(count, |n| format!("\"{n:064}\",")), format!("Flag(\"{:z<64}\"),", ""));
    one_room(&format!(r#"flags: [{flags}], hints: [(texts: ["?"], when: [{}])]"#, unknown.repeat(count / 2)))
}
