//! A small editor, which speaks to `mazewright lsp` over its pipes. The benchmark uses it too.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::Message;
use serde_json::{Value, json};

pub struct Editor {
    pub server: Child,
    output: BufReader<ChildStdout>,
    /// The notifications that have come while waiting for answers.
    pub heard: Vec<Value>,
}

impl Editor {
    pub fn start(mut command: Command, capabilities: Value) -> Editor {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Editor { server, output, heard: Vec::new() };
        editor.request("initialize", json!({"capabilities": capabilities}));
        editor
    }

    pub fn send(&mut self, body: &str) {
        self.send_claiming(body.len(), body);
    }

    pub fn send_claiming(&mut self, length: usize, body: &str) {
        let framed = format!("Content-Length: {length}\r\n\r\n{body}");
        self.server.stdin.as_mut().unwrap().write_all(framed.as_bytes()).unwrap();
    }

    pub fn receive(&mut self) -> Value {
        json!(Message::read(&mut self.output).unwrap().expect("the server has ended"))
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string());
        loop {
            match self.receive() {
                response if response["id"] == 1 => return response,
                notification => self.heard.push(notification),
            }
        }
    }

    pub fn write(&mut self, uri: &str, text: &str) {
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": {"uri": uri}, "contentChanges": [{"text": text}]}),
        );
    }

    pub fn save(&mut self, uri: &str) {
        self.notify("textDocument/didSave", json!({"textDocument": {"uri": uri}}));
    }

    /// The latest for that file, once all that has been sent is analysed. Null if there have been none.
    pub fn diagnostics(&mut self, uri: &str) -> Value {
        self.request("none", Value::Null);
        let latest = self.heard.iter().rfind(|notification| notification["params"]["uri"] == uri);
        latest.map_or(Value::Null, |notification| notification["params"]["diagnostics"].clone())
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        let _ = self.server.wait();
    }
}
