//! The story's time of day.

use std::fmt;

use super::ids::CounterId;

const DAY: u32 = 24 * 60;

/// Minutes since midnight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeOfDay(u32);

impl TimeOfDay {
    /// Reads `9:05` or `23:00`. `24:00` is midnight.
    pub fn parse(text: &str) -> Option<TimeOfDay> {
        let (hours, minutes) = text.split_once(':').filter(|(_, minutes)| minutes.len() == 2)?;
        let (hours, minutes): (u8, u8) = (hours.parse().ok()?, minutes.parse().ok()?);
        let total = u32::from(hours) * 60 + u32::from(minutes);
        (minutes < 60 && total <= DAY).then_some(TimeOfDay(total % DAY))
    }

    /// The minutes until the clock next shows `later`, which are 0 if it does now.
    pub fn until(self, later: TimeOfDay) -> u32 {
        (later.0 + DAY - self.0) % DAY
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct StoryTime {
    /// How many steps have passed.
    pub counter: CounterId,
    pub start: TimeOfDay,
    /// The minutes in a step. Never 0.
    pub step: u32,
    /// The minutes from the start until time stops.
    pub length: u32,
}

impl StoryTime {
    /// The minutes in a story that ends at this time, or with no end runs for a day.
    pub fn length(start: TimeOfDay, end: Option<TimeOfDay>) -> u32 {
        end.map(|end| start.until(end)).filter(|&minutes| minutes > 0).unwrap_or(DAY)
    }

    pub fn after(self, steps: u32) -> TimeOfDay {
        TimeOfDay((self.start.0 + steps.saturating_mul(self.step).min(self.length)) % DAY)
    }

    /// How many steps it takes to reach or pass the time. `None` if the story stops first.
    pub fn steps_until(self, time: TimeOfDay) -> Option<u32> {
        let minutes = self.start.until(time);
        (minutes <= self.length).then(|| minutes.div_ceil(self.step))
    }
}
