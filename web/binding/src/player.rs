//! Answers the page's requests.

use std::error::Error;
use std::sync::Arc;

use mazewright::unstable::tools::Bundle;
use mazewright::{Header, Lang, MoveLog, Reply, Session, World};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::host::{PageHost, Save};
use crate::turn;

/// How far a grid's map reaches around the player.
const MAP_REACH: u8 = 40;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    Resume { log: Option<String>, lang: String },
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
}

impl Player {
    pub fn open(bundle: Bundle) -> Result<Player, Box<dyn Error>> {
        let lang = Lang::default();
        let (world, header) = bundle.open(lang)?;
        let world = Arc::new(world);
        Ok(Player { session: Session::new(Arc::clone(&world), lang), world, header, lang, shelf: Vec::new() })
    }

    pub fn answer(&mut self, request: Request) -> Value {
        match request {
            Request::Resume { log, lang } => self.resume(log, Lang::from_tag(&lang).unwrap_or_default()),
            Request::Enter(line) => self.take_turn(None, |session, host| session.enter_with(&line, host)),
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
                let (start, words) = self.session.complete(&line);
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

    fn resume(&mut self, log: Option<String>, lang: Lang) -> Value {
        (self.session, self.lang) = (Session::new(Arc::clone(&self.world), lang), lang);
        let mut misfit = |log: &String| match MoveLog::parse("save", log.clone().into(), lang) {
            Ok(log) => self.session.resume_what_fits(&log).is_some(),
            Err(_) => true,
        };
        let misfit = log.filter(&mut misfit);
        self.take_turn(None, |session, host| {
            host.replaced.extend(misfit);
            session.opening()
        })
    }

    /// `shelf` stands in for the stored saves.
    fn take_turn(
        &mut self,
        shelf: Option<&[Save]>,
        play: impl FnOnce(&mut Session, &mut PageHost) -> Reply,
    ) -> Value {
        let mut host = PageHost::new(&self.header, self.lang, shelf.unwrap_or(&self.shelf));
        let reply = play(&mut self.session, &mut host);
        json!({
            "blocks": reply.blocks().iter().map(turn::block).collect::<Vec<_>>(),
            "view": turn::view(&self.session, self.lang),
            "log": self.session.write_log(&self.header),
            "replaced": host.replaced,
            "saves": host.saves,
        })
    }
}
