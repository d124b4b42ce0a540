//! The wasm boundary: JSON in and JSON out, as `web/page/protocol.d.ts` describes.
//!
//! The page calls `open` once. For each request it calls `reserve`, writes there, calls `answer`, and reads `length`
//! bytes. The first request is the world. The studio calls `open_studio` instead.

mod host;
mod player;
#[cfg(feature = "studio")]
mod studio;
mod turn;

use mazewright::{Bundle, Lang};
use serde_json::Value;

use crate::player::Player;

#[derive(Default)]
pub struct Port {
    buffer: Vec<u8>,
    player: Option<Player>,
    #[cfg(feature = "studio")]
    desk: Option<studio::Desk>,
}

impl Port {
    fn respond(&mut self) -> Result<Value, Box<dyn std::error::Error>> {
        let request = std::mem::take(&mut self.buffer);
        #[cfg(feature = "studio")]
        if let Some(desk) = &mut self.desk {
            return desk.answer(serde_json::from_slice(&request)?);
        }
        match &mut self.player {
            Some(player) => Ok(player.answer(serde_json::from_slice(&request)?)),
            None => {
                let (world, header) = serde_json::from_slice::<Bundle>(&request)?.open(Lang::default())?;
                self.player = Some(Player::new(world, header));
                Ok(Value::Null)
            }
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn open() -> Box<Port> {
    Box::default()
}

#[cfg(feature = "studio")]
#[unsafe(no_mangle)]
pub extern "C" fn open_studio() -> Box<Port> {
    Box::new(Port { desk: Some(studio::Desk::default()), ..Port::default() })
}

#[unsafe(no_mangle)]
pub extern "C" fn reserve(port: &mut Port, length: usize) -> *mut u8 {
    port.buffer = vec![0; length];
    port.buffer.as_mut_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn answer(port: &mut Port) -> *const u8 {
    let answer = port.respond().map_err(|error| error.to_string());
    port.buffer = serde_json::to_vec(&answer).unwrap_or_default();
    port.buffer.as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn length(port: &Port) -> usize {
    port.buffer.len()
}
