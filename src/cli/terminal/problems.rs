//! Shows problems with their source lines, and notes, on standard error.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::base::lang::words::printable;
use crate::base::lang::{Lang, Msg};
use crate::{Problem, Severity};

/// With colour codes, which the streams remove where they are not wanted.
pub fn render(problem: &Problem, lang: Lang, code: Option<&str>) -> String {
    let level = match problem.severity() {
        Severity::Error => Level::ERROR.with_name(Msg::LabelError.text(lang)),
        Severity::Warning => Level::WARNING.with_name(Msg::LabelWarning.text(lang)),
    };
    let title = level.primary_title(printable(problem.message()));
    let mut group = Group::with_title(if let Some(code) = code { title.id(code) } else { title });
    if let Some(location) = problem.location() {
        let [before, marked, after] = location.excerpt();
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let snippet =
            Snippet::source([before, marked, after].concat()).line_start(location.line()).annotation(mark);
        group = group.element(snippet.path(location.file()));
    }
    // Load errors name their other places in the message.
    for related in problem.related().iter().filter(|_| code.is_some()) {
        let text = format!("{}: {}", related.location, printable(&related.message));
        group = group.element(Level::NOTE.with_name(Msg::LabelNote.text(lang)).message(text));
    }
    let note = |label: Msg, text: String| Level::HELP.with_name(label.text(lang)).message(text);
    let commands = problem.commands().filter(|commands| !commands.is_empty());
    group = group.elements(commands.map(|commands| note(Msg::LabelCommands, commands.join(". "))));
    group = group.elements(problem.help().map(|help| note(Msg::LabelHelp, printable(help).into_owned())));
    let rendered = Renderer::styled().render(&[group]);
    // A snippet works out its own column, which is wrong if the line was cut.
    problem.location().map_or(rendered.clone(), |at| {
        let guessed = format!("{}:{}:{}\n", at.file(), at.line(), at.excerpt()[0].chars().count() + 1);
        rendered.replacen(&guessed, &format!("{at}\n"), 1)
    })
}

pub fn print(problem: &Problem, lang: Lang) {
    // If standard error is closed there is nobody to tell.
    let _ = writeln!(anstream::stderr(), "{}", render(problem, lang, None));
}

fn labelled(label: Msg, text: &str, lang: Lang) {
    let _ = writeln!(anstream::stderr(), "{}: {}", label.text(lang), printable(text));
}

pub fn note(text: &str, lang: Lang) {
    labelled(Msg::LabelNote, text, lang);
}

pub fn notes(texts: &[String], lang: Lang) {
    texts.iter().for_each(|text| note(text, lang));
}

pub fn warn(text: &str, lang: Lang) {
    labelled(Msg::LabelWarning, text, lang);
}
