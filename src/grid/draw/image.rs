//! Grids as SVG and PNG.

use std::fmt::Write;

use super::picture::{GridPicture, Mark};
use crate::world::Cell;

/// Beyond this an SVG is too heavy for a browser, and a PNG serves better.
pub const MAX_SVG_CELLS: usize = 1 << 21;

type Rgb = [u8; 3];

/// Floor, wall, start, goal, route, abandoned; the heat map's shades follow.
const COLOURS: [Rgb; 6] =
    [[250, 248, 242], [44, 48, 58], [20, 150, 80], [120, 60, 200], [214, 40, 57], [170, 196, 226]];
const SHADES: usize = 64;
const HEAT: [Rgb; 4] = [[120, 170, 235], [130, 215, 190], [245, 230, 120], [250, 165, 90]];

fn palette() -> Vec<Rgb> {
    let shade = |shade: usize| {
        let (stop, part) = (shade * (HEAT.len() - 1) / SHADES, shade * (HEAT.len() - 1) % SHADES);
        let mix = |from: u8, to: u8| (usize::from(from) * (SHADES - part) + usize::from(to) * part) / SHADES;
        [0, 1, 2].map(|channel| mix(HEAT[stop][channel], HEAT[stop + 1][channel]) as u8)
    };
    COLOURS.into_iter().chain((0..SHADES).map(shade)).collect()
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl GridPicture<'_> {
    /// A position in the palette.
    fn colour(&self, mark: Mark) -> u8 {
        match mark {
            Mark::Floor => 0,
            Mark::Wall => 1,
            Mark::Start => 2,
            Mark::Goal => 3,
            Mark::Route => 4,
            Mark::Abandoned => 5,
            Mark::Number(number) => {
                let shade = u64::from(number) * (SHADES as u64 - 1) / u64::from(self.highest_number.max(1));
                COLOURS.len() as u8 + shade as u8
            }
        }
    }

    /// Pixels for each cell, so that the picture is about a thousand across.
    fn scale(&self) -> usize {
        (1000 / self.size().0.max(self.size().1)).clamp(1, 32)
    }

    pub fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let (scale, (width, height)) = (self.scale(), self.size());
        let mut pixels = Vec::with_capacity(width * height * scale * scale);
        for y in 1..=height as u32 {
            let start = pixels.len();
            let colours = (1..=width as u32).map(|x| self.colour(self.mark(Cell { x, y })));
            pixels.extend(colours.flat_map(|colour| std::iter::repeat_n(colour, scale)));
            for _ in 1..scale {
                pixels.extend_from_within(start..start + width * scale);
            }
        }
        // A line one pixel wide vanishes when a large picture is shrunk to fit the screen.
        let pen = width.max(height) / 700;
        for cell in self.route.iter().filter(|_| pen > 0) {
            let around = |centre: u32, side: usize| {
                (centre as usize - 1).saturating_sub(pen)..(centre as usize + pen).min(side)
            };
            for y in around(cell.y, height) {
                pixels[y * width..][around(cell.x, width)].fill(self.colour(Mark::Route));
            }
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, (width * scale) as u32, (height * scale) as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette().concat());
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        writer.finish().map(|()| bytes)
    }

    pub fn svg(&self) -> String {
        const LARGEST_NUMBERED: usize = 60;
        let (scale, (width, height), palette) = (self.scale(), self.size(), palette());
        // The route is drawn as a line, over whatever its cells would otherwise show.
        let under = |cell| match self.mark(cell) {
            Mark::Route => self.number(cell).map_or(Mark::Floor, Mark::Number),
            mark => mark,
        };
        let (mut paths, mut numbers) = (vec![String::new(); palette.len()], String::new());
        for y in 0..height as u32 {
            let marks: Vec<Mark> = (1..=width as u32).map(|x| under(Cell { x, y: y + 1 })).collect();
            let mut x = 0;
            for run in marks.chunk_by(|&a, &b| self.colour(a) == self.colour(b)) {
                let _ = write!(paths[usize::from(self.colour(run[0]))], "M{x} {y}h{0}v1h-{0}z", run.len());
                x += run.len();
            }
            for (x, mark) in marks.iter().enumerate().filter(|_| width.max(height) <= LARGEST_NUMBERED) {
                if let Mark::Number(number) = mark {
                    let _ =
                        write!(numbers, r#"<text x="{}" y="{}">{number}</text>"#, x * 20 + 10, y * 20 + 13);
                }
            }
        }
        let size = format!(r#"width="{}" height="{}""#, width * scale, height * scale);
        let mut svg =
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">"#);
        let _ = writeln!(svg, "\n<rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>", hex(palette[0]));
        for (path, &colour) in paths.iter().zip(&palette).skip(1).filter(|(path, _)| !path.is_empty()) {
            let _ =
                writeln!(svg, r#"<path fill="{}" shape-rendering="crispEdges" d="{path}"/>"#, hex(colour));
        }
        if !self.route.is_empty() {
            let points: Vec<String> =
                self.route.iter().map(|cell| format!("{}.5,{}.5", cell.x - 1, cell.y - 1)).collect();
            let pen = (width.max(height) as f32 / 400.0).max(0.3);
            let opacity = if numbers.is_empty() { 1.0 } else { 0.55 };
            let colour = hex(COLOURS[4]);
            let style = format!(r#"fill="none" stroke="{colour}" stroke-width="{pen}" opacity="{opacity}""#);
            let joins = r#"stroke-linejoin="round" stroke-linecap="round""#;
            let _ = writeln!(svg, r#"<polyline {style} {joins} points="{}"/>"#, points.join(" "));
        }
        svg + r#"<g transform="scale(0.05)" font-family="sans-serif" font-size="9" text-anchor="middle">"#
            + &numbers
            + "</g>\n</svg>\n"
    }
}
