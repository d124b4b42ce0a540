//! Chooses the texts of `Cycle`, `Sequence`, `Random` and `Sometimes`. No choice touches the state.

use crate::base::dice::Dice;
use crate::world::{Notice, SeriesId, SeriesOrder, Table, Text, World};

#[derive(Clone)]
pub struct SeriesPicker {
    progress: Table<SeriesId, Progress>,
    /// How many random choices have been made.
    draws: u64,
}

#[derive(Clone, Default)]
struct Progress {
    times: usize,
    /// For a shuffled series, the positions of its texts. Those said in this round come first.
    shuffled: Vec<usize>,
}

impl SeriesPicker {
    pub fn new(world: &World) -> SeriesPicker {
        SeriesPicker {
            progress: Table::filled(Progress::default(), world.presentation.text_series.len()),
            draws: 0,
        }
    }

    /// What a series says after this many moves. `None` if it keeps silent, or if this is no series.
    pub fn pick_text<'w>(&mut self, world: &'w World, notice: Notice, moves: usize) -> Option<&'w Text> {
        let id = match notice {
            Notice::TextSeries(id) => id,
            Notice::Sometimes(id, times) if self.draw(moves, times as usize) == 0 => id,
            _ => return None,
        };
        let series = &world.presentation.text_series[id];
        let (times, count) = (self.progress[id].times, series.texts.len());
        self.progress[id].times += 1;
        let position = match series.order {
            SeriesOrder::Cycle => times % count,
            SeriesOrder::Sequence => times.min(count - 1),
            SeriesOrder::Shuffled => {
                let next = times % count;
                // A new round does not open with the text that closed the last one.
                let end = if next == 0 && times > 0 && count > 1 { count - 1 } else { count };
                let chosen = next + self.draw(moves, end - next);
                let shuffled = &mut self.progress[id].shuffled;
                shuffled.extend(shuffled.len()..count);
                shuffled.swap(next, chosen);
                shuffled[next]
            }
        };
        Some(&series.texts[position])
    }

    /// A number below `bound` that depends only on the game so far.
    fn draw(&mut self, moves: usize, bound: usize) -> usize {
        self.draws += 1;
        Dice::new((moves as u64) << 32 ^ self.draws).below(bound)
    }
}
