//! The few values of the Language Server Protocol that the server uses, under the specification's names.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

/// Enums that are sent as numbers.
macro_rules! numbered {
    ($($name:ident { $($variant:ident = $number:literal),+ })+) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum $name { $($variant = $number),+ }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_i32(*self as i32)
            }
        }
    )+};
}

numbered! {
    CompletionItemKind {
        Function = 3, Field = 5, Variable = 6, Module = 9, Value = 12, Keyword = 14, EnumMember = 20, Constant = 21
    }
    DiagnosticSeverity { Error = 1, Warning = 2 }
    ErrorCode {
        InvalidRequest = -32600, MethodNotFound = -32601, InvalidParams = -32602, ServerNotInitialized = -32002,
        RequestFailed = -32803
    }
    MessageType { Error = 1, Warning = 2 }
    SymbolKind { Module = 2, Function = 12, Number = 16, Boolean = 17, Object = 19 }
    SyncKind { Full = 1 }
}

/// A request, a notification or a response.
#[derive(Deserialize)]
pub struct Incoming {
    pub id: Option<Value>,
    pub method: Option<String>,
    #[serde(default)]
    pub params: Value,
}

#[derive(Serialize)]
pub struct Error {
    code: ErrorCode,
    message: String,
}

impl Error {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Error {
        Error { code, message: message.into() }
    }
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub enum PositionEncoding {
    #[serde(rename = "utf-8")]
    Utf8,
    #[default]
    #[serde(rename = "utf-16")]
    Utf16,
    #[serde(rename = "utf-32")]
    Utf32,
}

impl PositionEncoding {
    /// How many code units the character takes.
    pub fn width(self, c: char) -> usize {
        match self {
            PositionEncoding::Utf8 => c.len_utf8(),
            PositionEncoding::Utf16 => c.len_utf16(),
            PositionEncoding::Utf32 => 1,
        }
    }
}

/// Both count from 0, and `character` in the units of the [`PositionEncoding`].
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub struct Position {
    pub line: u32,
    pub character: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Location {
    pub uri: String,
    pub range: Range,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TextEdit {
    pub range: Range,
    pub new_text: String,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Diagnostic {
    pub range: Range,
    pub severity: DiagnosticSeverity,
    pub code: String,
    pub source: &'static str,
    pub message: String,
    pub related_information: Vec<RelatedInformation>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct RelatedInformation {
    pub location: Location,
    pub message: String,
}
