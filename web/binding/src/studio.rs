//! Answers the studio's requests, as `web/studio/protocol.d.ts` describes.

use std::error::Error;

use base64::prelude::{BASE64_STANDARD, Engine};
use mazewright::studio::{PageParts, Studio, add_to_list};
use mazewright::{Budget, Lang};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::host::now;
use crate::player::{self, Player};

/// Browsers give a worker less than a process has.
const PROOF_MEMORY: usize = 1 << 30;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Request {
    Open { slug: String, lang: String },
    Write { path: String, text: Option<String>, base64: Option<String> },
    Serve(Vec<String>),
    Survey(()),
    Export { parts: Box<PageParts>, is_preview: bool },
    List { text: String, field: String, path: String },
    Check(f64),
    Solve(f64),
    Replay { commands: Vec<String>, lang: String },
    Play(player::Request),
}

/// A project, and the game that is being played in it.
#[derive(Default)]
pub struct Desk {
    studio: Option<Studio>,
    player: Option<Player>,
}

fn budget(seconds: f64) -> Budget<'static> {
    let deadline = now() + seconds * 1000.0;
    Budget::new(move |_| now() < deadline).with_memory(PROOF_MEMORY)
}

impl Desk {
    pub fn answer(&mut self, request: Request) -> Result<Value, Box<dyn Error>> {
        let language = |tag: &str| Lang::from_tag(tag).unwrap_or_default();
        let studio = self.studio.as_mut().ok_or("no project is open");
        Ok(match request {
            Request::Open { slug, lang } => {
                self.studio = Some(Studio::new(slug, language(&lang)));
                Value::Null
            }
            Request::Write { path, text, base64 } => {
                let bytes = base64.map(|base64| BASE64_STANDARD.decode(base64)).transpose()?;
                studio?.write(path, bytes.or(text.map(String::into_bytes)));
                Value::Null
            }
            Request::Serve(messages) => json!(studio?.serve(messages)),
            Request::Survey(()) => studio?.survey(),
            Request::Export { parts, is_preview } => json!(studio?.export(&parts, is_preview)?),
            Request::List { text, field, path } => json!(add_to_list(&text, &field, &path)),
            Request::Check(seconds) => studio?.check(&mut budget(seconds))?,
            Request::Solve(seconds) => json!(studio?.solve(budget(seconds))?),
            Request::Replay { commands, lang } => {
                let (world, header) = studio?.open()?;
                self.player.insert(Player::new(world, header)).replay(&commands, language(&lang))
            }
            Request::Play(request) => self.player.as_mut().ok_or("no game is open")?.answer(request),
        })
    }
}
