//! The colours and font that an author chose for the page.

use std::fmt;

use crate::base::problem::Span;

/// The least contrast that WCAG 2 allows for text at level AA.
pub const MIN_CONTRAST: f64 = 4.5;

/// The font families that every browser has.
pub const GENERIC_FONTS: [&str; 6] = ["serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color([u8; 3]);

#[derive(Clone, Debug, Default)]
pub struct Theme {
    pub background: Option<(Color, Span)>,
    pub text: Option<(Color, Span)>,
    pub accent: Option<(Color, Span)>,
    /// Font families, the first choice first.
    pub fonts: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub background: Color,
    pub text: Color,
    pub accent: Color,
}

const BLACK: Color = Color([0; 3]);
const WHITE: Color = Color([255; 3]);
/// The page's own colours, as in `web/page/base.css`.
const LIGHT: Palette = Palette {
    background: Color([0xFA, 0xF6, 0xEC]),
    text: Color([0x29, 0x23, 0x1B]),
    accent: Color([0x96, 0x37, 0x1C]),
};
const DARK: Palette = Palette {
    background: Color([0x1A, 0x18, 0x15]),
    text: Color([0xE9, 0xE1, 0xD1]),
    accent: Color([0xE8, 0xAC, 0x5F]),
};

impl Theme {
    /// The author's colours, with legible ones for those left out. `None` if the author chose none.
    pub fn palette(&self) -> Option<Palette> {
        let [background, text, accent] =
            [self.background, self.text, self.accent].map(|written| written.map(|(color, _)| color));
        let is_dark = match background {
            Some(background) => background.is_dark(),
            None => !text.or(accent)?.is_dark(),
        };
        let (stock, strongest) = if is_dark { (DARK, WHITE) } else { (LIGHT, BLACK) };
        let background = background.unwrap_or(stock.background);
        let text = text.unwrap_or(stock.text.legible_on(background).unwrap_or(strongest));
        let accent = accent.unwrap_or(stock.accent.legible_on(background).unwrap_or(text));
        Some(Palette { background, text, accent })
    }
}

impl Color {
    /// Reads `#rrggbb` or `#rgb`.
    pub fn parse(written: &str) -> Option<Color> {
        let digits = written.strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8));
        match digits.collect::<Option<Vec<u8>>>()?[..] {
            [r, g, b] => Some(Color([r * 17, g * 17, b * 17])),
            [r1, r0, g1, g0, b1, b0] => Some(Color([r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0])),
            _ => None,
        }
    }

    /// WCAG 2's contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Color) -> f64 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    /// This colour, if text in it can be read on that background.
    pub fn legible_on(self, background: Color) -> Option<Color> {
        (self.contrast(background) >= MIN_CONTRAST).then_some(self)
    }

    /// The nearest shade of this colour that can be read on that background.
    pub fn made_legible_on(self, background: Color) -> Color {
        let strongest = if background.is_dark() { WHITE } else { BLACK };
        (0..100).find_map(|percent| self.mix(strongest, percent).legible_on(background)).unwrap_or(strongest)
    }

    pub fn is_dark(self) -> bool {
        self.contrast(WHITE) > self.contrast(BLACK)
    }

    /// The colour that lies `percent` of the way from this one to the other.
    pub fn mix(self, other: Color, percent: u32) -> Color {
        let channel =
            |at: usize| (u32::from(self.0[at]) * (100 - percent) + u32::from(other.0[at]) * percent) / 100;
        Color([0, 1, 2].map(|at| channel(at) as u8))
    }

    fn luminance(self) -> f64 {
        let [r, g, b] = self.0.map(|channel| {
            let share = f64::from(channel) / 255.0;
            if share <= 0.04045 { share / 12.92 } else { ((share + 0.055) / 1.055).powf(2.4) }
        });
        0.2126 * r + 0.7152 * g + 0.0722 * b
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}
