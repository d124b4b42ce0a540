//! A front end that has only the public API.

use std::collections::BTreeMap;

use mazewright::{Header, Host, HostError, Lang, Loader, MoveLog, Session, Style, Thing};

const WORLD: &str = r#"Rooms(version: 1, title: "T", start: "hall",
    rooms: {"hall": (name: "Hall", text: "Bare."), "yard": (name: "Yard"), "loft": ()},
    items: {
        "gate": (state: Closed), "bag": (at: "player", traits: [Container]), "coin": (at: "bag"),
        "hat": (worn: true, traits: [Wearable]), "rake": (at: "yard"),
    },
    links: [(from: "hall", dir: North, to: "yard", door: "gate"), (from: "hall", dir: Up, to: "loft")],
    rules: [(instead: "wait", refuse: "Bare.")],
)"#;

fn session() -> Session {
    Session::new(Loader::new(Lang::English).load("w.ron", WORLD).unwrap(), Lang::English)
}

#[derive(Default)]
struct Memory {
    saves: BTreeMap<String, String>,
    events: Vec<String>,
}

impl Host for Memory {
    fn save(&mut self, name: Option<&str>, session: &Session) -> Result<String, HostError> {
        self.saves.insert(name.unwrap_or("last").into(), session.write_log(&Header::default()));
        Ok("memory".into())
    }

    fn load(&mut self, name: Option<&str>) -> Result<MoveLog, HostError> {
        let text = self.saves.get(name.unwrap_or("last")).ok_or(HostError::NotFound)?;
        Ok(MoveLog::parse("memory", text.clone().into(), Lang::English)?)
    }

    fn keep(&mut self, session: &Session) {
        self.events.push(format!("keep {}", session.moves()));
    }

    fn rewound(&mut self, moves: usize) {
        self.events.push(format!("rewound {moves}"));
    }
}

#[test]
fn a_host_saves_loads_and_hears_of_moves_that_no_longer_stand() {
    let (mut session, mut host) = (session(), Memory::default());
    host.saves.insert("newer".into(), "# mazewright log 9\n".into());
    for (line, answer) in [
        ("u. save one", "Saved to memory"),
        ("d. n. undo", "Took back 2 moves"),
        ("load two", "no save called \"two\""),
        ("load newer", "format version 9"),
        ("load one", "after 1 move"),
    ] {
        let reply = session.enter_with(line, &mut host).to_string();
        assert!(reply.contains(answer), "{line}: {reply}");
    }
    assert_eq!(host.events, ["rewound 2", "keep 2", "rewound 0"]);
    assert_eq!(session.room(), "loft");
}

#[test]
fn what_is_in_sight_is_data() {
    let mut session = session();
    let ids = |things: Vec<Thing>| things.into_iter().map(|thing| thing.id).collect::<Vec<_>>();
    assert_eq!(ids(session.inventory()), ["bag", "hat"]);
    assert_eq!(ids(session.within_reach()), ["gate", "bag", "coin", "hat"]);
    assert_eq!(session.within_reach()[2].holder.as_deref(), Some("bag"));
    let north = session.exits().remove(0);
    assert_eq!((north.command, north.direction, north.destination), ("n", "north", None));
    assert!(north.door.unwrap().is_shut);

    session.enter("n");
    assert_eq!(session.exits()[0].destination.as_deref(), Some("Hall"));
    let map = session.map().unwrap();
    assert_eq!(
        map.rooms.iter().map(|room| room.id.as_deref()).collect::<Vec<_>>(),
        [Some("hall"), Some("yard"), None]
    );
    assert_eq!((map.rooms[1].x, map.rooms[1].y + 1), (map.rooms[0].x, map.rooms[0].y));
    assert_eq!(
        (map.links[0].out, map.links[0].back, map.links[0].door.as_deref()),
        ("n", Some("s"), Some("gate"))
    );
}

#[test]
fn a_block_knows_which_text_it_shows() {
    let mut session = session();
    let reply = session.enter("look. wait");
    let line = |block: &mazewright::Block| Some(session.world().locate_text(block.source()?)?.line());
    let found: Vec<_> = reply.blocks().iter().map(|block| (block.style(), line(block))).collect();
    assert_eq!(
        found,
        [(Style::Heading, Some(2)), (Style::Text, Some(2)), (Style::Note, None), (Style::Refusal, Some(8))]
    );
}
