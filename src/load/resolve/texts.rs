//! Resolves texts, word lists and descriptions.

use super::conditions::Usage;
use super::resolver::Resolver;
use super::scope::Subjects;
use super::wording::reflow;
use crate::load::syntax::{Str, Translated, schema};
use crate::world::{Description, Localized, Text, Variant};

impl Resolver<'_> {
    pub fn localized<T, U>(
        &mut self,
        written: &Translated<T>,
        mut convert: impl FnMut(&mut Self, &T) -> U,
    ) -> Localized<U> {
        let entries = match written {
            Translated::One(value) => return Localized::Everywhere(convert(self, value)),
            Translated::Many(entries) => &entries.0,
        };
        let mut seen = rustc_hash::FxHashSet::default();
        let values = entries.iter().map(|(tag, value)| {
            if !seen.insert(tag.to_ascii_lowercase()) {
                self.repeated(tag);
            }
            (tag.as_str().into(), convert(self, value))
        });
        Localized::ByLanguage(values.collect())
    }

    pub fn text(&mut self, written: &schema::Text) -> Text {
        let mut first = None;
        let wordings = self.localized(written, |resolver, words| {
            first.get_or_insert(words.span);
            resolver.wording(words)
        });
        Text { wordings, span: first.unwrap_or_default() }
    }

    pub fn texts(&mut self, written: &[schema::Text]) -> Vec<Text> {
        written.iter().map(|text| self.text(text)).collect()
    }

    pub fn optional_text(&mut self, written: &Option<schema::Text>) -> Option<Text> {
        written.as_ref().map(|text| self.text(text))
    }

    pub fn words(&mut self, written: &Option<schema::Words>) -> Localized<Vec<String>> {
        let Some(words) = written else { return Localized::default() };
        self.localized(words, |_, list| list.iter().map(|word| reflow(word)).collect())
    }

    /// A text in which `{item}` and `{second}` mean these.
    pub fn text_about(&mut self, subjects: Subjects, written: &Option<schema::Text>) -> Option<Text> {
        let outer = std::mem::replace(&mut self.scope.subjects, subjects);
        let text = self.optional_text(written);
        self.scope.subjects = outer;
        text
    }

    pub fn description(
        &mut self,
        id: &Str,
        [name, text]: [&Option<schema::Text>; 2],
        picture: &Option<Box<schema::Picture>>,
        variants: &[schema::Variant],
        also: &[schema::Also],
    ) -> Description {
        let name = self.text_about(Subjects::Name, name).unwrap_or_else(|| Text::literal(id, id.span));
        let text = self.optional_text(text);
        let picture = self.optional_picture(picture);
        let variants = variants.iter().map(|variant| Variant {
            when: self.conditions(&variant.when, Usage::Elsewhere),
            name: self.text_about(Subjects::Name, &variant.name),
            text: self.optional_text(&variant.text),
            picture: self.optional_picture(&variant.picture),
        });
        let variants = variants.collect();
        let also =
            also.iter().map(|also| (self.conditions(&also.when, Usage::Elsewhere), self.text(&also.text)));
        Description { name, text, picture, variants, also: also.collect() }
    }
}
