//! Typed lines: through a line editor at a terminal, and otherwise straight from standard input.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Stdin, Write};
use std::sync::mpsc::{self, Receiver};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor, ExternalPrinter, Helper, highlight, hint, validate};

use crate::MAX_LINE;
use crate::base::lang::words::printable;
use crate::cli::terminal::screen::{Capabilities, Screen};
use crate::cli::terminal::signals::OnInterrupt;

pub enum Typed {
    Line(String),
    NotUtf8,
    /// End of input, Ctrl-D or Ctrl-C.
    End,
    /// The terminal has been closed.
    HangUp,
}

pub type Complete = Box<dyn Fn(&str) -> (usize, Vec<String>)>;

/// Prints news, and then the prompt.
pub type Announce = Box<dyn FnMut(&str, &str) + Send>;

const PROMPT_MARK: &str = "> ";

fn status(prompt: &str) -> &str {
    prompt.trim_end_matches(PROMPT_MARK).trim_end()
}

pub struct TabCompleter(Complete);

impl Completer for TabCompleter {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.0(&line[..cursor]))
    }
}

impl hint::Hinter for TabCompleter {
    type Hint = String;
}
impl highlight::Highlighter for TabCompleter {}
impl validate::Validator for TabCompleter {}
impl Helper for TabCompleter {}

pub enum Input {
    Editor {
        editor: Box<Editor<TabCompleter, DefaultHistory>>,
        /// The lines of a paste that have not been played yet.
        pasted: VecDeque<String>,
        /// The editor cannot change its prompt while it waits. So where news may come, all but the last mark of
        /// the prompt is a line of its own, which the news repeats.
        expects_news: bool,
    },
    /// A terminal with no editor, which itself shows what is typed.
    Terminal(OnInterrupt),
    Stream(BufReader<Stdin>),
    /// Typed at a terminal, though the answers go elsewhere.
    Redirected(BufReader<Stdin>),
}

impl Input {
    /// The editor prints no prompt into a pipe and writes escapes into a file, so it needs a terminal at both ends.
    pub fn new(capabilities: Capabilities, on_interrupt: &OnInterrupt, complete: Complete) -> Input {
        let on_terminal = io::stdin().is_terminal() && capabilities.is_terminal;
        // Without a timeout, a lone Esc swallows the next key.
        let config = Config::builder()
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .keyseq_timeout(Some(100));
        match (on_terminal && capabilities.can_edit_lines()).then(|| Editor::with_config(config.build())) {
            Some(Ok(mut editor)) => {
                editor.set_helper(Some(TabCompleter(complete)));
                Input::Editor { editor: Box::new(editor), pasted: VecDeque::new(), expects_news: false }
            }
            _ if on_terminal => Input::Terminal(on_interrupt.clone()),
            _ if io::stdin().is_terminal() => Input::Redirected(BufReader::new(io::stdin())),
            _ => Input::Stream(BufReader::with_capacity(1 << 16, io::stdin())),
        }
    }

    /// A way for another thread to print news, and the prompt that now applies, while a line is being typed.
    pub fn announcer(&mut self) -> Announce {
        // If the screen has gone, the main loop will find that out for itself.
        if let Input::Editor { editor, expects_news, .. } = self
            && let Ok(mut printer) = editor.create_external_printer()
        {
            *expects_news = true;
            return Box::new(move |news, prompt| {
                drop(printer.print(format!("{news}\n{}\n", status(prompt))))
            });
        }
        let is_terminal = matches!(self, Input::Terminal(_));
        Box::new(move |news, prompt| {
            let mut out = io::stdout();
            let _ =
                write!(out, "{news}\n{}", if is_terminal { prompt } else { "" }).and_then(|()| out.flush());
        })
    }

    pub fn read(&mut self, prompt: &str, screen: &mut Screen) -> io::Result<Typed> {
        screen.line("")?;
        let is_typed = !matches!(self, Input::Stream(_));
        match self.next_line(prompt, screen)? {
            // A closed terminal reads as the end of input, but is no longer a terminal.
            Typed::End if is_typed && !io::stdin().is_terminal() => Ok(Typed::HangUp),
            typed => Ok(typed),
        }
    }

    fn next_line(&mut self, prompt: &str, screen: &mut Screen) -> io::Result<Typed> {
        match self {
            Input::Editor { editor, pasted, expects_news } => {
                if let Some(line) = pasted.pop_front() {
                    screen.line(format_args!("{prompt}{}", printable(&line)))?;
                    return Ok(Typed::Line(line));
                }
                if *expects_news {
                    screen.line(status(prompt))?;
                }
                let prompt = if *expects_news { PROMPT_MARK } else { prompt };
                screen.flush()?;
                let style = anstyle::AnsiColor::Green.on_default().bold();
                match editor
                    .readline(&(prompt, &screen.capabilities.styled(&format!("{style}{prompt}{style:#}"))))
                {
                    Ok(text) => {
                        let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
                        pasted.extend(lines.map(String::from));
                        Ok(Typed::Line(pasted.pop_front().unwrap_or_default()))
                    }
                    Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                        screen.line("").map(|()| Typed::NotUtf8)
                    }
                    Err(_) => Ok(Typed::End),
                }
            }
            Input::Terminal(on_interrupt) => {
                // Listening starts before the prompt shows, so that no Ctrl-C falls between the two.
                let typed = line_or_interrupt(on_interrupt);
                screen.out().write_all(prompt.as_bytes())?;
                screen.flush()?;
                match typed.recv() {
                    Ok(Typed::End) | Err(_) => screen.line("").map(|()| Typed::End),
                    Ok(typed) => Ok(typed),
                }
            }
            Input::Stream(reader) | Input::Redirected(reader) => {
                screen.out().write_all(prompt.as_bytes())?;
                // Whoever is at the other end must see everything before we wait for them.
                if !reader.buffer().contains(&b'\n') {
                    screen.flush()?;
                }
                let typed = read_line(reader).unwrap_or(Typed::End);
                match &typed {
                    Typed::Line(line) if line.len() <= MAX_LINE => screen.line(printable(line))?,
                    _ => screen.line("")?,
                }
                Ok(typed)
            }
        }
    }
}

/// With no editor Ctrl-C is a signal, which does not wake a read, so the read has a thread of its own.
fn line_or_interrupt(on_interrupt: &OnInterrupt) -> Receiver<Typed> {
    let (sender, receiver) = mpsc::channel();
    let interrupter = sender.clone();
    on_interrupt.set(move || interrupter.send(Typed::End).is_ok());
    std::thread::spawn(move || sender.send(read_line(&mut io::stdin().lock()).unwrap_or(Typed::End)));
    receiver
}

/// Keeps only enough of an overlong line to show that it is one.
fn read_line(reader: &mut impl BufRead) -> io::Result<Typed> {
    const ENOUGH: usize = MAX_LINE * 4 + 8;
    let mut bytes = Vec::new();
    if reader.by_ref().take(ENOUGH as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(Typed::End);
    }
    if bytes.len() == ENOUGH && !bytes.ends_with(b"\n") {
        reader.by_ref().take(1 << 30).skip_until(b'\n')?;
        return Ok(Typed::Line("?".repeat(ENOUGH)));
    }
    Ok(std::str::from_utf8(&bytes)
        .map_or(Typed::NotUtf8, |line| Typed::Line(line.trim_matches(['\n', '\r', '\u{FEFF}']).into())))
}
