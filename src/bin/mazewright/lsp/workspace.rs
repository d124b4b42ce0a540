//! The worlds that the open files belong to: their analyses, proofs and diagnostics.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};
use std::{fs, mem, thread};

use mazewright::unstable::ide::{Role, role_of};
use mazewright::unstable::tools::{decode, plainest};
use mazewright::{Analysis, Budget, Lang, Loader, Location, Problem, Severity, check};
use serde_json::{Value, json};

use super::documents::{Document, Documents, path_of};
use super::{Event, notify};
use crate::args;
use crate::context::Context;
use crate::failure::Failure;
use crate::lang::say;
use crate::storage::files;
use crate::terminal::progress::DEFAULT_BUDGET;

/// How many folders above a part its world is looked for.
const MOST_LEVELS: usize = 4;

/// A file that a world names, whether or not it could be read.
#[derive(Default)]
pub struct File {
    /// As the analysis knows it.
    pub name: String,
    lines: Vec<String>,
}

impl File {
    /// Counted from 1.
    pub fn line(&self, number: usize) -> &str {
        self.lines.get(number.wrapping_sub(1)).map_or("", String::as_str)
    }
}

pub struct Project {
    pub main: PathBuf,
    pub analysis: Analysis,
    pub files: BTreeMap<PathBuf, File>,
    proved: Option<Vec<Problem>>,
    /// A proof goes on only while this lives, so a new analysis cancels it.
    ticket: Arc<()>,
}

impl Project {
    /// The prover's report has the lints too.
    pub fn problems(&self) -> &[Problem] {
        self.proved.as_deref().unwrap_or(self.analysis.problems())
    }
}

pub struct Proof {
    ticket: Weak<()>,
    problems: Vec<Problem>,
}

pub struct Workspace {
    pub lang: Lang,
    pub documents: Documents,
    /// By main file.
    projects: BTreeMap<PathBuf, Project>,
    changed: BTreeSet<PathBuf>,
    saved: BTreeSet<PathBuf>,
    published: BTreeMap<PathBuf, String>,
    limits: (Duration, usize),
    events: Sender<Event>,
}

impl Workspace {
    pub fn new(context: &Context, events: Sender<Event>) -> Workspace {
        let (documents, projects, changed, saved, published) = Default::default();
        let options = &context.options;
        let limits = (options.budget.unwrap_or(DEFAULT_BUDGET), options.memory.saturating_mul(1 << 20));
        Workspace { lang: context.lang, documents, projects, changed, saved, published, limits, events }
    }

    pub fn project_of(&self, path: &Path) -> Option<&Project> {
        self.projects
            .get(path)
            .or_else(|| self.projects.values().find(|project| project.files.contains_key(path)))
    }

    pub fn notice(&mut self, method: &str, params: &Value) {
        let Some(uri) = params["textDocument"]["uri"].as_str() else { return };
        let path = path_of(uri);
        let latest = params["contentChanges"].as_array().and_then(|changes| changes.last());
        match (method, latest.unwrap_or(&params["textDocument"])["text"].as_str()) {
            ("textDocument/didOpen" | "textDocument/didChange", Some(text)) => {
                self.documents.open.insert(path.clone(), Document { uri: uri.into(), text: text.into() });
                self.saved.remove(&path);
            }
            ("textDocument/didSave", _) => drop(self.saved.insert(path.clone())),
            ("textDocument/didClose", _) => drop(self.documents.open.remove(&path)),
            _ => return,
        }
        self.changed.insert(path);
    }

    /// Analyses what has changed, and starts to prove what has been saved.
    pub fn settle(&mut self) {
        let changed = mem::take(&mut self.changed);
        if changed.is_empty() {
            return;
        }
        let is_stale = |project: &Project| changed.iter().any(|path| project.files.contains_key(path));
        let stale = self.projects.extract_if(.., |_, project| is_stale(project)).map(|(main, _)| main);
        for main in stale.chain(changed.iter().cloned()).collect::<BTreeSet<_>>() {
            if let Some(project) = self.analyse(&main) {
                self.projects.insert(main, project);
            }
        }
        for part in &changed {
            if self.project_of(part).is_none() {
                self.projects.extend(self.world_including(part));
            }
        }
        let open = &self.documents.open;
        self.projects.retain(|_, project| project.files.keys().any(|path| open.contains_key(path)));
        let saved = mem::take(&mut self.saved);
        let is_saved = |project: &&Project| saved.iter().any(|path| project.files.contains_key(path));
        self.projects.values().filter(is_saved).for_each(|project| self.prove(project));
        self.publish(&changed);
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, Failure> {
        match self.documents.open.get(path) {
            Some(document) => Ok(document.text.clone().into()),
            None => files::read_of_world(path, self.lang),
        }
    }

    fn text(&self, bytes: &[u8]) -> String {
        decode("", bytes, self.lang, &mut Vec::new()).unwrap_or_default().into_owned()
    }

    /// `None` if it is not a world's main file.
    fn analyse(&self, main: &Path) -> Option<Project> {
        let mut files = BTreeMap::new();
        let mut read = |name: &str| {
            let path = plainest(name);
            let bytes = self.read(&path);
            let text = bytes.as_ref().map(|bytes| self.text(bytes)).unwrap_or_default();
            files.insert(path, File { name: name.into(), lines: text.lines().map(String::from).collect() });
            bytes
        };
        let name = main.to_string_lossy();
        let contents = read(&name).ok().filter(|bytes| role_of(&self.text(bytes)) == Some(Role::Main))?;
        let analysis = Loader::new(self.lang).with_spelling(args::as_option).analyse(&name, contents, read);
        Some(Project { main: main.into(), analysis, files, proved: None, ticket: Arc::default() })
    }

    fn world_including(&self, part: &Path) -> Option<(PathBuf, Project)> {
        role_of(&self.documents.open.get(part)?.text)?;
        let name = part.file_name()?.to_string_lossy();
        let neighbours = part.ancestors().skip(1).take(MOST_LEVELS).flat_map(|folder| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
            entries
                .filter(|path| path.extension().is_some_and(|it| it == "ron") && path.is_file())
                .collect::<BTreeSet<_>>()
        });
        neighbours
            .filter(|path| self.read(path).is_ok_and(|bytes| self.text(&bytes).contains(&*name)))
            .find_map(|main| {
                self.analyse(&main).filter(|it| it.files.contains_key(part)).map(|it| (main, it))
            })
    }

