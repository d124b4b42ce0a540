//! The colours of a grid.

use anstyle::{Ansi256Color, AnsiColor};

use super::screen::Capabilities;
use crate::grid::draw::{GridPicture, Mark};

impl Capabilities {
    pub fn draw(self, picture: &GridPicture, columns: usize) -> String {
        picture.text(columns, &|mark, heat, text| self.paint(mark, heat, text))
    }

    /// Colours one cell of a grid.
    fn paint(self, mark: Mark, heat: f32, text: &str) -> String {
        const COOL_TO_HOT: [u8; 10] = [33, 39, 44, 43, 77, 148, 184, 214, 208, 202];
        let style = match mark {
            _ if !self.has_colour => return text.to_owned(),
            Mark::Wall => Ansi256Color(242).on(Ansi256Color(242)),
            Mark::Floor => anstyle::Style::new().dimmed(),
            Mark::Start | Mark::Goal => AnsiColor::Black.on(AnsiColor::Yellow).bold(),
            Mark::Route => AnsiColor::Black.on(AnsiColor::Green).bold(),
            Mark::Abandoned => AnsiColor::Red.on_default(),
            Mark::Number(_) => AnsiColor::Black.on(Ansi256Color(COOL_TO_HOT[(heat * 9.0) as usize])),
        };
        format!("{style}{text}{style:#}")
    }
}
