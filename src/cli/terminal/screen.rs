//! Standard output: wrapped and coloured at a terminal, plain text everywhere else.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use textwrap::WordSeparator;
use textwrap::core::Word;

use crate::{Block, Emphasis, Reply, Style};

/// Lines longer than this are tiring to read, however wide the window.
const WIDEST_TEXT: usize = 100;

/// What to do when whoever reads standard output has closed it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhenUnread {
    /// Fail the write, which ends the command quietly.
    Stop,
    /// Drop the output, so that the exit code is still the command's answer.
    Finish,
}

/// Standard output, which ignores a closed pipe under [`WhenUnread::Finish`].
struct Pipe(Stdout, WhenUnread);

impl Pipe {
    fn ignores(&self, error: &io::Error) -> bool {
        error.kind() == ErrorKind::BrokenPipe && self.1 == WhenUnread::Finish
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or_else(|error| if self.ignores(&error) { Ok(bytes.len()) } else { Err(error) })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or_else(|error| if self.ignores(&error) { Ok(()) } else { Err(error) })
    }
}

pub struct Screen {
    out: BufWriter<Pipe>,
    pub capabilities: Capabilities,
}

/// What the screen is able to show.
#[derive(Clone, Copy)]
pub struct Capabilities {
    pub is_terminal: bool,
    pub has_colour: bool,
    /// Whether a terminal may be sent codes that move its cursor.
    pub obeys_escapes: bool,
}

/// Whether the terminal would show escape codes as they are.
pub fn is_dumb() -> bool {
    std::env::var("TERM").is_ok_and(|name| ["dumb", "cons25", "emacs"].contains(&&*name))
}

impl Screen {
    pub fn new(plain: bool, when_unread: WhenUnread) -> Screen {
        let is_terminal = io::stdout().is_terminal();
        // Making the stream also switches on colour codes in a Windows console.
        let has_colour = is_terminal
            && !plain
            && AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
        Screen {
            out: BufWriter::with_capacity(1 << 16, Pipe(io::stdout(), when_unread)),
            capabilities: Capabilities { is_terminal, has_colour, obeys_escapes: !plain && !is_dumb() },
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn out(&mut self) -> &mut impl Write {
        &mut self.out
    }

    pub fn line(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{text}")
    }

    pub fn text(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        self.out.write_all(text.as_ref().as_bytes())
    }

    /// A line that may hold colour codes.
    pub fn styled_line(&mut self, text: &str) -> io::Result<()> {
        self.line(self.capabilities.styled(text))
    }

    pub fn reply(&mut self, reply: &Reply) -> io::Result<()> {
        self.text(self.capabilities.reply(reply))
    }
}

impl Capabilities {
    pub fn can_edit_lines(self) -> bool {
        self.is_terminal && self.obeys_escapes
    }

    /// The text without its colour codes, unless they are wanted.
    pub fn styled(self, text: &str) -> String {
        if self.has_colour { text.to_owned() } else { anstream::adapter::strip_str(text).to_string() }
    }

    /// The size of the window in columns and rows, if there is one.
    pub fn window(self) -> Option<(usize, usize)> {
        let size = self.is_terminal.then(|| terminal_size::terminal_size_of(io::stdout())).flatten();
        size.map(|(columns, rows)| (columns.0.into(), rows.0.into()))
    }

    /// The reply, wrapped and coloured for this screen.
    pub fn reply(self, reply: &Reply) -> String {
        let mut out = String::with_capacity(reply.blocks().iter().map(|block| block.text().len() + 1).sum());
        let width = self.window().map(|(columns, _)| columns.saturating_sub(1).clamp(10, WIDEST_TEXT));
        for block in reply.blocks() {
            let stressed = (self.has_colour && !block.emphasis().is_empty()).then(|| stressed(block));
            let text = stressed.as_deref().unwrap_or(block.text());
            let wrapped = width.filter(|_| block.style() != Style::Art).map(|width| wrap(text, width));
            let text = wrapped.as_deref().unwrap_or(text);
            if self.has_colour {
                let style = colour_of(block.style());
                out += &format!("{style}{text}{style:#}\n");
            } else {
                out.extend([text, "\n"]);
            }
        }
        out
    }
}

fn colour_of(style: Style) -> anstyle::Style {
    match style {
        Style::Heading => anstyle::Style::new().bold(),
        Style::Note => AnsiColor::Cyan.on_default(),
        Style::Picture => anstyle::Style::new().italic(),
        Style::Refusal => AnsiColor::Yellow.on_default(),
        Style::Ending => AnsiColor::Magenta.on_default().bold(),
        Style::Text | Style::Art | Style::Choice => anstyle::Style::new(),
    }
}

/// The text, with codes that switch italics and bold on and off. Wrapping does not count them.
fn stressed(block: &Block) -> String {
    let is_bold = colour_of(block.style()).get_effects().contains(anstyle::Effects::BOLD);
    let mut codes: Vec<(usize, &str)> = Vec::new();
    for (range, emphasis) in block.emphasis() {
        match emphasis {
            Emphasis::Strong if is_bold => {}
            Emphasis::Strong => codes.extend([(range.start, "\x1b[1m"), (range.end, "\x1b[22m")]),
            Emphasis::Light => codes.extend([(range.start, "\x1b[3m"), (range.end, "\x1b[23m")]),
        }
    }
    codes.sort_by_key(|&(at, _)| at);
    let (mut text, mut done) = (String::new(), 0);
    for (at, code) in codes {
        text.extend([&block.text()[std::mem::replace(&mut done, at)..at], code]);
    }
    text + &block.text()[done..]
}

fn wrap(text: &str, width: usize) -> String {
    textwrap::fill(text, textwrap::Options::new(width).word_separator(WordSeparator::Custom(words)))
}

/// Breaks after spaces and between Chinese characters, but keeps punctuation with its word.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let is_wide = |c: char| c >= '\u{2E80}';
    let may_break = move |before: char, after: char| {
        after != ' '
            && (before == ' ' || is_wide(before) || is_wide(after))
            && !"，。、；：！？）」』…—,.;:!?)\"".contains(after)
            && !"（「『(".contains(before)
            || before == ' ' && after == '"'
    };
    let pairs = line.chars().zip(line.char_indices().skip(1));
    let ends = pairs
        .filter(move |&(before, (_, after))| may_break(before, after))
        .map(|(_, (at, _))| at)
        .chain([line.len()]);
    Box::new(ends.scan(0, move |start, end| Some(Word::from(&line[std::mem::replace(start, end)..end]))))
}

#[cfg(test)]
mod tests {
    use super::wrap;

    #[test]
    fn chinese_wraps_by_width_and_no_line_starts_with_punctuation() {
        assert_eq!(wrap("一二三四五，六七八", 10), "一二三四\n五，六七八");
        assert_eq!(wrap("one two \"three\"", 8), "one two\n\"three\"");
    }
}
