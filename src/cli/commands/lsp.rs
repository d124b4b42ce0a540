//! `lsp`: gives the library's language server standard input and output, the disk, and a thread for each proof.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::time::Instant;
use std::{fs, iter, thread};

use crate::author::lsp::{Entry, Files, Input, Output, ProofJob, Server};
use crate::cli::args;
use crate::cli::context::Context;
use crate::cli::failure::ExitStatus;
use crate::cli::storage::files;
use crate::{Budget, Lang};

const LONGEST_MESSAGE: u64 = 1 << 30;

struct Disk(Lang);

impl Files for Disk {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        files::read_of_world(Path::new(path), self.0).map_err(|failure| failure.to_string())
    }

    fn list(&self, folder: &str) -> Vec<Entry> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let named = entries.filter_map(|entry| {
            Some(Entry { name: entry.file_name().into_string().ok()?, is_folder: entry.path().is_dir() })
        });
        named.collect()
    }
}

/// Skips to a header with a length that can be believed, so that one damaged message does not hide the next.
fn next_message(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut lines = input.split(b'\n').map_while(Result::ok);
    let length = lines.find_map(|line| {
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        line.rsplit_once("content-length:")?.1.trim().parse().ok().filter(|&length| length <= LONGEST_MESSAGE)
    })?;
    lines.find(|line| line.trim_ascii().is_empty())?;
    let mut message = Vec::new();
    input.take(length).read_to_end(&mut message).ok()?;
    Some(message)
}

fn listen(inputs: &Sender<Input>) {
    let mut stdin = io::stdin().lock();
    let messages = iter::from_fn(|| next_message(&mut stdin).map(Input::Message));
    let _ = messages.chain([Input::Closed]).try_for_each(|input| inputs.send(input));
}

fn send(message: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    write!(stdout, "Content-Length: {}\r\n\r\n{message}", message.len())?;
    stdout.flush()
}

fn prove(job: ProofJob, context: &Context, inputs: Sender<Input>) {
    let (time, memory) = context.options.search_limits();
    // As much stack as `check` has on the main thread.
    let _ = thread::Builder::new().stack_size(8 << 20).spawn(move || {
        let started = Instant::now();
        let budget = Budget::new(|_| job.is_wanted() && started.elapsed() < time);
        let _ = inputs.send(Input::Proof(job.run(&mut budget.with_memory(memory))));
    });
}

pub fn run(context: &Context) -> ExitStatus {
    let mut server = Server::new(Disk(context.lang), context.lang, args::as_option);
    let (sender, inputs) = mpsc::channel();
    let listener = sender.clone();
    thread::spawn(move || listen(&listener));
    while let Ok(first) = inputs.recv() {
        for input in iter::once(first).chain(inputs.try_iter()).chain([Input::Idle]) {
            for output in server.handle(input) {
                match output {
                    // If the editor has gone, so has its input, and that ends the server.
                    Output::Message(message) => drop(send(&message)),
                    Output::Prove(job) => prove(job, context, sender.clone()),
                    Output::Exit { was_shut_down: true } => return ExitStatus::Yes,
                    Output::Exit { was_shut_down: false } => return ExitStatus::No,
                }
            }
        }
    }
    ExitStatus::No
}
