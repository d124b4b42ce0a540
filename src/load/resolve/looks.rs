//! Resolves pictures and the theme. A picture is lowered to its `alt` text with the file inserted, so that
//! `Show` is a `Say`.

use super::resolver::Resolver;
use crate::base::lang::say;
use crate::base::lang::words::{nearest, quotable};
use crate::base::problem::{Code, Problem, Span};
use crate::load::assets::{has_extension, path_within_folder, picture_type};
use crate::load::syntax::{Str, schema};
use crate::world::{Color, GENERIC_FONTS, Insert, Text, Theme, Wording};

impl Resolver<'_> {
    pub fn picture(&mut self, written: &schema::Picture) -> Option<Text> {
        let (lang, alt) = (self.lang, self.text(&written.alt));
        if alt.wordings.all().any(|wording| wording.words.is_empty() && wording.inserts.is_empty()) {
            self.bad_value(alt.span, say!(lang, EmptyAlt), say!(lang, EmptyAltHelp));
        }
        let file = self.asset_path(&written.file)?;
        if picture_type(&file).is_none() {
            let message = say!(lang, NotAPicture, file = quotable(&file));
            self.bad_value(file.span, message, say!(lang, PictureKinds));
            return None;
        }
        let picture = (0, Insert::Picture(self.found.assets.add_picture(file)));
        let wordings = alt.wordings.map(|wording| Wording {
            words: wording.words.clone(),
            inserts: [picture.clone()].into_iter().chain(wording.inserts.iter().cloned()).collect(),
        });
        Some(Text { wordings, span: alt.span })
    }

    pub fn optional_picture(&mut self, written: &Option<Box<schema::Picture>>) -> Option<Box<Text>> {
        self.picture(written.as_ref()?).map(Box::new)
    }

    pub fn cover_and_theme(&mut self, cover: &Option<schema::Picture>, theme: &schema::Theme) {
        self.world.looks.cover = cover.as_ref().and_then(|cover| self.picture(cover));
        let [background, text, accent] =
            [&theme.background, &theme.text, &theme.accent].map(|written| self.color(written.as_ref()?));
        let fonts = theme.font.as_ref().map(|font| self.fonts(font)).unwrap_or_default();
        self.world.looks.theme = Theme { background, text, accent, fonts };
        match theme.css.as_ref().and_then(|file| self.asset_path(file)) {
            Some(file) if !has_extension(&file, "css") => {
                let message = say!(self.lang, NotAStyleSheet, file = quotable(&file));
                self.bad_value(file.span, message, say!(self.lang, NotAStyleSheetHelp));
            }
            file => self.found.assets.style_sheet = file,
        }
    }

    fn asset_path(&mut self, written: &Str) -> Option<Str> {
        let path = path_within_folder(written);
        if path.is_none() {
            let message = say!(self.lang, OutsideFolder, file = quotable(written));
            self.bad_value(written.span, message, say!(self.lang, OutsideFolderHelp));
        }
        Some(Str { value: path?.into(), span: written.span })
    }

    fn color(&mut self, written: &Str) -> Option<(Color, Span)> {
        let (lang, color) = (self.lang, Color::parse(written));
        if color.is_none() {
            let fix = Some(format!("#{}", written.trim())).filter(|fix| Color::parse(fix).is_some());
            let problem = Problem::new(Code::BadValue, say!(lang, BadColor, color = quotable(written)));
            self.suggest(written.span, problem.with_help(say!(lang, BadColorHelp)), fix.as_deref());
        }
        Some((color?, written.span))
    }

    /// The families of a list such as `Palatino, "Book Antiqua", serif`.
    fn fonts(&mut self, written: &Str) -> Vec<String> {
        let lang = self.lang;
        let names: Vec<&str> = written.split(',').map(|name| name.trim().trim_matches(['"', '\''])).collect();
        let is_name =
            |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || " -_.".contains(c));
        let meant = match &*written.to_lowercase() {
            "sans" => Some("sans-serif"),
            "mono" => Some("monospace"),
            other => {
                nearest(other, GENERIC_FONTS).filter(|&generic| generic != written.value && names.len() == 1)
            }
        };
        if meant.is_some() || !names.iter().all(is_name) {
            let problem = Problem::new(Code::BadValue, say!(lang, BadFont, font = quotable(written)));
            self.suggest(written.span, problem.with_help(say!(lang, BadFontHelp)), meant);
        }
        names.into_iter().map(String::from).collect()
    }
}