    fn prove(&self, project: &Project) {
        let Some(world) = project.analysis.world().cloned() else { return };
        let (ticket, events, lang, (time, memory)) =
            (Arc::downgrade(&project.ticket), self.events.clone(), self.lang, self.limits);
        // As much stack as `check` has on the main thread.
        let _ = thread::Builder::new().stack_size(8 << 20).spawn(move || {
            let started = Instant::now();
            let budget = Budget::new(|_| ticket.strong_count() > 0 && started.elapsed() < time);
            let problems = check(&world, lang, &mut budget.with_memory(memory)).problems().to_vec();
            let _ = events.send(Event::Proved(Proof { ticket, problems }));
        });
    }

    pub fn accept(&mut self, proof: Proof) {
        self.settle();
        let mut projects = self.projects.values_mut();
        if let Some(project) = projects.find(|project| Arc::downgrade(&project.ticket).ptr_eq(&proof.ticket))
        {
            project.proved = Some(proof.problems);
            let files = project
                .files
                .keys()
                .filter(|path| self.documents.open.contains_key(*path))
                .cloned()
                .collect();
            self.publish(&files);
        }
    }

    /// Tells of each file that has or had diagnostics, and of those in `always` that belong to a world.
    fn publish(&mut self, always: &BTreeSet<PathBuf>) {
        let mut all: BTreeMap<PathBuf, Vec<Value>> =
            self.published.keys().map(|path| (path.clone(), vec![])).collect();
        for (main, project) in &self.projects {
            for path in always.iter().filter(|path| project.files.contains_key(*path)) {
                all.entry(path.clone()).or_default();
            }
            for problem in project.problems() {
                let path = problem.location().map_or_else(|| main.clone(), |at| plainest(at.file()));
                let (diagnostic, known) = (self.diagnostic(project, problem), all.entry(path).or_default());
                // Two worlds may share a part.
                known.extend((!known.contains(&diagnostic)).then_some(diagnostic));
            }
        }
        for (path, diagnostics) in all {
            let uri = self.published.remove(&path).unwrap_or_else(|| self.documents.uri(&path));
            notify("textDocument/publishDiagnostics", json!({"uri": uri, "diagnostics": diagnostics}));
            self.published.extend((!diagnostics.is_empty()).then_some((path, uri)));
        }
    }

    pub fn diagnostic(&self, project: &Project, problem: &Problem) -> Value {
        let commands = problem.commands().filter(|commands| !commands.is_empty());
        let commands =
            commands.map(|commands| say!(self.lang, CommandsThatLeadThere, commands = commands.join(". ")));
        let lines = [Some(problem.message()), commands.as_deref(), problem.help()];
        let related = problem.related().iter().map(|related| {
            json!({"location": self.location(project, &related.location), "message": related.message})
        });
        let start = json!({"line": 0, "character": 0});
        json!({
            "range": problem.location().map_or(json!({"start": start, "end": start}), |at| self.range(project, at)),
            "severity": if problem.severity() == Severity::Error { 1 } else { 2 },
            "code": problem.code(),
            "source": "mazewright",
            "message": lines.into_iter().flatten().collect::<Vec<_>>().join("\n"),
            "relatedInformation": related.collect::<Vec<_>>(),
        })
    }

    pub fn range(&self, project: &Project, at: &Location) -> Value {
        let file = project.files.get(&plainest(at.file()));
        let [start, end] = [(at.line(), at.column()), at.end()].map(|(line, column)| {
            let character = self.documents.encoding.units(file.map_or("", |file| file.line(line)), column);
            json!({"line": line - 1, "character": character})
        });
        json!({"start": start, "end": end})
    }

    pub fn location(&self, project: &Project, at: &Location) -> Value {
        json!({"uri": self.documents.uri(&plainest(at.file())), "range": self.range(project, at)})
    }
}
