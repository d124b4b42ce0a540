//! The wasm boundary: JSON in and JSON out, as `web/page/protocol.d.ts` describes.
//!
//! The page calls `open` once. For each request it calls `reserve`, writes there, calls `answer`, and reads `length`
//! bytes. The first request is the world.

mod host;
mod player;
mod turn;

use serde_json::Value;

use crate::player::Player;

#[derive(Default)]
pub struct Port {
    buffer: Vec<u8>,
    player: Option<Player>,
}

impl Port {
    fn respond(&mut self) -> Result<Value, Box<dyn std::error::Error>> {
        let request = std::mem::take(&mut self.buffer);
        match &mut self.player {
            Some(player) => Ok(player.answer(serde_json::from_slice(&request)?)),
            None => {
                self.player = Some(Player::open(serde_json::from_slice(&request)?)?);
                Ok(Value::Null)
            }
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn open() -> Box<Port> {
    Box::default()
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
