//! What a name in braces stands for in a text.

use super::conditions::Usage;
use super::resolver::{Named, Resolver};
use super::scope::Subjects;
use crate::base::lang::words::fold;
use crate::base::lang::{Msg, say};
use crate::base::problem::Code;
use crate::load::symbols::SymbolKind;
use crate::load::syntax::Str;
use crate::world::{Amount, Article, Branch, Condition, Insert, Quantity, Subject, Test, Wording};

impl Resolver<'_> {
    /// A counter keeps its name even where that has a meaning of its own, such as `item` or `time`.
    pub fn is_counter(&self, name: &str) -> bool {
        self.lookup(name, SymbolKind::Counter).is_some()
    }

    /// A number, a word that agrees with one, the time, or a name such as `{the item}`.
    pub fn insert(&mut self, written: &Str) -> Option<Insert> {
        if let Some((counter, forms)) = written.cut('|') {
            return self.agreeing_word(&counter, &forms);
        }
        let folded = fold(written);
        let (article, noun) = match folded.split_once(' ') {
            Some(("the", noun)) => (Article::Definite, noun),
            Some(("a" | "an", noun)) => (Article::Indefinite, noun),
            _ => (Article::None, &*folded),
        };
        match noun {
            _ if self.is_counter(written) => self.quantity(written).map(Insert::Number),
            "time" if folded == noun => {
                Some(Insert::Time(Amount::Counter(self.story_time(written)?.counter)))
            }
            "item" | "second" | "each" | "room" => {
                let of = self.subject(noun, written)?;
                Some(Insert::Name { of, article, is_capital: written.starts_with(char::is_uppercase) })
            }
            _ => self.quantity(written).map(Insert::Number),
        }
    }

    fn agreeing_word(&mut self, counter: &Str, forms: &Str) -> Option<Insert> {
        let test = Test::IsOne(self.quantity(counter)?);
        let Some((one, many)) = forms.split_once('|').filter(|(_, many)| !many.contains('|')) else {
            self.fault(Code::BadValue, forms.span, say!(self.lang, TwoFormsNeeded));
            return None;
        };
        let [then, otherwise] =
            [one, many].map(|words| Wording { words: words.into(), ..Wording::default() });
        Some(Insert::Branch(Box::new(Branch { test, then, otherwise })))
    }

    fn subject(&mut self, noun: &str, written: &Str) -> Option<Subject> {
        let subject = match (noun, self.scope.subjects, self.scope.each) {
            (_, Subjects::Name, _) => None,
            ("room", ..) => Some(Subject::Room),
            ("each", _, each) => each.map(Subject::This),
            ("item", Subjects::This(item), _) => Some(Subject::This(item)),
            ("item", Subjects::Command(1..), _) => Some(Subject::Item),
            ("second", Subjects::Command(2..), _) => Some(Subject::Second),
            _ => None,
        };
        match subject {
            Some(Subject::Item) => self.scope.named_in_text = self.scope.named_in_text.max(1),
            Some(Subject::Second) => self.scope.named_in_text = 2,
            Some(Subject::This(_) | Subject::Room) => {}
            None => self.fault(Code::UnknownName, written.span, say!(self.lang, NothingToName, name = noun)),
        }
        subject
    }

    /// Unlike `$item` in a condition, `{item.price}` and `{number}` make no copies, and do not narrow their rule.
    fn quantity(&mut self, written: &Str) -> Option<Quantity> {
        let bare = |name: &str| fold(name.strip_prefix('$').unwrap_or(name)).into_owned();
        if bare(written) == "number" && !self.is_counter(written) {
            return self.typed_number(written.span).map(|_| Quantity::Typed);
        }
        let is_variable = |(owner, _): &(Str, Str)| ["item", "second", "each"].contains(&&*bare(owner));
        let Some((owner, counter)) = written.cut('.').filter(is_variable) else {
            return self.amount(written).map(Quantity::Amount);
        };
        let (subject, name) = (self.subject(&bare(&owner), &owner), self.item_counter(&counter)?);
        Some(match subject? {
            Subject::This(item) => {
                Quantity::Amount(self.world.items[item].counter(name).unwrap_or(Amount::Constant(0)))
            }
            subject => Quantity::OfCommand(usize::from(subject == Subject::Second), name),
        })
    }

    /// What follows `if`: a flag or a named condition, perhaps after `not`.
    pub fn test(&mut self, written: &Str) -> Option<Condition> {
        let negated = written.cut(' ').filter(|(word, _)| fold(word) == "not").map(|(_, name)| name);
        let name = negated.as_ref().unwrap_or(written);
        let condition = match self.lookup(name, SymbolKind::Flag) {
            Some(Named::Condition(_)) => self.named_condition(name, Usage::Elsewhere, 0)?,
            _ => self.find(name, SymbolKind::Flag, Msg::KindFlagOrCondition, |named| match named {
                Named::Flag(flag) => Some(Condition::Flag(flag)),
                // Only so that its name can be suggested.
                Named::Condition(_) => Some(Condition::All([].into())),
                _ => None,
            })?,
        };
        Some(if negated.is_some() { condition.negated() } else { condition })
    }
}
