//! One world as it was last read: its files, its analysis and its proof.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::{Arc, Weak};

use rustc_hash::FxBuildHasher;

use super::columns::Columns;
use super::paths::FilePath;
use super::protocol::{PositionEncoding, Range};
use crate::author::ide::kind_of_text;
use crate::author::loader::{Analysis, Loader};
use crate::base::budget::Budget;
use crate::base::lang::Lang;
use crate::base::lang::words::printable;
use crate::base::problem::{Location, Problem};
use crate::load::syntax::FileKind;
use crate::load::{decode, is_asset};
use crate::prove::check;
use crate::world::World;

/// A file's contents, or why it cannot be read.
pub type Contents = Result<Vec<u8>, String>;

/// The same whether it comes from the editor or the disk, whatever its encoding and line endings.
pub fn text_of(contents: &Contents) -> Result<String, String> {
    let decoded = decode("", contents.as_ref()?, Lang::English, &mut Vec::new());
    decoded.map(String::from).map_err(|problem| problem.to_string())
}

/// What tells whether a file has changed. A picture is no text, and is slow to decode as one, so its hash stands for it.
fn version_of(path: &FilePath, contents: &Contents) -> Result<String, String> {
    match contents {
        Ok(bytes) if is_asset(path.as_str()) => Ok(FxBuildHasher.hash_one(bytes).to_string()),
        _ => text_of(contents),
    }
}

/// A file that a world names, whether or not it could be read.
pub struct File {
    /// Its name in the analysis.
    pub name: String,
    pub columns: Columns,
    text: Result<String, String>,
}

pub struct Project {
    pub main: FilePath,
    pub analysis: Analysis,
    pub files: BTreeMap<FilePath, File>,
    /// By the name that a [`Location`] gives, which has lost any control characters.
    paths: BTreeMap<String, FilePath>,
    proved: Option<Vec<Problem>>,
    /// A running [`ProofJob`] holds a weak reference to this, so replacing it cancels the job.
    ticket: Arc<()>,
}

impl Project {
    /// `None` if it is not a world's main file.
    pub fn analyse(
        main: &FilePath,
        loader: &Loader,
        encoding: PositionEncoding,
        read: impl Fn(&FilePath) -> Contents,
    ) -> Option<Project> {
        let mut files = BTreeMap::new();
        let mut paths = BTreeMap::new();
        let mut fetch = |name: &str, path: FilePath| {
            let contents = read(&path);
            let text = version_of(&path, &contents);
            let columns = Columns::new(text.as_deref().unwrap_or_default(), encoding);
            paths.insert(printable(name).into_owned(), path.clone());
            files.entry(path).or_insert(File { name: name.into(), columns, text });
            contents
        };
        let contents = fetch(main.as_str(), main.clone());
        kind_of_text(&text_of(&contents).ok()?).filter(|&kind| kind != FileKind::Part)?;
        let analysis = loader.analyse(main.as_str(), contents.ok()?, |name| fetch(name, FilePath::new(name)));
        Some(Project { main: main.clone(), analysis, files, paths, proved: None, ticket: Arc::default() })
    }

    /// Whether every file still says what it said.
    pub fn is_current(&self, read: impl Fn(&FilePath) -> Contents) -> bool {
        self.files.iter().all(|(path, file)| file.text == version_of(path, &read(path)))
    }

    pub fn has(&self, path: &FilePath) -> bool {
        self.files.contains_key(path)
    }

    pub fn parts(&self) -> impl Iterator<Item = FilePath> {
        self.analysis.0.sources.iter().skip(1).map(|source| FilePath::new(&source.name))
    }

    /// The bytes of a file at which ids are written, in order.
    pub fn ids_in(&self, path: &FilePath) -> Vec<std::ops::Range<usize>> {
        let file = self.analysis.0.sources.iter().position(|source| source.name == self.files[path].name);
        let spans = self.analysis.symbols().flat_map(|symbol| symbol.spans());
        let mut ids: Vec<_> =
            spans.filter(|span| Some(span.file as usize) == file).map(|span| span.range()).collect();
        ids.sort_unstable_by_key(|id| id.start);
        ids
    }

    /// The prover's report has the lints too.
    pub fn problems(&self) -> &[Problem] {
        self.proved.as_deref().unwrap_or(self.analysis.problems())
    }

    /// What has no place in the world's files is put at the start of the main one.
    pub fn locate(&self, at: Option<&Location>) -> (&FilePath, Range) {
        let Some((at, path)) = at.and_then(|at| Some((at, self.paths.get(at.file())?))) else {
            return (&self.main, Range::default());
        };
        let [start, end] =
            [(at.line(), at.column()), at.end()].map(|end| self.files[path].columns.position(end));
        (path, Range { start, end })
    }

    /// Cancels any earlier job. `None` if the world does not load.
    pub fn start_proof(&mut self, lang: Lang) -> Option<ProofJob> {
        let world = Box::new(self.analysis.world()?.clone());
        self.ticket = Arc::default();
        Some(ProofJob { world, lang, ticket: Arc::downgrade(&self.ticket) })
    }

    pub fn awaits(&self, proof: &Proof) -> bool {
        Arc::downgrade(&self.ticket).ptr_eq(&proof.ticket)
    }

    pub fn accept(&mut self, proof: Proof) {
        self.proved = Some(proof.problems);
    }
}

/// A world to be checked for dead ends.
pub struct ProofJob {
    world: Box<World>,
    lang: Lang,
    ticket: Weak<()>,
}

impl ProofJob {
    /// False once the world has been edited, closed or saved again. The job's budget should ask this.
    pub fn is_wanted(&self) -> bool {
        self.ticket.strong_count() > 0
    }

    pub fn run(&self, budget: &mut Budget) -> Proof {
        Proof {
            ticket: self.ticket.clone(),
            problems: check(&self.world, self.lang, budget).problems().to_vec(),
        }
    }
}

/// What a [`ProofJob`] found.
pub struct Proof {
    ticket: Weak<()>,
    problems: Vec<Problem>,
}
