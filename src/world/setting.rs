//! How lids and switches can stand.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Setting {
    Open,
    Closed,
    Locked,
    On,
    Off,
}

impl Setting {
    pub const ALL: [Setting; 5] =
        [Setting::Open, Setting::Closed, Setting::Locked, Setting::On, Setting::Off];

    /// The number stored in a lid or switch variable.
    pub fn code(self) -> u32 {
        match self {
            Setting::Open | Setting::On => 0,
            Setting::Closed | Setting::Off => 1,
            Setting::Locked => 2,
        }
    }
}
