//! The open documents, the worlds that they belong to, and those worlds' diagnostics.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::paths::FilePath;
use super::project::{Contents, Project, Proof, text_of};
use super::protocol::{self, Diagnostic, DiagnosticSeverity, PositionEncoding, RelatedInformation};
use super::{Entry, Files, Output};
use crate::author::ide::kind_of_text;
use crate::author::loader::Loader;
use crate::base::lang::{Lang, say};
use crate::base::problem::{Location, Problem, Severity, Spelling};
use crate::load::syntax::FileKind;

/// How many levels of subfolders are searched for a part's worlds: in its own folder, and in each above that.
const DEPTHS_NEAR_PART: [usize; 4] = [1, 1, 0, 0];
/// The same, in a folder that the editor has open.
const DEPTH_IN_ROOT: usize = 4;

struct Document {
    /// As the editor spelt it.
    uri: String,
    text: String,
}

pub struct Workspace {
    pub lang: Lang,
    pub encoding: PositionEncoding,
    /// The folders that the editor has open.
    pub roots: BTreeSet<FilePath>,
    pub outputs: Vec<Output>,
    files: Box<dyn Files>,
    loader: Loader,
    documents: BTreeMap<FilePath, Document>,
    /// By main file.
    projects: BTreeMap<FilePath, Project>,
    /// The files that the editor has spoken of since the last refresh.
    notified: BTreeSet<FilePath>,
    /// Open parts for which no world was found. The search is too slow to repeat at every keystroke.
    orphans: BTreeSet<FilePath>,
    /// The URI of each file for which the editor is showing diagnostics.
    published: BTreeMap<FilePath, String>,
}

impl Workspace {
    pub fn new(files: Box<dyn Files>, lang: Lang, spelling: Spelling) -> Workspace {
        Workspace {
            lang,
            encoding: PositionEncoding::default(),
            roots: BTreeSet::new(),
            outputs: Vec::new(),
            files,
            loader: Loader::new(lang).with_spelling(spelling),
            documents: BTreeMap::new(),
            projects: BTreeMap::new(),
            notified: BTreeSet::new(),
            orphans: BTreeSet::new(),
            published: BTreeMap::new(),
        }
    }

    pub fn projects_with(&self, path: &FilePath) -> impl Iterator<Item = &Project> {
        self.projects.values().filter(|project| project.has(path))
    }

    /// The world whose main file it is, or else one that names it.
    pub fn project_of(&self, path: &FilePath) -> Option<&Project> {
        self.projects.get(path).or_else(|| self.projects.values().find(|project| project.has(path)))
    }

    pub fn notice(&mut self, method: &str, params: &Value) {
        if method == "workspace/didChangeWatchedFiles" {
            let uris = params["changes"].as_array().into_iter().flatten().map(|change| &change["uri"]);
            for path in uris.filter_map(Value::as_str).map(FilePath::from_uri) {
                if path.is_ron() {
                    self.orphans.clear();
                }
                self.notified.insert(path);
            }
            return;
        }
        let Some(uri) = params["textDocument"]["uri"].as_str() else { return };
        let path = FilePath::from_uri(uri);
        self.notified.insert(path.clone());
        if method != "textDocument/didChange" {
            self.orphans.clear();
        }
        let latest = params["contentChanges"].as_array().and_then(|changes| changes.last());
        match (method, latest.unwrap_or(&params["textDocument"])["text"].as_str()) {
            ("textDocument/didOpen" | "textDocument/didChange", Some(text)) => {
                self.documents.insert(path, Document { uri: uri.into(), text: text.into() });
            }
            ("textDocument/didClose", _) => drop(self.documents.remove(&path)),
            ("textDocument/didSave", _) => {
                self.refresh();
                let saved = self.projects.values_mut().filter(|project| project.has(&path));
                self.outputs
                    .extend(saved.filter_map(|project| project.start_proof(self.lang)).map(Output::Prove));
            }
            _ => {}
        }
    }

    pub fn refresh_if_notified(&mut self) {
        if !self.notified.is_empty() {
            self.refresh();
        }
    }

    /// Reads every file again. A world is analysed again, and so loses its proof, only if some text differs.
    pub fn refresh(&mut self) {
        let notified = mem::take(&mut self.notified);
        let (current, stale): (BTreeMap<_, _>, _) = mem::take(&mut self.projects)
            .into_iter()
            .partition(|(_, project)| project.is_current(|path| self.read(path)));
        self.projects = current;
        if stale.is_empty() && notified.is_empty() {
            return;
        }
        let opened = notified.iter().filter(|path| self.documents.contains_key(path));
        for main in stale.keys().chain(opened).collect::<BTreeSet<_>>() {
            if !self.projects.contains_key(main) {
                self.projects.extend(self.analyse(main).map(|project| (main.clone(), project)));
            }
        }
        for (path, document) in &self.documents {
            if self.project_of(path).is_some() {
                self.orphans.remove(path);
            } else if !self.orphans.contains(path) && kind_of_text(&document.text) == Some(FileKind::Part) {
                let nearest = self.worlds_including(&BTreeSet::from([path.clone()])).next();
                match nearest {
                    Some(project) => drop(self.projects.insert(project.main.clone(), project)),
                    None => drop(self.orphans.insert(path.clone())),
                }
            }
        }
        self.projects.retain(|_, project| self.documents.keys().any(|path| project.has(path)));
        self.publish(&notified);
    }

