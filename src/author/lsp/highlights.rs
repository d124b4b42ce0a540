//! Semantic tokens: the colours of a text, from the loader's own lexer and the ids that it found.

use std::ops::Range;

use super::protocol::PositionEncoding;
use crate::load::syntax::lexer::{Kind, Lexer};

/// In the order of [`Highlight`].
pub const LEGEND: [&str; 7] =
    ["comment", "string", "variable", "property", "enumMember", "number", "keyword"];

#[derive(Clone, Copy)]
enum Highlight {
    Comment,
    Prose,
    Id,
    Field,
    Variant,
    Number,
    Keyword,
}

/// `ids` are where ids are written, in order. One that is only a part of its string, as in `{coins}`, is set off.
fn highlights(text: &str, ids: &[Range<usize>]) -> Vec<(Range<usize>, Highlight)> {
    let (mut lexer, mut found, mut end) = (Lexer::new(text), Vec::new(), 0);
    loop {
        let token = lexer.token();
        let (mut range, written) = (token.range.clone(), &text[token.range]);
        found.push((end..range.start, Highlight::Comment));
        end = range.end;
        let highlight = match token.kind {
            Kind::End => return found,
            Kind::String => {
                let inside = &ids[ids.partition_point(|id| id.start < range.start)..];
                let mut whole = Highlight::Prose;
                for id in inside.iter().take_while(|id| id.end <= end) {
                    if id.len() + 3 >= written.len() {
                        whole = Highlight::Id;
                    } else if id.start >= range.start {
                        found
                            .extend([(range.start..id.start, Highlight::Prose), (id.clone(), Highlight::Id)]);
                        range.start = id.end;
                    }
                }
                whole
            }
            Kind::Word if matches!(written, "true" | "false") => Highlight::Keyword,
            Kind::Word if written.starts_with(char::is_uppercase) => Highlight::Variant,
            Kind::Word if written.starts_with(char::is_alphabetic) => Highlight::Field,
            Kind::Word => Highlight::Number,
            _ => continue,
        };
        found.push((range, highlight));
    }
}

/// Five numbers for each token, as the protocol has them. No token holds a line break, or is only spaces.
pub fn semantic_tokens(text: &str, ids: &[Range<usize>], encoding: PositionEncoding) -> Vec<usize> {
    let width = |text: &str| text.chars().map(|c| encoding.width(c)).sum::<usize>();
    let (mut data, mut previous) = (Vec::new(), 0);
    for (range, highlight) in highlights(text, ids) {
        let mut start = range.start;
        for line in text[range].split_inclusive('\n') {
            if !line.trim().is_empty() {
                let skipped = &text[previous..start];
                let columns = width(skipped.rsplit('\n').next().unwrap_or_default());
                let length = width(line.trim_end_matches('\n'));
                data.extend([skipped.matches('\n').count(), columns, length, highlight as usize, 0]);
                previous = start;
            }
            start += line.len();
        }
    }
    data
}

#[cfg(test)]
mod tests {
    use super::{LEGEND, PositionEncoding, semantic_tokens};

    #[test]
    fn tokens_are_split_at_lines_and_ids_and_counted_in_the_editors_units() {
        let text = "Rooms(a: \"😀\n{n}\", /* c */ b: \"n\",\n  c: -1)";
        let ids = [text.find("n}").unwrap(), text.find("n\",").unwrap()].map(|at| at..at + 1);
        let data = semantic_tokens(text, &ids, PositionEncoding::Utf16);
        let tokens: Vec<_> =
            data.chunks(5).map(|token| (token[0], token[1], token[2], LEGEND[token[3]])).collect();
        let wanted = [
            (0, 0, 5, "enumMember"),
            (0, 6, 1, "property"),
            (0, 3, 3, "string"),
            (1, 0, 1, "string"),
            (0, 1, 1, "variable"),
            (0, 1, 2, "string"),
            (0, 3, 9, "comment"),
            (0, 9, 1, "property"),
            (0, 3, 3, "variable"),
            (1, 2, 1, "property"),
            (0, 3, 2, "number"),
        ];
        assert_eq!(tokens, wanted);
    }
}
