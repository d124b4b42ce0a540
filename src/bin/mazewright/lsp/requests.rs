//! Turns each request into a question for the library, and its answer into the protocol's form.

use std::collections::BTreeMap;

use lsp_server::ErrorCode;
use mazewright::unstable::ide::{Completion, CompletionKind, Cursor, Edit};
use mazewright::unstable::tools::plainest;
use mazewright::{Location, SymbolKind};
use serde_json::{Value, json};

use super::documents::path_of;
use super::notify;
use super::workspace::{File, Project, Workspace};
use crate::lang::say;

type Answer = Result<Value, (ErrorCode, String)>;

/// A request about one file of one world.
struct Question<'a> {
    workspace: &'a Workspace,
    project: &'a Project,
    file: &'a File,
    params: &'a Value,
}

pub fn answer(workspace: &Workspace, method: &str, params: &Value) -> Answer {
    let handler: fn(&Question) -> Answer = match method {
        "textDocument/completion" => |question| question.at_cursor(Question::completion),
        "textDocument/hover" => |question| question.at_cursor(Question::hover),
        "textDocument/definition" => |question| question.at_cursor(Question::definition),
        "textDocument/references" => |question| question.at_cursor(Question::references),
        "textDocument/prepareRename" => |question| question.at_cursor(Question::prepare_rename),
        "textDocument/rename" => |question| question.rename(),
        "textDocument/documentSymbol" => |question| Ok(json!(question.outline())),
        "textDocument/codeAction" => |question| question.code_actions(),
        "mazewright/mainFile" => {
            |question| Ok(json!(question.workspace.documents.uri(&question.project.main)))
        }
        _ => return Err((ErrorCode::MethodNotFound, format!("unknown method {method}"))),
    };
    let path = path_of(params["textDocument"]["uri"].as_str().ok_or_else(|| lacking("textDocument.uri"))?);
    let found = workspace.project_of(&path).and_then(|project| Some((project, project.files.get(&path)?)));
    found.map_or(Ok(Value::Null), |(project, file)| handler(&Question { workspace, project, file, params }))
}

fn lacking(what: &str) -> (ErrorCode, String) {
    (ErrorCode::InvalidParams, format!("no valid {what}"))
}

/// The protocol's numbers for a completion's icon, and for an outline's.
fn icons(kind: SymbolKind) -> (u8, u8) {
    match kind {
        SymbolKind::Room => (9, 2),
        SymbolKind::Item => (6, 19),
        SymbolKind::Counter => (12, 16),
        SymbolKind::Verb => (3, 12),
        _ => (21, 17),
    }
}

impl<'a> Question<'a> {
    /// A line and a column, as the library counts them.
    fn place(&self, position: &Value) -> Result<(usize, usize), (ErrorCode, String)> {
        let number = |key| position[key].as_u64().and_then(|number| u32::try_from(number).ok());
        let (line, units) = number("line").zip(number("character")).ok_or_else(|| lacking("position"))?;
        let line = (line as usize).saturating_add(1);
        Ok((line, self.workspace.documents.encoding.column(self.file.line(line), units as usize)))
    }

    fn cursor(&self, (line, column): (usize, usize)) -> Option<Cursor<'a>> {
        Cursor::new(&self.project.analysis, &self.file.name, line, column, self.workspace.lang)
    }

    fn at_cursor(&self, ask: fn(&Self, Cursor) -> Option<Value>) -> Answer {
        let cursor = self.cursor(self.place(&self.params["position"])?);
        Ok(json!(cursor.and_then(|cursor| ask(self, cursor))))
    }

    fn range(&self, at: &Location) -> Value {
        self.workspace.range(self.project, at)
    }

    fn completion(&self, cursor: Cursor) -> Option<Value> {
        let (replaced, completions) = cursor.completions();
        let range = self.range(&replaced);
        let item = |Completion { label, text, kind, meaning }| {
            let icon = match kind {
                CompletionKind::Field => 5,
                CompletionKind::Variant => 20,
                CompletionKind::Keyword => 14,
                CompletionKind::Id(kind) => icons(kind).0,
            };
            let mut item =
                json!({"label": label, "kind": icon, "textEdit": {"range": range, "newText": text}});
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
        Some(self.workspace.location(self.project, &cursor.symbol()?.0.definition()))
    }

    fn references(&self, cursor: Cursor) -> Option<Value> {
        let (symbol, _) = cursor.symbol()?;
        let definition = (self.params["context"]["includeDeclaration"] == true).then(|| symbol.definition());
        let all = definition.into_iter().chain(symbol.references());
        Some(all.map(|at| self.workspace.location(self.project, &at)).collect())
    }

    fn prepare_rename(&self, cursor: Cursor) -> Option<Value> {
        Some(self.range(&cursor.symbol()?.1))
    }

    fn outline(&self) -> Option<Vec<Value>> {
        let entries =
            self.cursor((1, 1))?.outline().into_iter().filter(|symbol| !symbol.name().trim().is_empty());
        let entries = entries.map(|symbol| {
            let range = self.range(&symbol.definition());
            json!({"name": symbol.name(), "kind": icons(symbol.kind()).1, "range": range, "selectionRange": range})
        });
        Some(entries.collect())
    }

    fn workspace_edit(&self, edits: &[Edit]) -> Value {
        let mut changes = BTreeMap::<String, Vec<Value>>::new();
        for Edit { location, text } in edits {
            let uri = self.workspace.documents.uri(&plainest(location.file()));
            changes.entry(uri).or_default().push(json!({"range": self.range(location), "newText": text}));
        }
        json!({"changes": changes})
    }

    fn rename(&self) -> Answer {
        let name = self.params["newName"].as_str().ok_or_else(|| lacking("newName"))?;
        let Some(cursor) = self.cursor(self.place(&self.params["position"])?) else { return Ok(Value::Null) };
        let edits = cursor.rename(name).map_err(|reason| (ErrorCode::RequestFailed, reason))?;
        let old = cursor.symbol().map_or("", |(symbol, _)| symbol.name());
        let warning = say!(self.workspace.lang, SavesHoldIds, name = old);
        notify("window/showMessage", json!({"type": 2, "message": warning}));
        Ok(self.workspace_edit(&edits))
    }

    fn code_actions(&self) -> Answer {
        let (start, end) =
            (self.place(&self.params["range"]["start"])?, self.place(&self.params["range"]["end"])?);
        let mut actions = Vec::new();
        for problem in self.project.problems() {
            let is_asked = |at: &&Location| {
                plainest(at.file()) == plainest(&self.file.name)
                    && (at.line(), at.column()) <= end
                    && start <= at.end()
            };
            let cursor =
                problem.location().filter(is_asked).and_then(|at| self.cursor((at.line(), at.column())));
            for (title, edit) in cursor.map(|cursor| cursor.fixes(problem)).unwrap_or_default() {
                let diagnostics = [self.workspace.diagnostic(self.project, problem)];
                let edit = self.workspace_edit(&[edit]);
                actions.push(
                    json!({"title": title, "kind": "quickfix", "diagnostics": diagnostics, "edit": edit}),
                );
            }
        }
        Ok(json!(actions))
    }
}