    pub fn accept(&mut self, proof: Proof) {
        self.refresh();
        if let Some(project) = self.projects.values_mut().find(|project| project.awaits(&proof)) {
            project.accept(proof);
            let files = project.files.keys().cloned().collect();
            self.publish(&files);
        }
    }

    pub fn read(&self, path: &FilePath) -> Contents {
        match self.documents.get(path) {
            Some(document) => Ok(document.text.clone().into()),
            None => self.files.read(path.as_str()),
        }
    }

    fn analyse(&self, main: &FilePath) -> Option<Project> {
        Project::analyse(main, &self.loader, self.encoding, |path| self.read(path))
    }

    fn ron_files(&self, folder: &FilePath, depth: usize) -> Vec<FilePath> {
        let mut entries = self.files.list(folder.as_str());
        entries.sort();
        let mut own = Vec::new();
        let mut deeper = Vec::new();
        for Entry { name, is_folder } in entries {
            let path = folder.join(&name);
            if is_folder && depth > 0 && !name.starts_with('.') {
                deeper.extend(self.ron_files(&path, depth - 1));
            } else if !is_folder && path.is_ron() {
                own.push(path);
            }
        }
        [own, deeper].concat()
    }

    /// Those that can be found, open or not, with the nearest first.
    fn worlds_including(&self, parts: &BTreeSet<FilePath>) -> impl Iterator<Item = Project> {
        let near = parts.iter().flat_map(|part| part.folders().zip(DEPTHS_NEAR_PART));
        let roots = self.roots.iter().map(|root| (root.clone(), DEPTH_IN_ROOT));
        let mut searched = BTreeSet::new();
        let mut seen = BTreeSet::new();
        let names_a_part = |text: String| parts.iter().any(|part| text.contains(part.file_name()));
        near.chain(roots)
            .filter(move |search| searched.insert(search.clone()))
            .flat_map(|(folder, depth)| self.ron_files(&folder, depth))
            .chain(self.projects.keys().cloned())
            .filter(move |main| {
                seen.insert(main.clone()) && text_of(&self.read(main)).is_ok_and(names_a_part)
            })
            .filter_map(|main| self.analyse(&main))
            .filter(|project| parts.iter().any(|part| project.has(part)))
    }

    /// The other worlds that share a part with this one, or with one that does.
    pub fn worlds_sharing_parts(&self, project: &Project) -> Vec<Project> {
        let mut others = BTreeMap::new();
        let mut searched = BTreeSet::new();
        let mut parts: BTreeSet<FilePath> = project.parts().collect();
        while !parts.is_empty() {
            let found = self.worlds_including(&parts).filter(|other| other.main != project.main);
            others.extend(found.map(|other| (other.main.clone(), other)));
            searched.append(&mut parts);
            parts =
                others.values().flat_map(Project::parts).filter(|part| !searched.contains(part)).collect();
        }
        others.into_values().collect()
    }

    /// Tells of each file that has or had diagnostics, and of those in `always` that are open in a world.
    fn publish(&mut self, always: &BTreeSet<FilePath>) {
        let is_open = |path: &&FilePath| self.documents.contains_key(path) && self.project_of(path).is_some();
        let paths = self.published.keys().chain(always.iter().filter(is_open));
        let mut all: BTreeMap<FilePath, Vec<Diagnostic>> = paths.map(|path| (path.clone(), vec![])).collect();
        // Two worlds that share a part may find the same problem in it.
        let mut seen = FxHashSet::default();
        for project in self.projects.values() {
            for problem in project.problems() {
                let path = project.locate(problem.location()).0;
                let diagnostic = self.diagnostic(project, problem);
                if seen.insert((path.as_str(), diagnostic.clone())) {
                    all.entry(path.clone()).or_default().push(diagnostic);
                }
            }
        }
        for (path, diagnostics) in all {
            let uri = self.published.remove(&path).unwrap_or_else(|| self.uri(&path));
            let params = json!({"uri": uri, "diagnostics": diagnostics});
            self.outputs.push(Output::notification("textDocument/publishDiagnostics", params));
            if !diagnostics.is_empty() {
                self.published.insert(path, uri);
            }
        }
    }

    pub fn diagnostic(&self, project: &Project, problem: &Problem) -> Diagnostic {
        let commands = problem.commands().filter(|commands| !commands.is_empty());
        let commands =
            commands.map(|commands| say!(self.lang, CommandsThatLeadThere, commands = commands.join(". ")));
        let lines = [Some(problem.message()), commands.as_deref(), problem.help()];
        let related = problem.related().iter().map(|related| RelatedInformation {
            location: self.location(project, &related.location),
            message: related.message.clone(),
        });
        let is_error = problem.severity() == Severity::Error;
        Diagnostic {
            range: project.locate(problem.location()).1,
            severity: if is_error { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning },
            code: problem.code().into(),
            source: "mazewright",
            message: lines.into_iter().flatten().collect::<Vec<_>>().join("\n"),
            related_information: related.collect(),
        }
    }

    pub fn uri(&self, path: &FilePath) -> String {
        self.documents.get(path).map_or_else(|| path.to_uri(), |document| document.uri.clone())
    }

    pub fn location(&self, project: &Project, at: &Location) -> protocol::Location {
        let (path, range) = project.locate(Some(at));
        protocol::Location { uri: self.uri(path), range }
    }
}
