//! `solve --animate`: shows a walking solver at work.

use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use crate::World;
use crate::base::lang::say;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::engine::{Narrator, State};
use crate::grid::draw::GridPicture;
use crate::grid::solve::Visit;

const FRAME: Duration = Duration::from_millis(70);
const MOST_FRAMES: usize = 150;

pub fn animate(world: &World, visits: &[Visit], context: &mut Context) -> Result<(), Failure> {
    let (lang, capabilities, start) = (context.lang, context.screen.capabilities, State::start(world));
    let name = |room| Narrator::new(world, &start, lang).room_label(room);
    let caption = |visit: Visit| match visit {
        Visit::Entered(room) => say!(lang, AnimateEntered, room = name(room)),
        Visit::Abandoned(room) => say!(lang, AnimateAbandoned, room = name(room)),
        Visit::Numbered(room, number) => say!(lang, AnimateNumbered, room = name(room), n = number),
    };
    let (Some(mut picture), Some((columns, rows)), true) =
        (GridPicture::of(world), capabilities.window(), capabilities.obeys_escapes)
    else {
        // With nothing to draw, or nothing to draw on, the steps are told one by one.
        for &visit in visits {
            context.screen.line(caption(visit))?;
            if capabilities.is_terminal && visits.len() <= MOST_FRAMES {
                context.screen.flush().map(|()| sleep(FRAME * 4))?;
            }
        }
        return Ok(());
    };
    let (width, height) = picture.size();
    if width * 2 >= columns || height + 2 > rows {
        return Err(Failure::new(say!(lang, WindowTooSmall, columns = width * 2 + 1, rows = height + 2)));
    }
    // One frame for each step of `clockwise`, or each wave of `fill`.
    let is_one_wave =
        |a: &Visit, b: &Visit| matches!((a, b), (Visit::Numbered(_, a), Visit::Numbered(_, b)) if a == b);
    let frames: Vec<&[Visit]> = visits.chunk_by(is_one_wave).collect();
    // Each frame is drawn over the last, so the screen and cursor need no restoring if Ctrl-C comes.
    for batch in frames.chunks(frames.len().div_ceil(MOST_FRAMES).max(1)).map(<[&[Visit]]>::concat) {
        for &visit in &batch {
            picture.record(visit);
        }
        let text = capabilities.draw(&picture, columns - 1).replace('\n', "\x1b[K\n");
        let caption = batch.last().copied().map(caption).unwrap_or_default();
        writeln!(context.screen.out(), "{text}{caption}\x1b[K")?;
        context.screen.flush().map(|()| sleep(FRAME))?;
        write!(context.screen.out(), "\x1b[{}A", height + 1)?;
    }
    Ok(write!(context.screen.out(), "\x1b[J")?)
}
