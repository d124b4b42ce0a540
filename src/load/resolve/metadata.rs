//! Resolves a world's title, limits, replaced messages and the like.

use super::resolver::Resolver;
use super::scope::Subjects;
use crate::base::lang::say;
use crate::base::lang::words::{nearest, quotable};
use crate::base::problem::{Code, Problem};
use crate::load::syntax::schema::{self, GridFile, RoomsFile};
use crate::load::syntax::{Spanned, Str};
use crate::world::{REPLACEABLE, World};

impl Resolver<'_> {
    /// Adds to a map's world what its `Grid(…)` file says.
    pub fn grid_metadata(mut self, file: &GridFile) -> Option<World> {
        self.world.title = self.optional_text(&file.title).or(self.world.title.take());
        self.world.intro = self.optional_text(&file.intro);
        self.cover_and_theme(&file.cover, &file.theme);
        self.world.goal_span = file.map.span;
        self.set_move_limit(&file.move_limit);
        self.finish()
    }

    pub fn metadata(&mut self, main: &RoomsFile) {
        self.world.title = Some(self.text(&main.title));
        self.world.intro = self.optional_text(&main.intro);
        self.world.presentation.author = self.text_about(Subjects::Name, &main.author);
        self.world.presentation.about = self.optional_text(&main.about);
        self.world.presentation.me = self.optional_text(&main.me);
        self.world.looks.status = self.optional_text(&main.status);
        self.cover_and_theme(&main.cover, &main.theme);
        if let Some(ifid) = &main.ifid {
            // The Treaty of Babel's rule; its letters are capitals.
            let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
            if !(8..=63).contains(&ifid.len()) || !ifid.bytes().all(is_allowed) {
                self.fault(Code::BadValue, ifid.span, say!(self.lang, BadIfid));
            }
            self.world.presentation.ifid = Some(ifid.to_ascii_uppercase());
        }
        for (name, text) in &main.messages.0 {
            self.replace_message(name, text);
        }
        self.scope.subjects = Subjects::None;
    }

    fn replace_message(&mut self, name: &Str, text: &schema::Text) {
        let Some(&(_, message, items)) = REPLACEABLE.iter().find(|(known, ..)| *known == name.value) else {
            let known: Vec<&str> = REPLACEABLE.iter().map(|&(known, ..)| known).collect();
            let help = say!(self.lang, ExpectedOneOf, names = known.join(", "));
            let problem =
                Problem::new(Code::UnknownName, say!(self.lang, NoSuchMessage, name = quotable(name)));
            return self.suggest(name.span, problem.with_help(help), nearest(name, known));
        };
        if self.world.presentation.messages.iter().any(|(known, _)| *known == message) {
            self.repeated(name);
        }
        self.scope.subjects = Subjects::Command(items);
        let text = self.text(text);
        self.world.presentation.messages.push((message, text));
    }

    pub fn set_move_limit(&mut self, limit: &Option<Spanned<u32>>) {
        self.world.move_limit = limit.as_ref().map(|limit| limit.value);
        if let Some(Spanned { value: 0, span }) = *limit {
            self.fault(Code::BadValue, span, say!(self.lang, ZeroMoveLimit));
        }
    }
}
