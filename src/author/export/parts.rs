//! What every page is made of. The command has these built in, and hands them on to each studio that it writes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Each message, by language tag and key.
pub type Strings = BTreeMap<String, BTreeMap<String, String>>;

/// The parts of a page that do not depend on its world.
#[derive(Deserialize, Serialize)]
pub struct PageParts {
    pub(crate) template: String,
    pub(crate) worker: String,
    pub(crate) style: String,
    pub(crate) script: String,
    pub(crate) notices: String,
    /// The engine, gzipped and in base64.
    pub(crate) player: String,
    pub(crate) strings: Strings,
}
