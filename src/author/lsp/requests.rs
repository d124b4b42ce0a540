//! Turns each request into a question for [`ide`](crate::author::ide), and its answer into the protocol's form.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Output;
use super::highlights::semantic_tokens;
use super::paths::FilePath;
use super::project::{Project, text_of};
use super::protocol::{self, CompletionItemKind, Error, ErrorCode, MessageType, Position, Range, TextEdit};
use super::workspace::Workspace;
use crate::author::ide::{Completion, CompletionKind, Cursor, Edit, QuickFixes};
use crate::base::lang::say;
use crate::base::problem::Location;
use crate::load::SymbolKind;

type Answer = Result<Value, Error>;

/// A request about one file of one world.
struct Request<'a> {
    workspace: &'a Workspace,
    project: &'a Project,
    path: FilePath,
    params: &'a Value,
    /// To be shown to the author along with the answer.
    warning: Option<String>,
}

pub fn answer(workspace: &mut Workspace, method: &str, params: &Value) -> Answer {
    let handler: fn(&mut Request) -> Answer = match method {
        "textDocument/completion" => |request| request.at_cursor(Request::completion),
        "textDocument/hover" => |request| request.at_cursor(Request::hover),
        "textDocument/definition" => |request| request.at_cursor(Request::definition),
        "textDocument/references" => |request| request.at_cursor(Request::references),
        "textDocument/prepareRename" => |request| request.at_cursor(Request::prepare_rename),
        "textDocument/rename" => |request| request.rename(),
        "textDocument/documentSymbol" => |request| Ok(json!(request.outline())),
        "textDocument/codeAction" => |request| request.code_actions(),
        "textDocument/semanticTokens/full" => return highlight(workspace, params),
        "mazewright/mainFile" => |request| Ok(json!(request.workspace.uri(&request.project.main))),
        _ => return Err(Error::new(ErrorCode::MethodNotFound, format!("unknown method {method}"))),
    };
    let path = FilePath::from_uri(parameter(&params["textDocument"], "uri")?);
    let Some(project) = workspace.project_of(&path) else { return Ok(Value::Null) };
    let mut request = Request { workspace, project, path, params, warning: None };
    let answer = handler(&mut request);
    if let Some(warning) = request.warning {
        let params = json!({"type": MessageType::Warning, "message": warning});
        workspace.outputs.push(Output::notification("window/showMessage", params));
    }
    answer
}

/// A text that is in no world, perhaps only for the moment, keeps all its colours but those of ids.
fn highlight(workspace: &Workspace, params: &Value) -> Answer {
    let path = FilePath::from_uri(parameter(&params["textDocument"], "uri")?);
    let ids = workspace.project_of(&path).map(|project| project.ids_in(&path)).unwrap_or_default();
    let text = text_of(&workspace.read(&path)).unwrap_or_default();
    Ok(json!({"data": semantic_tokens(&text, &ids, workspace.encoding)}))
}

fn parameter<'a, T: Deserialize<'a>>(params: &'a Value, name: &str) -> Result<T, Error> {
    T::deserialize(&params[name])
        .map_err(|_| Error::new(ErrorCode::InvalidParams, format!("no valid {name}")))
}

/// For a completion, and for an outline.
fn icons(kind: SymbolKind) -> (CompletionItemKind, protocol::SymbolKind) {
    match kind {
        SymbolKind::Room => (CompletionItemKind::Module, protocol::SymbolKind::Module),
        SymbolKind::Item => (CompletionItemKind::Variable, protocol::SymbolKind::Object),
        SymbolKind::Counter | SymbolKind::ItemCounter => {
            (CompletionItemKind::Value, protocol::SymbolKind::Number)
        }
        SymbolKind::Verb => (CompletionItemKind::Function, protocol::SymbolKind::Function),
        SymbolKind::Flag
        | SymbolKind::Mark
        | SymbolKind::Tag
        | SymbolKind::Condition
        | SymbolKind::Ending => (CompletionItemKind::Constant, protocol::SymbolKind::Boolean),
    }
}

