//! `solve --animate`: shows a walking solver at work.

use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use crate::World;
use crate::base::lang::Lang;
use crate::engine::{Narrator, State};
use crate::grid::draw::GridPicture;
use crate::grid::solve::Visit;
use crate::world::RoomId;

use crate::base::lang::say;
use crate::cli::context::Context;
use crate::cli::failure::Failure;

const FRAME: Duration = Duration::from_millis(70);
const MOST_FRAMES: usize = 150;

/// One frame for each step of `clockwise`, or each wave of `fill`.
fn frames(visits: &[Visit]) -> Vec<&[Visit]> {
    visits
        .chunk_by(|a, b| matches!((a, b), (Visit::Numbered(_, a), Visit::Numbered(_, b)) if a == b))
        .collect()
}

pub fn animate(world: &World, visits: &[Visit], context: &mut Context) -> Result<(), Failure> {
    let (lang, look, frames) = (context.lang, context.screen.look, frames(visits));
    let caption = |visit: Visit| match visit {
        Visit::Entered(room) => say!(lang, AnimateEntered, room = room_name(world, room, lang)),
        Visit::Abandoned(room) => say!(lang, AnimateAbandoned, room = room_name(world, room, lang)),
        Visit::Numbered(room, number) => {
            say!(lang, AnimateNumbered, room = room_name(world, room, lang), n = number)
        }
    };
    let (Some(mut picture), Some((columns, rows)), true) =
        (GridPicture::of(world), look.window(), look.obeys_escapes)
    else {
        // With nothing to draw, or nothing to draw on, the steps are told one by one.
        for &visit in visits {
            context.screen.line(caption(visit))?;
            if look.is_terminal && visits.len() <= MOST_FRAMES {
                context.screen.flush().map(|()| sleep(FRAME * 4))?;
            }
        }
        return Ok(());
    };
    let (width, height) = picture.size();
    if width * 2 >= columns || height + 2 > rows {
        return Err(Failure::new(say!(lang, WindowTooSmall, columns = width * 2 + 1, rows = height + 2)));
    }
    // Each frame is drawn over the last, so the screen and cursor need no restoring if Ctrl-C comes.
    for batch in frames.chunks(frames.len().div_ceil(MOST_FRAMES).max(1)).map(<[&[Visit]]>::concat) {
        for &visit in &batch {
            picture.record(visit);
        }
        let text = picture
            .text(columns - 1, &|mark, heat, text| look.paint(mark, heat, text))
            .replace('\n', "\x1b[K\n");
        writeln!(
            context.screen.out(),
            "{text}{}\x1b[K",
            batch.last().map(|&visit| caption(visit)).unwrap_or_default()
        )?;
        context.screen.flush().map(|()| sleep(FRAME))?;
        write!(context.screen.out(), "\x1b[{}A", height + 1)?;
    }
    Ok(write!(context.screen.out(), "\x1b[J")?)
}

fn room_name(world: &World, room: RoomId, lang: Lang) -> String {
    Narrator::new(world, &State::start(world), lang).room_label(room)
}
