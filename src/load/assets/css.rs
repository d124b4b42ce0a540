//! As much of CSS as it takes to leave out comments, and to tell a style sheet from other text.

/// `None` unless the text is a series of rules whose braces, strings and comments all close.
pub fn without_comments(text: &str) -> Option<String> {
    let mut sheet = String::new();
    let mut rest = text;
    let mut depth = 0_usize;
    while let Some(first) = rest.chars().next() {
        if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/")?.1;
            // An empty comment still parts the tokens on either side of it.
            sheet += "/**/";
            continue;
        }
        let length = match first {
            '"' | '\'' => length_until(rest, first)?,
            '\\' => rest.chars().take(2).map(char::len_utf8).sum(),
            _ if url_argument(rest).is_some_and(|url| !url.starts_with(['"', '\''])) => {
                length_until(rest, ')')?
            }
            _ => first.len_utf8(),
        };
        match first {
            '{' => depth += 1,
            '}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        sheet += &rest[..length];
        rest = &rest[length..];
    }
    let mut rules = sheet.trim_end();
    while let Some(before) = rules.strip_suffix("/**/") {
        rules = before.trim_end();
    }
    let is_whole = rules.is_empty() || rules.ends_with('}') || rules.starts_with('@') && rules.ends_with(';');
    (depth == 0 && is_whole).then(|| rules.to_owned())
}

/// The first `@import`, or `url(…)` that is not inline. This is to tell the author why it would not work: what
/// stops a request is the page's content security policy.
pub fn first_request(sheet: &str) -> Option<&str> {
    let mut rest = sheet;
    while let Some(first) = rest.chars().next() {
        let url = url_argument(rest).map(|url| url.trim_start_matches(['"', '\'']));
        let is_remote = url.is_some_and(|url| strip_keyword(url, "data:").is_none() && !url.starts_with('#'));
        if is_remote || strip_keyword(rest, "@import").is_some() {
            return rest.split_inclusive([')', ';']).next();
        }
        let is_string = matches!(first, '"' | '\'');
        rest = &rest[if is_string { length_until(rest, first)? } else { first.len_utf8() }..];
    }
    None
}

fn strip_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then_some(rest)
}

/// What follows `url(`, if the text starts so.
fn url_argument(text: &str) -> Option<&str> {
    strip_keyword(text, "url(").map(str::trim_start)
}

/// The length up to and including the first `closer` after the start that is not escaped.
fn length_until(text: &str, closer: char) -> Option<usize> {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        if character == closer {
            return Some(at + 1);
        } else if character == '\\' {
            characters.next();
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::{first_request, without_comments};

    #[test]
    fn comments_go_but_strings_and_urls_stay() {
        let sheet = r#"a { content: "/* \" */"; b: url(data:x/*y) }"#;
        assert_eq!(
            without_comments(&format!("/* it's */{sheet} /* end */\n")).unwrap(),
            format!("/**/{sheet}")
        );
        for other in ["PASSWORD=x", "a { b: c", "a {} }", "a {} /* open", "a { b: 'c }"] {
            assert_eq!(without_comments(other), None, "{other}");
        }
    }

    #[test]
    fn only_what_is_not_inline_is_a_request() {
        assert_eq!(first_request("a { b: URL( 'x.png' ) }"), Some("URL( 'x.png' )"));
        assert_eq!(first_request("@import 'x.css'; a {}"), Some("@import 'x.css';"));
        assert_eq!(first_request(r#"a { b: url("data:,x") url(#f); content: "url(x)" }"#), None);
    }
}
