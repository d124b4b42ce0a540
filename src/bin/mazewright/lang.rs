//! The command line's own messages, from `locales/*/cli/`.

#[path = "../../lang/catalogue.rs"]
mod catalogue;

use mazewright::Lang;

pub(crate) use self::catalogue::say;

include!(concat!(env!("OUT_DIR"), "/cli.rs"));
