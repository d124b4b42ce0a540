//! What an item's counter is.

use super::ids::CounterId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Amount {
    Constant(u32),
    Counter(CounterId),
}
