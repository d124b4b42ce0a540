//! The language server, with its files in memory. In a text, `‸` marks the cursor.

mod files;
mod rename;
mod requests;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::author::lsp::{Entry, Files, Input, Output, ProofJob, Server};
use crate::{Budget, Lang};
use serde_json::{Value, json};

const MAIN: &str = r##"Rooms(
    version: 1, title: "T", start: "hall", goal: "yard", include: ["parts/a b.ron"],
    rooms: {
        "hall": (name: "Great *Hall*", text: "😀 大廳 {coins}", tags: ["indoors"]),
        "yard": (),
    },
    links: [(from: "hall", dir: North, to: "yard", when: [Has("key")])],
    flags: ["rung"], counters: {"coins": (max: 3)},
)"##;
const PART: &str = r##"Part(
    items: {"key": (name: "brass key", at: "hall")},
    rules: [(after: "take", item: "key", when: [Not(Flag("rung"))], then: [Set("rung"), Add("coins", 1)])],
)"##;
const MAIN_URI: &str = "file:///100%25%20%E6%88%91/w.ron";
const PART_URI: &str = "file:///100%25%20%E6%88%91/parts/a%20b.ron";
const FILES: [(&str, &str); 2] = [("/100% 我/w.ron", MAIN), ("/100% 我/parts/a b.ron", PART)];

#[derive(Clone, Default)]
struct Disk(Rc<RefCell<BTreeMap<String, String>>>);

impl Disk {
    fn write(&self, path: &str, text: &str) {
        self.0.borrow_mut().insert(path.into(), text.into());
    }
}

impl Files for Disk {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.borrow().get(path).map(|text| text.clone().into()).ok_or(format!("no {path}"))
    }

    fn list(&self, folder: &str) -> Vec<Entry> {
        let prefix = format!("{}/", folder.trim_end_matches('/'));
        let files = self.0.borrow();
        let entries = files.keys().filter_map(|path| path.strip_prefix(&prefix)).map(|rest| Entry {
            name: rest.split('/').next().unwrap().into(),
            is_folder: rest.contains('/'),
        });
        entries.collect::<BTreeSet<_>>().into_iter().collect()
    }
}

struct Editor {
    server: Server,
    disk: Disk,
    heard: Vec<Value>,
    jobs: Vec<ProofJob>,
}

impl Editor {
    fn new(files: &[(&str, &str)]) -> Editor {
        Editor::initialized_with(files, json!({}))
    }

    fn initialized_with(files: &[(&str, &str)], params: Value) -> Editor {
        let disk = Disk::default();
        files.iter().for_each(|(path, text)| disk.write(path, text));
        let server = Server::new(disk.clone(), Lang::English, |advice| advice.to_string());
        let mut editor = Editor { server, disk, heard: Vec::new(), jobs: Vec::new() };
        editor.request("initialize", params);
        editor.notify("initialized", json!({}));
        editor
    }

    fn feed(&mut self, input: Input) {
        for output in self.server.handle(input) {
            match output {
                Output::Message(message) => self.heard.push(serde_json::from_str(&message).unwrap()),
                Output::Prove(job) => self.jobs.push(job),
                Output::Exit { .. } => panic!("the server has ended"),
            }
        }
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.feed(Input::Message(json!({"method": method, "params": params}).to_string().into()));
    }

    /// The whole response.
    fn request(&mut self, method: &str, params: Value) -> Value {
        self.feed(Input::Message(json!({"id": 1, "method": method, "params": params}).to_string().into()));
        self.heard.pop().unwrap()
    }

    fn open(&mut self, uri: &str, text: &str) {
        self.notify("textDocument/didOpen", json!({"textDocument": {"uri": uri, "text": text}}));
    }

    fn write(&mut self, uri: &str, text: &str) {
        let params = json!({"textDocument": {"uri": uri}, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", params);
    }

    fn save(&mut self, uri: &str) {
        self.notify("textDocument/didSave", json!({"textDocument": {"uri": uri}}));
    }

    fn close(&mut self, uri: &str) {
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
    }

    fn finish_proofs(&mut self) {
        for job in std::mem::take(&mut self.jobs) {
            self.feed(Input::Proof(job.run(&mut Budget::new(|_| true))));
        }
    }

    /// The latest for that file. Null if there have been none.
    fn diagnostics(&mut self, uri: &str) -> Value {
        self.feed(Input::Idle);
        let latest = self.heard.iter().rfind(|notification| notification["params"]["uri"] == uri);
        latest.map_or(Value::Null, |notification| notification["params"]["diagnostics"].clone())
    }

    /// Types the text, and asks at its cursor.
    fn ask(&mut self, uri: &str, marked: &str, method: &str, params: Value) -> Value {
        self.write(uri, &marked.replace('‸', ""));
        self.ask_without_typing(uri, marked, method, params)
    }

    fn ask_without_typing(&mut self, uri: &str, marked: &str, method: &str, mut params: Value) -> Value {
        let before = marked.split_once('‸').unwrap().0;
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": character});
        params["range"] = json!({"start": position, "end": position});
        (params["textDocument"], params["position"]) = (json!({"uri": uri}), position);
        self.request(&format!("textDocument/{method}"), params)
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in {text:?}");
}

fn each(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|entry| entry[key].as_str().unwrap().to_owned()).collect()
}

fn apply(text: &str, edits: &Value) -> String {
    let mut lines: Vec<Vec<u16>> = text.split('\n').map(|line| line.encode_utf16().collect()).collect();
    for edit in edits.as_array().unwrap().iter().rev() {
        let at = |end: &str, key: &str| edit["range"][end][key].as_u64().unwrap() as usize;
        let new = edit["newText"].as_str().unwrap().encode_utf16();
        lines[at("start", "line")].splice(at("start", "character")..at("end", "character"), new);
    }
    lines.iter().map(|line| String::from_utf16(line).unwrap()).collect::<Vec<_>>().join("\n")
}
