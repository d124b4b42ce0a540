//! `go to`, and the maps that offer it.

use mazewright::{Lang, Session, Tile};

use crate::random_world::{Dice, load};
use crate::typed::bundled;

/// A game that has walked to the east end of a row of rooms with these ids and names.
fn at_end_of_row(rooms: &[(&str, &str)], fields: &str) -> Session {
    let written: Vec<String> =
        rooms.iter().map(|(id, name)| format!(r#""{id}": (name: "{name}")"#)).collect();
    let links: Vec<String> = rooms
        .windows(2)
        .map(|pair| format!(r#"(from: "{}", dir: East, to: "{}")"#, pair[0].0, pair[1].0))
        .collect();
    let source = format!(
        r#"Rooms(version: 1, title: "T", start: "{}", rooms: {{{}}}, links: [{}], {fields})"#,
        rooms[0].0,
        written.join(", "),
        links.join(", ")
    );
    let mut session = Session::new(load(&source), Lang::English);
    links.iter().for_each(|_| drop(session.enter("e")));
    session
}

const ROW: [(&str, &str); 4] = [("a", "Old Kitchen"), ("b", "Oak Hall"), ("c", "廚房"), ("d", "Yard")];

#[test]
fn every_room_on_the_map_is_reached_by_its_id() {
    let rooms =
        [("then", "Maze"), ("r2", "Maze"), ("maze", "St. Elmo. North"), ("north", "?"), ("end", "r2")];
    let mut session = at_end_of_row(&rooms, "");
    for id in session.map().unwrap().rooms.into_iter().filter_map(|room| room.id) {
        let reply = session.enter(&format!("go to #{id}"));
        assert_eq!(session.room(), id, "{reply}");
    }
    session.enter("restart");
    assert!(session.enter("go to #r2").to_string().contains("You know no way"));
}

#[test]
fn a_trip_goes_on_past_a_passer_by_but_stops_for_news() {
    let postman = r#"items: {"postman": (traits: [Person], route: ["a", "b", "c", "b"])}"#;
    let mut met = 0;
    for waits in 0..4 {
        let mut session = at_end_of_row(&ROW, postman);
        (0..waits).for_each(|_| drop(session.enter("z")));
        met += usize::from(session.enter("go to kitchen").to_string().contains("The postman"));
        assert_eq!(session.room(), "a");
    }
    assert!(met > 0);
    for news in [r#"Say("Boo.")"#, r#"Cycle(["Boo.", "Hiss."])"#, "Score(1)"] {
        let mut session =
            at_end_of_row(&ROW, &format!(r#"rules: [(after: "go", when: [At("b")], then: [{news}])]"#));
        session.enter("go to kitchen");
        assert_eq!(session.room(), "b", "{news}");
    }
}

#[test]
fn go_to_completes_the_rooms_that_have_been_seen() {
    let mut session = at_end_of_row(&ROW, "");
    let completed = |session: &Session, line: &str| {
        let (start, names) = session.complete(line);
        names.iter().map(|name| format!("{}{name}", &line[..start])).collect::<Vec<_>>()
    };
    assert_eq!(completed(&session, "go to "), ["go to oak hall", "go to old kitchen", "go to 廚房"]);
    assert_eq!(completed(&session, "z. Walk to the Kit"), ["z. Walk to the old kitchen"]);
    assert_eq!(completed(&session, "go to old k"), ["go to old kitchen"]);
    assert_eq!(completed(&session, "前往廚"), ["前往廚房"]);
    session.enter("restart");
    assert!(completed(&session, "go to oa").is_empty());
    assert!(completed(&at_end_of_row(&ROW, "options: (go_to: false)"), "go to oa").is_empty());
}

#[test]
fn the_nearby_map_has_only_the_nearest_rooms() {
    let session = at_end_of_row(&ROW, "");
    assert_eq!(session.map_nearby(4), session.map());
    let ids: Vec<String> =
        session.map_nearby(2).unwrap().rooms.into_iter().filter_map(|room| room.id).collect();
    assert_eq!(ids, ["d", "c"]);
    assert_eq!(at_end_of_row(&ROW, "options: (map: false)").map_nearby(2), None);
}

#[test]
fn the_tiles_of_a_grid_follow_moves_and_undo() {
    let (mut session, mut dice) = (Session::new(bundled("classic.ron"), Lang::English), Dice::new(1));
    let mut trail = vec![session.room().into_owned()];
    for _ in 0..300 {
        let ways: Vec<&str> = session.exits().iter().map(|exit| exit.command).chain(["undo"]).collect();
        session.enter(ways[dice.below(ways.len())]);
        trail.truncate(session.moves());
        trail.push(session.room().into_owned());
        let mut walked = Vec::new();
        for (y, row) in session.tiles(40, 40).unwrap().iter().enumerate() {
            let stood =
                row.iter().enumerate().filter(|(_, tile)| matches!(tile, Tile::Walked | Tile::Player));
            walked.extend(stood.map(|(x, _)| format!("{x},{y}")));
        }
        assert!(
            walked.iter().all(|cell| trail.contains(cell)) && trail.iter().all(|cell| walked.contains(cell))
        );
    }
}
