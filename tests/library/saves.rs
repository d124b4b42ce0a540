//! A log gives back the game that it was written from, or says that it does not.

use mazewright::{Header, Host, HostError, Lang, Loader, Misfit, MoveLog, Owner, Session, World, WorldRef};

const WORLD: &str = r#"Rooms(version: 1, title: "T", start: "hall",
    rooms: {"hall": (text: "Bare."), "den": (name: "Den"), "yard": (name: "Yard")},
    items: {"key": (name: "brass key", at: "hall"), "bag": (at: "player", traits: [Container]), "gem": ()},
    links: [(from: "hall", dir: East, to: "den"), (from: "hall", dir: West, to: "yard")],
    verbs: {"hum": ["hum"]},
    rules: [(instead: "hum", then: [Score(5)])],
)"#;

fn edited(edits: &[(&str, &str)]) -> World {
    let text = edits.iter().fold(WORLD.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    Loader::new(Lang::English).load("w.ron", text).unwrap()
}

fn header(reference: WorldRef) -> Header {
    Header::new(reference, &edited(&[]), Default::default())
}

fn file(path: &str) -> WorldRef {
    WorldRef::File { relative: path.into(), absolute: path.into() }
}

fn save_after(line: &str) -> String {
    let mut session = Session::new(edited(&[]), Lang::English);
    session.enter(line);
    session.write_log(&header(file("w.ron")))
}

fn without_position(log: &str) -> String {
    log.split_inclusive('\n').filter(|line| !line.starts_with("# position")).collect()
}

/// Has one save, and judges it by name.
struct Shelf(String);

impl Host for Shelf {
    fn load(&mut self, _: Option<&str>) -> Result<MoveLog, HostError> {
        Ok(MoveLog::parse("save", self.0.clone().into(), Lang::English)?)
    }

    fn owner_of(&self, log: &MoveLog) -> Owner {
        header(file("w.ron")).owner_of(log.header())
    }
}

/// Loads into a game that has gone west.
fn load(world: World, log: &str) -> (Session, String) {
    let mut session = Session::new(world, Lang::English);
    session.enter("w");
    let reply = session.enter_with("load", &mut Shelf(log.into())).to_string();
    (session, reply)
}

#[test]
fn harmless_edits_raise_no_alarm() {
    for edit in [
        ("Bare.", "Dusty."),
        ("brass key", "golden key"),
        (r#"rooms: {"#, r#"rooms: {"attic": (), "#),
        (r#"items: {"#, r#"items: {"axe": (at: "den"), "#),
    ] {
        let mut session = Session::new(edited(&[edit]), Lang::English);
        session.resume(save_after("take key. hum. e")).unwrap();
        assert_eq!((session.moves(), &*session.room(), session.score()), (3, "den", 5));
    }
}

#[test]
fn a_save_that_ends_elsewhere_says_how_and_asks() {
    let turned = [("East", "Up"), ("West", "East"), ("Up", "West")];
    for (edits, difference) in [
        (&turned[..], "the place is Yard, not Den"),
        (&[("Score(5)", "Score(2)")], "the score is 2, not 5"),
        (&[(r#""gem": ()"#, r#""gem": (at: "bag")"#)], "you now carry: gem"),
        (&[(r#"at: "player""#, r#"at: "yard""#)], "you no longer carry: bag"),
        (&[(r#"start: "hall","#, r#"start: "hall", goal: "den","#)], "the game is now won"),
    ] {
        let log = save_after("take key. hum. e");
        let (mut session, reply) = load(edited(edits), &log);
        assert!(reply.contains(difference) && reply.contains("\"yes\""), "{reply}");
        assert_eq!(session.resume(log).unwrap_err().kind(), Misfit::Elsewhere);
        assert_eq!(session.moves(), 1);
        session.enter("yes");
        assert_eq!(session.moves(), 3);
    }
}

#[test]
fn an_id_that_has_gone_is_not_parsed_as_a_word() {
    let other_key = (r#""key": (name: "brass key","#, r#""iron": (name: "iron key","#);
    let other_bag = (r#""bag": ("#, r#""sack": (name: "bag", "#);
    let other_verb = [(r#""hum": ["#, r#""sing": ["#), (r#"instead: "hum""#, r#"instead: "sing""#)];
    for (edits, id, moves) in
        [(&[other_key][..], "key", 0), (&[other_bag], "bag", 1), (&other_verb, "hum", 2)]
    {
        let mut session = Session::new(edited(edits), Lang::English);
        let error =
            session.resume(without_position(&save_after("take key. put key in bag. hum"))).unwrap_err();
        assert_eq!((error.kind(), error.moves()), (Misfit::Move, moves));
        assert!(error.to_string().contains(&format!("the id \"{id}\"")), "{error}");
        session.resume("take key\nput key in bag\nhum\n").unwrap();
    }
}

#[test]
fn moves_can_be_added_to_a_save_by_hand() {
    let log = save_after("hum") + "look\ntake the brass key\ngo east\n";
    for world in [edited(&[]), edited(&[("Bare.", "Dusty.")])] {
        let mut session = Session::new(world, Lang::English);
        session.resume(log.clone()).unwrap();
        assert_eq!((session.moves(), &*session.room()), (3, "den"));
    }
}

#[test]
fn a_save_that_is_cut_anywhere_in_its_moves_says_so() {
    let log = save_after("take key. put key in bag. e");
    for end in log.find("# position").unwrap() + 1..log.len() - 1 {
        let (session, reply) = load(edited(&[]), &log[..end]);
        assert!(reply.contains("cut short"), "{:?}: {reply}", &log[..end]);
        assert_eq!(session.room(), "yard");
    }
    let (session, reply) = load(edited(&[]), without_position(&log).trim_end_matches(" bag\ne\n"));
    assert!(reply.contains("may have been cut short") && session.room() == "hall", "{reply}");
}

#[test]
fn what_is_no_save_of_this_game_leaves_it_unchanged() {
    for (log, message) in [
        ("", "holds no saved game"),
        ("\n# notes\n#\n", "holds no saved game"),
        ("# mazewright log 1\n# world: cloak\ne\n", "belongs to another game, \"cloak\""),
        ("# mazewright log 1\n# world: cloak\ne\nn\n", "belongs to another game"),
        ("# mazewright log 1\n# world-file: far/world.ron\ne\n", "\"far\", which seems to be another game"),
    ] {
        let (session, reply) = load(edited(&[]), log);
        assert!(reply.contains(message) && reply.contains("Your game is unchanged"), "{reply}");
        assert_eq!(session.room(), "yard");
    }
}

#[test]
fn a_save_with_no_moves_loads() {
    for log in [save_after("look"), without_position(&save_after("look"))] {
        assert_eq!(load(edited(&[]), &log).0.room(), "hall");
    }
}

#[test]
fn a_world_is_known_by_its_name_or_its_fingerprint() {
    let own = header(file("my-attic/world.ron"));
    let other = |reference| Header::new(reference, &edited(&[("Bare.", "Dusty.")]), Default::default());
    assert_eq!(own.owner_of(&other(file(r"C:\games\my attic\world.ron"))), Owner::This);
    assert_eq!(own.owner_of(&header(file("renamed.ron"))), Owner::This);
    assert_eq!(own.owner_of(&other(file("cellar/world.ron"))), Owner::Unknown);
}

#[test]
fn n_declines_an_offer_to_load_and_only_then_means_north() {
    let mut session = Session::new(edited(&[("dir: East", "dir: North")]), Lang::English);
    session.enter_with("load", &mut Shelf(save_after("take key. e")));
    assert!(session.status().is_asking);
    assert!(session.exits().iter().any(|exit| exit.command == "north"));
    session.enter("n");
    assert_eq!((&*session.room(), session.moves(), session.status().is_asking), ("hall", 0, false));
    session.enter("n");
    assert_eq!(session.room(), "den");
}
