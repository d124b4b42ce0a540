//! Unpacks the engine. Browsers have only gzip built in, which would make each page a quarter larger.
//!
//! It has the same four functions as `web/binding`. The answer is empty if the request is damaged.

use std::io::Read;

use lzma_rust2::LzmaReader;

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
    let packed = std::mem::take(&mut port.0);
    let reader = LzmaReader::new_mem_limit(&packed[..], u32::MAX, None);
    if reader.and_then(|mut reader| reader.read_to_end(&mut port.0)).is_err() {
        port.0.clear();
    }
    port.0.as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn length(port: &Port) -> usize {
    port.0.len()
}
