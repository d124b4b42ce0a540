//! The language server, as inputs and outputs. Its host supplies the transport and the [`Files`], and runs the proofs.

mod columns;
mod highlights;
mod paths;
mod project;
mod protocol;
mod requests;
#[cfg(test)]
mod tests;
mod workspace;

use std::mem;

use serde_json::{Value, json};

pub use self::project::{Proof, ProofJob};
use self::protocol::{Error, ErrorCode, Incoming, MessageType};
use self::workspace::Workspace;
use crate::base::lang::Lang;
use crate::base::problem::Spelling;

/// The files that the editor does not have open. Paths are written with `/`.
pub trait Files {
    /// The file's contents, or why it cannot be read.
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;

    /// Empty if the folder cannot be read.
    fn list(&self, folder: &str) -> Vec<Entry>;
}

/// Something in a folder.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub name: String,
    pub is_folder: bool,
}

pub enum Input {
    /// JSON-RPC from the editor, without its header.
    Message(Vec<u8>),
    Proof(Proof),
    /// No other input is waiting. Edits are analysed only now or when an answer needs them, so a burst costs one analysis.
    Idle,
    /// The editor has gone.
    Closed,
}

pub enum Output {
    /// JSON-RPC for the editor, without its header.
    Message(String),
    /// To be run while the server goes on, and handed back as [`Input::Proof`].
    Prove(ProofJob),
    Exit {
        was_shut_down: bool,
    },
}

impl Output {
    fn message(mut fields: Value) -> Output {
        fields["jsonrpc"] = json!("2.0");
        Output::Message(fields.to_string())
    }

    fn notification(method: &str, params: Value) -> Output {
        Output::message(json!({"method": method, "params": params}))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

pub struct Server {
    phase: Phase,
    can_watch_files: bool,
    workspace: Workspace,
}

impl Server {
    pub fn new(files: impl Files + 'static, lang: Lang, spelling: Spelling) -> Server {
        let workspace = Workspace::new(Box::new(files), lang, spelling);
        Server { phase: Phase::Starting, can_watch_files: false, workspace }
    }

    pub fn handle(&mut self, input: Input) -> Vec<Output> {
        match input {
            Input::Message(bytes) => match serde_json::from_slice(&bytes) {
                Ok(message) => self.receive(message),
                Err(error) => {
                    let params = json!({"type": MessageType::Error, "message": error.to_string()});
                    self.send(Output::notification("window/logMessage", params));
                }
            },
            Input::Proof(proof) => self.workspace.accept(proof),
            Input::Idle => self.workspace.refresh_if_notified(),
            Input::Closed => self.exit(),
        }
        mem::take(&mut self.workspace.outputs)
    }

    fn send(&mut self, output: Output) {
        self.workspace.outputs.push(output);
    }

    fn exit(&mut self) {
        self.send(Output::Exit { was_shut_down: self.phase == Phase::ShutDown });
    }

    fn receive(&mut self, Incoming { id, method, params }: Incoming) {
        // Without a method it is a response, and none calls for any action.
        let Some(method) = method else { return };
        match (id, &*method) {
            (Some(id), _) => {
                let response = match self.answer(&method, &params) {
                    Ok(result) => json!({"id": id, "result": result}),
                    Err(error) => json!({"id": id, "error": error}),
                };
                self.send(Output::message(response));
            }
            (None, "exit") => self.exit(),
            _ if self.phase != Phase::Running => {}
            (None, "initialized") if self.can_watch_files => self.watch_files(),
            (None, _) => self.workspace.notice(&method, &params),
        }
    }

    fn answer(&mut self, method: &str, params: &Value) -> Result<Value, Error> {
        match (self.phase, method) {
            (Phase::Starting, "initialize") => Ok(self.initialize(params)),
            (Phase::Starting, _) => Err(Error::new(ErrorCode::ServerNotInitialized, "not initialized")),
            (Phase::ShutDown, _) | (_, "initialize") => {
                Err(Error::new(ErrorCode::InvalidRequest, format!("too late for {method}")))
            }
            (Phase::Running, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Running, _) => {
                // Not every editor watches files, and none reports a change at once.
                self.workspace.refresh();
                requests::answer(&mut self.workspace, method, params)
            }
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        let capabilities = &params["capabilities"];
        let mut encodings = capabilities["general"]["positionEncodings"].as_array().into_iter().flatten();
        let encoding = encodings.find_map(|name| serde_json::from_value(name.clone()).ok());
        let folders =
            params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let roots = folders.chain([&params["rootUri"]]).filter_map(Value::as_str);
        self.workspace.roots = roots.map(paths::FilePath::from_uri).collect();
        self.workspace.encoding = encoding.unwrap_or_default();
        self.can_watch_files =
            capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
        self.phase = Phase::Running;
        json!({
            "serverInfo": {"name": "mazewright", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": self.workspace.encoding,
                "textDocumentSync": {"openClose": true, "change": protocol::SyncKind::Full, "save": true},
                "completionProvider": {"triggerCharacters": ["\"", "#", "$", "{"]},
                "semanticTokensProvider": {
                    "legend": {"tokenTypes": highlights::LEGEND, "tokenModifiers": []},
                    "full": true,
                },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "documentSymbolProvider": true,
                "renameProvider": {"prepareProvider": true},
                "codeActionProvider": {"codeActionKinds": ["quickfix"]},
            },
        })
    }

    /// Every file is watched, since a map or a walkthrough may have any name.
    fn watch_files(&mut self) {
        let registration = json!({
            "id": "files",
            "method": "workspace/didChangeWatchedFiles",
            "registerOptions": {"watchers": [{"globPattern": "**/*"}]},
        });
        let params = json!({"registrations": [registration]});
        self.send(Output::message(
            json!({"id": "watch", "method": "client/registerCapability", "params": params}),
        ));
    }
}
