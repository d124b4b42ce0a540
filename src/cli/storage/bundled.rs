//! The worlds that are built into the binary.

pub const DEFAULT: &str = "eight-rooms";
pub const NAMES: [&str; 7] = [DEFAULT, "classic", "cloak", "marrow", "river", "salt", "showcase"];

macro_rules! embedded {
    ($($path:literal),+ $(,)?) => { &[$(($path, include_str!(concat!("../../../worlds/", $path)))),+] };
}

const FILES: &[(&str, &str)] = embedded![
    "eight-rooms.ron",
    "classic.ron",
    "map.txt",
    "cloak.ron",
    "marrow.ron",
    "river.ron",
    "salt.ron",
    "salt/compass.svg",
    "salt/cover.svg",
    "salt/night.css",
    "salt/pans.svg",
    "salt/racks.svg",
    "salt/sandbar.svg",
    "salt/square.svg",
    "tests/salt.transcript",
    "showcase.ron",
    "showcase/grounds.ron",
    "showcase/house.ron",
    "showcase/horizon.ron",
    "showcase/replies.ron",
    "showcase/hints.ron"
];

/// A file by its path within `worlds/`.
pub fn file(path: &str) -> Option<&'static str> {
    FILES.iter().find(|(name, _)| *name == path.replace('\\', "/")).map(|(_, text)| *text)
}