impl<'a> Request<'a> {
    fn cursor(&self, position: Position) -> Option<Cursor<'a>> {
        let file = &self.project.files[&self.path];
        let (line, column) = file.columns.line_and_column(position);
        Cursor::new(&self.project.analysis, &file.name, line, column, self.workspace.lang)
    }

    fn at_cursor(&self, ask: fn(&Self, Cursor) -> Option<Value>) -> Answer {
        let cursor = self.cursor(parameter(self.params, "position")?);
        Ok(json!(cursor.and_then(|cursor| ask(self, cursor))))
    }

    fn range(&self, at: &Location) -> Range {
        self.project.locate(Some(at)).1
    }

    fn completion(&self, cursor: Cursor) -> Option<Value> {
        let (replaced, completions) = cursor.completions();
        let range = self.range(&replaced);
        let item = |Completion { label, text, kind, meaning }| {
            let icon = match kind {
                CompletionKind::Field => CompletionItemKind::Field,
                CompletionKind::Variant => CompletionItemKind::EnumMember,
                CompletionKind::Keyword => CompletionItemKind::Keyword,
                CompletionKind::Id(kind) => icons(kind).0,
            };
            let mut item =
                json!({"label": label, "kind": icon, "textEdit": TextEdit { range, new_text: text }});
            if let Some(meaning) = meaning {
                item["documentation"] = json!({"kind": "markdown", "value": meaning});
            }
            item
        };
        Some(completions.into_iter().map(item).collect())
    }

    fn hover(&self, cursor: Cursor) -> Option<Value> {
        let (word, text) = cursor.hover()?;
        Some(json!({"range": self.range(&word), "contents": {"kind": "markdown", "value": text}}))
    }

    fn definition(&self, cursor: Cursor) -> Option<Value> {
        Some(json!(self.workspace.location(self.project, &cursor.symbol()?.0.definition())))
    }

    fn references(&self, cursor: Cursor) -> Option<Value> {
        let (symbol, _) = cursor.symbol()?;
        let definition = (self.params["context"]["includeDeclaration"] == true).then(|| symbol.definition());
        let all = definition.into_iter().chain(symbol.references());
        Some(all.map(|at| json!(self.workspace.location(self.project, &at))).collect())
    }

    fn prepare_rename(&self, cursor: Cursor) -> Option<Value> {
        Some(json!(self.range(&cursor.symbol()?.1)))
    }

    fn outline(&self) -> Option<Vec<Value>> {
        let symbols = self.cursor(Position::default())?.outline();
        let entries = symbols.into_iter().filter(|symbol| !symbol.name().trim().is_empty()).map(|symbol| {
            let range = self.range(&symbol.definition());
            json!({"name": symbol.name(), "kind": icons(symbol.kind()).1, "range": range, "selectionRange": range})
        });
        Some(entries.collect())
    }

    /// An edit that several worlds make to a part is made once.
    fn workspace_edit<'p>(&self, edits: impl IntoIterator<Item = (&'p Project, Edit)>) -> Value {
        let mut changes = BTreeMap::<String, BTreeSet<TextEdit>>::new();
        for (project, Edit { location, text }) in edits {
            let protocol::Location { uri, range } = self.workspace.location(project, &location);
            changes.entry(uri).or_default().insert(TextEdit { range, new_text: text });
        }
        json!({"changes": changes})
    }

    fn rename(&mut self) -> Answer {
        let name = parameter(self.params, "newName")?;
        let Some(cursor) = self.cursor(parameter(self.params, "position")?) else { return Ok(Value::Null) };
        let others = self.workspace.worlds_sharing_parts(self.project);
        let edits = cursor.rename(name, &others.iter().map(|other| &other.analysis).collect::<Vec<_>>());
        let edits = edits.map_err(|reason| Error::new(ErrorCode::RequestFailed, reason))?;
        self.warning =
            cursor.symbol().map(|(old, _)| say!(self.workspace.lang, SavesHoldIds, name = old.name()));
        let by_world = [self.project].into_iter().chain(&others).zip(edits);
        Ok(self.workspace_edit(
            by_world.flat_map(|(project, edits)| edits.into_iter().map(move |edit| (project, edit))),
        ))
    }

    fn code_actions(&self) -> Answer {
        let asked: Range = parameter(self.params, "range")?;
        let mut actions = Vec::new();
        let mut seen = FxHashSet::default();
        for project in self.workspace.projects_with(&self.path) {
            let name = &project.files[&self.path].name;
            let Some(start) = Cursor::new(&project.analysis, name, 1, 1, self.workspace.lang) else {
                continue;
            };
            let mut fixes = QuickFixes::new(start);
            for problem in project.problems() {
                let (path, range) = project.locate(problem.location());
                if *path != self.path || range.end < asked.start || asked.end < range.start {
                    continue;
                }
                for (title, edit) in fixes.of(problem) {
                    if seen.insert((range, title.clone())) {
                        actions.push(json!({
                            "title": title,
                            "kind": "quickfix",
                            "diagnostics": [self.workspace.diagnostic(project, problem)],
                            "edit": self.workspace_edit([(project, edit)]),
                        }));
                    }
                }
            }
        }
        Ok(Value::Array(actions))
    }
}
