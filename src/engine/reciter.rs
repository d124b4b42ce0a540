//! Chooses the texts of `Cycle`, `Sequence`, `Random` and `Sometimes`. No choice touches the state.

use crate::base::dice::Dice;
use crate::world::{RecitalId, RecitalOrder, Table, Telling, Text, World};

#[derive(Clone)]
pub struct Reciter {
    progress: Table<RecitalId, Progress>,
    /// How many random choices have been made.
    draws: u64,
}

#[derive(Clone, Default)]
struct Progress {
    times: usize,
    /// For a shuffled recital, the positions of its texts. Those said in this round come first.
    shuffled: Vec<usize>,
}

impl Reciter {
    pub fn new(world: &World) -> Reciter {
        Reciter { progress: Table::filled(Progress::default(), world.presentation.recitals.len()), draws: 0 }
    }

    /// What a recital says after this many moves. `None` if it keeps silent, or if this is no recital.
    pub fn recite<'w>(&mut self, world: &'w World, telling: Telling, moves: usize) -> Option<&'w Text> {
        let id = match telling {
            Telling::Recital(id) => id,
            Telling::Sometimes(id, times) if self.draw(moves, times as usize) == 0 => id,
            _ => return None,
        };
        let recital = &world.presentation.recitals[id];
        let (times, count) = (self.progress[id].times, recital.texts.len());
        self.progress[id].times += 1;
        let position = match recital.order {
            RecitalOrder::Cycle => times % count,
            RecitalOrder::Sequence => times.min(count - 1),
            RecitalOrder::Shuffled => {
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
        Some(&recital.texts[position])
    }

    /// A number below `bound` that depends only on the game so far.
    fn draw(&mut self, moves: usize, bound: usize) -> usize {
        self.draws += 1;
        Dice::new((moves as u64) << 32 ^ self.draws).below(bound)
    }
}
