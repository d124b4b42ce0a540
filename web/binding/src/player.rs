//! Answers the page's requests.

use std::sync::Arc;

use mazewright::{Header, Lang, MoveLog, Owner, RecordedTurn, Reply, Session, Workbench, World};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::host::{PageHost, Save};
use crate::turn;

/// How far a grid's map reaches around the player.
const MAP_REACH: u8 = 40;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    Identify(()),
    Inspect(String),
    Resume { turns: Vec<RecordedTurn>, log: String, lang: String },
    Enter(String),
    Save(String),
    Load(Save),
    Shelve(Vec<Save>),
    Suggest(Option<String>),
    Complete(String),
    Chart(()),
}

pub struct Player {
    world: Arc<World>,
    header: Header,
    lang: Lang,
    session: Session,
    shelf: Vec<Save>,
    /// Only the studio has one, for `trace` and `state`.
    bench: Option<Workbench>,
}

impl Player {
    pub fn new(world: World, header: Header) -> Player {
        let (world, lang) = (Arc::new(world), Lang::default());
        let session = Session::new(Arc::clone(&world), lang);
        Player { session, world, header, lang, shelf: Vec::new(), bench: None }
    }

    /// Plays an author's commands from the start. Gives the story, and a turn that tells how the game then stands.
    #[cfg(feature = "studio")]
    pub fn replay(&mut self, commands: &[String], lang: Lang) -> Value {
        use mazewright::studio::{Replay, replay};

        let Replay { session, bench, story } = replay(Arc::clone(&self.world), commands, lang);
        (self.session, self.bench, self.lang) = (session, Some(bench), lang);
        let story = story.iter().map(|(words, reply)| json!({"words": words, "blocks": turn::blocks(reply)}));
        let end = self.take_turn(None, |_, host| {
            host.kept = 0;
            Reply::default()
        });
        json!({"story": story.collect::<Vec<_>>(), "end": end})
    }

    pub fn answer(&mut self, request: Request) -> Value {
        match request {
            Request::Identify(()) => {
                json!({"title": self.world.title(Lang::English), "header": self.header.to_string()})
            }
            Request::Inspect(log) => self.inspect(log),
            Request::Resume { turns, log, lang } => {
                self.resume(&turns, log, Lang::from_tag(&lang).unwrap_or_default())
            }
            Request::Enter(line) => self.enter(&line),
            Request::Save(name) => {
                let name = Some(name.trim()).filter(|name| !name.is_empty());
                self.take_turn(None, |session, host| session.save_with(name, host))
            }
            Request::Load(save) => {
                self.take_turn(Some(&[save]), |session, host| session.load_with(None, host))
            }
            Request::Shelve(saves) => {
                self.shelf = saves;
                Value::Null
            }
            Request::Suggest(thing) => json!(self.session.suggestions(thing.as_deref())),
            Request::Complete(line) => {
                let host = PageHost::new(&self.header, self.lang, &self.shelf, 0);
                let (start, words) = self.session.complete_with(&line, &host);
                json!({"stem": line[..start], "words": words})
            }
            Request::Chart(()) => match self.session.tiles(MAP_REACH, MAP_REACH) {
                Some(tiles) => json!({"tiles": tiles}),
                None => {
                    json!(self.session.map().map(|map| json!({"rooms": map, "here": self.session.room()})))
                }
            },
        }
    }

    fn enter(&mut self, line: &str) -> Value {
        let mut bench = self.bench.take();
        let turn = self.take_turn(None, |session, host| match &mut bench {
            Some(bench) => bench.enter(session, line, host),
            None => session.enter_with(line, host),
        });
        self.bench = bench;
        turn
    }

    /// Whose a log is, and where it leads if it fits.
    fn inspect(&self, log: String) -> Value {
        let Ok(log) = MoveLog::parse("save", log.into(), self.lang) else {
            return json!({"isOwn": true, "status": null});
        };
        let mut trial = Session::new(Arc::clone(&self.world), self.lang);
        let status = trial.resume_what_fits(&log).is_none().then(|| trial.status());
        json!({"isOwn": self.header.owner_of(log.header()) == Owner::This, "status": status})
    }

    fn resume(&mut self, turns: &[RecordedTurn], log: String, lang: Lang) -> Value {
        (self.session, self.lang) = (Session::new(Arc::clone(&self.world), lang), lang);
        let log = MoveLog::parse("save", log.into(), lang);
        let fits = log.is_ok_and(|log| self.session.restore(turns, &log).is_none());
        let opening = self.take_turn(None, |session, host| {
            host.kept = 0;
            session.opening()
        });
        json!({"opening": opening, "fits": fits})
    }

    /// `shelf` stands in for the stored saves.
    fn take_turn(
        &mut self,
        shelf: Option<&[Save]>,
        play: impl FnOnce(&mut Session, &mut PageHost) -> Reply,
    ) -> Value {
        let mut host =
            PageHost::new(&self.header, self.lang, shelf.unwrap_or(&self.shelf), self.session.moves());
        let reply = play(&mut self.session, &mut host);
        json!({
            "blocks": turn::blocks(&reply),
            "view": turn::view(&self.session, self.lang),
            "head": format!("{}{}", self.header, self.session.position()),
            "kept": host.kept,
            "moves": self.session.commands_from(host.kept).collect::<Vec<_>>(),
            "snapshots": host.snapshots,
            "wantsTranscript": host.wants_transcript,
        })
    }
}
