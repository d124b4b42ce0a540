//! `lsp`: the Language Server Protocol, over standard input and output. The answers come from the library.

mod documents;
mod requests;
mod workspace;

use std::io::{self, BufRead, ErrorKind, Read};
use std::sync::mpsc::{self, Sender};
use std::thread;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use self::documents::Encoding;
use self::workspace::{Proof, Workspace};
use crate::context::Context;
use crate::failure::Exit;

const LONGEST_MESSAGE: usize = 1 << 30;

enum Event {
    Message(Message),
    Proved(Proof),
    Closed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

/// If the editor has gone, so has its input, and that ends the server.
fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

fn notify(method: &str, params: Value) {
    send(Notification::new(method.into(), params));
}

/// Skips to a length that can be believed: lsp-server would allocate any other, and never find the next message.
fn next_message(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    while let Some(line) = input.split(b'\n').next() {
        let line = String::from_utf8_lossy(&line?).to_ascii_lowercase();
        let length = line.rsplit_once("content-length:").and_then(|(_, length)| length.trim().parse().ok());
        if let Some(length @ ..=LONGEST_MESSAGE) = length {
            return Message::read(&mut format!("Content-Length: {length}\r\n").as_bytes().chain(input));
        }
    }
    Ok(None)
}

/// `Connection::stdio` would end at the first message that is not JSON.
fn listen(events: &Sender<Event>) {
    let mut input = io::stdin().lock();
    loop {
        match next_message(&mut input) {
            Ok(Some(message)) => drop(events.send(Event::Message(message))),
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                notify("window/logMessage", json!({"type": 1, "message": error.to_string()}));
            }
            Ok(None) | Err(_) => return drop(events.send(Event::Closed)),
        }
    }
}

pub fn run(context: &Context) -> Exit {
    let (sender, events) = mpsc::channel();
    let (mut workspace, mut phase) = (Workspace::new(context, sender.clone()), Phase::Starting);
    thread::spawn(move || listen(&sender));
    loop {
        // A burst of edits is analysed once.
        let event = events.try_recv().or_else(|_| {
            workspace.settle();
            events.recv()
        });
        match event.unwrap_or(Event::Closed) {
            Event::Message(Message::Request(request)) => send(respond(request, &mut phase, &mut workspace)),
            Event::Message(Message::Notification(Notification { method, params })) if method != "exit" => {
                if phase == Phase::Running {
                    workspace.notice(&method, &params);
                }
            }
            Event::Message(Message::Response(_)) => {}
            Event::Proved(proof) => workspace.accept(proof),
            Event::Message(Message::Notification(_)) | Event::Closed => {
                return if phase == Phase::ShutDown { Exit::Yes } else { Exit::No };
            }
        }
    }
}

fn respond(
    Request { id, method, params }: Request,
    phase: &mut Phase,
    workspace: &mut Workspace,
) -> Response {
    let result = match (*phase, &*method) {
        (Phase::Starting, "initialize") => {
            let offered = params["capabilities"]["general"]["positionEncodings"].as_array();
            let known =
                offered.into_iter().flatten().find_map(|name| serde_json::from_value(name.clone()).ok());
            (workspace.documents.encoding, *phase) = (known.unwrap_or_default(), Phase::Running);
            Ok(capabilities(workspace.documents.encoding))
        }
        (Phase::Starting, _) => Err((ErrorCode::ServerNotInitialized, "not initialized".into())),
        (Phase::ShutDown, _) | (_, "initialize") => {
            Err((ErrorCode::InvalidRequest, format!("too late for {method}")))
        }
        (Phase::Running, "shutdown") => {
            *phase = Phase::ShutDown;
            Ok(Value::Null)
        }
        (Phase::Running, _) => {
            workspace.settle();
            requests::answer(workspace, &method, &params)
        }
    };
    match result {
        Ok(value) => Response::new_ok(id, value),
        Err((code, message)) => Response::new_err(id, code as i32, message),
    }
}

fn capabilities(encoding: Encoding) -> Value {
    json!({
        "serverInfo": {"name": "mazewright", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": encoding,
            "textDocumentSync": {"openClose": true, "change": 1, "save": true},
            "completionProvider": {"triggerCharacters": ["\"", "#", "$", "{"]},
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentSymbolProvider": true,
            "renameProvider": {"prepareProvider": true},
            "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        },
    })
}
