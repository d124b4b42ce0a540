//! Timing whole processes, for the benchmarks that compare programs.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const MAZEWRIGHT: &str = env!("CARGO_BIN_EXE_mazewright");

pub struct Measured {
    /// The median of the runs.
    pub time: Duration,
    /// The peak resident memory in MB, where the platform tells it.
    pub megabytes: Option<f64>,
}

impl std::fmt::Display for Measured {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:9.1} ms", self.time.as_secs_f64() * 1e3)?;
        self.megabytes.map_or(Ok(()), |megabytes| write!(f, " {megabytes:6.1} MB"))
    }
}

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: f64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .trim()
        .trim_end_matches(" kB")
        .parse()
        .ok()?;
    Some(kilobytes * 1024.0 / 1e6)
}

/// Times `runs` runs with the output thrown away, and then makes one more while watching its memory.
pub fn measure(command: &mut Command, input: Option<&Path>, runs: usize) -> Measured {
    let mut start = || {
        let stdin = input.map_or(Stdio::null(), |path| File::open(path).unwrap().into());
        command.stdin(stdin).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    let time = |_| {
        let began = Instant::now();
        let status = start().wait().unwrap();
        assert!(matches!(status.code(), Some(0 | 1)), "the program failed: {status}");
        began.elapsed()
    };
    let mut times: Vec<Duration> = (0..runs).map(time).collect();
    times.sort();
    let (mut child, mut megabytes) = (start(), None);
    while child.try_wait().unwrap().is_none() {
        megabytes = peak_megabytes(child.id()).or(megabytes);
        std::thread::sleep(Duration::from_micros(200));
    }
    Measured { time: times[runs / 2], megabytes }
}

/// `cargo test --benches` runs each benchmark too, without this flag.
pub fn is_benchmarking() -> bool {
    std::env::args().any(|argument| argument == "--bench")
}
