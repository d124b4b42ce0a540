//! Lowers the time of day to a counter of steps, and a rule that adds one.

use super::conditions::Usage;
use super::resolver::Resolver;
use crate::base::lang::say;
use crate::base::lang::words::quotable;
use crate::base::problem::Code;
use crate::load::syntax::{Spanned, Str, schema};
use crate::world::{Condition, Effect, Origin, Phase, Rule, StoryTime, TimeOfDay};

impl Resolver<'_> {
    pub fn declare_time(&mut self, written: &Spanned<schema::Time>) {
        let start = self.time_of_day(&written.start).unwrap_or_default();
        let end = written.end.as_ref().and_then(|end| self.time_of_day(end));
        if let Some(Spanned { value: 0, span }) = written.step {
            self.fault(Code::BadValue, span, say!(self.lang, ZeroStep));
        }
        let step = written.step.as_ref().map_or(1, |step| step.value.max(1));
        let length = StoryTime::length(start, end);
        let counter = self.derived_counter(written.start.span, length.div_ceil(step));
        self.world.time = Some(StoryTime { counter, start, step, length });
    }

    pub fn time_rule(&mut self, written: &schema::Time) -> Option<Rule> {
        Some(Rule {
            origin: Origin::Timetable,
            when: self.conditions(&written.when, Usage::Rule),
            effects: [Effect::Add(self.world.time?.counter, 1)].into(),
            ..Rule::derived(written.start.span, Phase::After, &[])
        })
    }

    fn time_of_day(&mut self, written: &Str) -> Option<TimeOfDay> {
        let time = TimeOfDay::parse(written.trim());
        if time.is_none() {
            self.bad_value(
                written.span,
                say!(self.lang, BadTime, time = quotable(written)),
                say!(self.lang, BadTimeHelp),
            );
        }
        time
    }

    /// The world's time, which whatever is written at this place needs.
    pub fn story_time(&mut self, written: &Str) -> Option<StoryTime> {
        if self.world.time.is_none() && !self.found.diagnostics.may_have_lost("time") {
            self.bad_value(written.span, say!(self.lang, NoTime), say!(self.lang, NoTimeHelp));
        }
        self.world.time
    }

    /// How many steps it takes to reach this time.
    pub fn steps_until(&mut self, written: &Str) -> Option<u32> {
        let (time, story) = (self.time_of_day(written)?, self.story_time(written)?);
        let steps = story.steps_until(time);
        if steps.is_none() {
            let message = say!(
                self.lang,
                TimeOutsideStory,
                time = time,
                start = story.start,
                end = story.after(u32::MAX)
            );
            self.fault(Code::BadValue, written.span, message);
        }
        steps
    }

    pub fn since(&mut self, written: &Str) -> Option<Condition> {
        let steps = self.steps_until(written)?;
        Some(Condition::AtLeast(self.world.time?.counter, steps))
    }
}
