//! The arena as a WebAssembly module. `web/src/worker.js` is its other half.
//!
//! A question and its answer pass through one buffer, each as a line of heading and then a body. The question's
//! heading is its route, and the answer's is an HTTP status and a media type.

use std::cell::RefCell;

use symlife::Error;
use symlife::contest::Monitor;

use crate::{Answer, Arena};

thread_local! {
    static ARENA: Arena = Arena::in_page().expect("one thread is always to be had");
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Gives the buffer this length, and returns where it is.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the question in the buffer with its answer, and returns the length of that.
#[unsafe(no_mangle)]
extern "C" fn answer() -> usize {
    let question = BUFFER.take();
    let (route, body) = question.split_at(question.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    let text = |message: String| Answer { media_type: "text/plain", body: message.into() };
    let (status, Answer { media_type, body }) =
        match ARENA.with(|arena| arena.answer(&String::from_utf8_lossy(route), body, Monitor::default())) {
            Some(Ok(answer)) => (200, answer),
            Some(Err(Error::Input(message))) => (400, text(message)),
            Some(Err(error)) => (500, text(error.to_string())),
            None => (404, text("the page is newer or older than its engine: reload it".into())),
        };
    BUFFER.set([format!("{status} {media_type}\n").into_bytes(), body].concat());
    BUFFER.with_borrow(Vec::len)
}
