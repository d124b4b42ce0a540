//! Unpacks the engine. Browsers have only gzip built in, which would make each page a quarter larger.
//!
//! It has the same four functions as `web/binding`. The answer is empty if the request is damaged.

use std::io::Write;

use lzma_rs::decompress::Stream;

const CHUNK: usize = 4096;

/// A browser optimises a function only for its next call, so one long call would stay slow.
#[inline(never)]
fn feed(stream: &mut Stream<Vec<u8>>, chunk: &[u8]) -> bool {
    stream.write_all(chunk).is_ok()
}

#[derive(Default)]
pub struct Port(Vec<u8>);

#[unsafe(no_mangle)]
pub extern "C" fn open() -> Box<Port> {
    Box::default()
}

#[unsafe(no_mangle)]
pub extern "C" fn reserve(port: &mut Port, length: usize) -> *mut u8 {
    port.0 = vec![0; length];
    port.0.as_mut_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn answer(port: &mut Port) -> *const u8 {
    let mut stream = Stream::new(Vec::new());
    let is_read = port.0.chunks(CHUNK).all(|chunk| feed(&mut stream, chunk));
    port.0 = stream.finish().ok().filter(|_| is_read).unwrap_or_default();
    port.0.as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn length(port: &Port) -> usize {
    port.0.len()
}
