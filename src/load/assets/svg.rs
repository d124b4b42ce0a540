//! Checks that a file is an SVG drawing, and leaves out what is only for its author.

use xmlparser::{ElementEnd, Token, Tokenizer};

use super::css;
use crate::base::lang::words::printable;
use crate::base::lang::{Lang, say};
use crate::world::Image;

pub const MEDIA_TYPE: &str = "image/svg+xml";

/// Leaves out comments, and the attributes in which Inkscape records paths of the author's machine. The error tells
/// the author what to mend.
pub fn read(bytes: &[u8], lang: Lang) -> Result<Image, String> {
    let source = std::str::from_utf8(bytes).map_err(|_| say!(lang, SaveAsUtf8))?;
    let mut text = String::new();
    let mut copied = 0;
    let mut open = Vec::new();
    let mut elements = 0;
    let mut root = Vec::new();
    for token in Tokenizer::from(source) {
        let mut replacement = None;
        let token = token.map_err(|error| say!(lang, BadXml, place = error.pos()))?;
        match token {
            Token::ElementStart { local, .. } if elements == 0 && local.as_str() != "svg" => break,
            Token::ElementStart { local, .. } => {
                open.push(local.as_str());
                elements += 1;
            }
            Token::ElementEnd { end: ElementEnd::Empty, .. } => drop(open.pop()),
            Token::ElementEnd { end: ElementEnd::Close(_, local), .. } => {
                if let Some(name) = open.pop().filter(|&name| name != local.as_str()) {
                    return Err(say!(lang, UnclosedElement, name = printable(name)));
                }
            }
            Token::Attribute { prefix, local, value, .. } => {
                if matches!(prefix.as_str(), "inkscape" | "sodipodi") {
                    replacement = Some(String::new());
                }
                if elements == 1 {
                    root.push((local.as_str(), value.as_str()));
                }
            }
            Token::Comment { .. } => replacement = Some(String::new()),
            Token::Text { text } if open.last() == Some(&"style") => {
                replacement = css::without_comments(&text)
            }
            Token::Cdata { text, .. } if open.last() == Some(&"style") => {
                replacement = css::without_comments(&text).map(|sheet| format!("<![CDATA[{sheet}]]>"));
            }
            _ => {}
        }
        if let Some(replacement) = replacement {
            text.extend([&source[copied..token.span().start()], &replacement]);
            copied = token.span().end();
        }
    }
    if let Some(name) = open.pop() {
        return Err(say!(lang, UnclosedElement, name = printable(name)));
    }
    // A browser draws nothing without the namespace. Illustrator writes it as an entity.
    if !root.iter().any(|&(_, value)| matches!(value, "http://www.w3.org/2000/svg" | "&ns_svg;")) {
        return Err(say!(lang, SvgRoot));
    }
    text += &source[copied..];
    Ok(Image { media_type: MEDIA_TYPE, size: size(&root), bytes: text.into_bytes().into() })
}

/// From the root's `width` and `height` if they are in pixels, and else from its `viewBox`.
fn size(root: &[(&str, &str)]) -> Option<(u32, u32)> {
    let attribute = |wanted| root.iter().find(|&&(name, _)| name == wanted).map(|&(_, value)| value);
    let pixels =
        |value: &str| value.trim_end_matches("px").parse::<f64>().ok().map(|value| value.ceil() as u32);
    let stated = attribute("width").and_then(pixels).zip(attribute("height").and_then(pixels));
    stated.or_else(|| {
        let mut sides = attribute("viewBox")?.split([' ', ',']).filter(|part| !part.is_empty()).skip(2);
        Some((pixels(sides.next()?)?, pixels(sides.next()?)?))
    })
}
