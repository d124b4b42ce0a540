//! A project's files, shared with its language server.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::author::lsp::{Entry, Files};
use crate::base::lang::words::quotable;
use crate::base::lang::{Lang, say};
use crate::load::normalize_path;

#[derive(Clone)]
pub struct FilesInMemory {
    lang: Lang,
    /// By path from the project's folder.
    files: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
}

impl FilesInMemory {
    pub fn new(lang: Lang) -> FilesInMemory {
        FilesInMemory { lang, files: Rc::default() }
    }

    pub fn write(&self, path: String, contents: Option<Vec<u8>>) {
        match contents {
            Some(contents) => self.files.borrow_mut().insert(path, contents),
            None => self.files.borrow_mut().remove(&path),
        };
    }
}

impl Files for FilesInMemory {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let plain = normalize_path(path).to_string_lossy().replace('\\', "/");
        let contents = self.files.borrow().get(&plain).cloned();
        contents.ok_or_else(|| say!(self.lang, NotInProject, file = quotable(path)))
    }

    /// The server lists folders only to find a part's world, and the studio always has that open.
    fn list(&self, _: &str) -> Vec<Entry> {
        Vec::new()
    }
}
