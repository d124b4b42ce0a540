//! How often `hint` has no answer for a player who has wandered, at the default patience.
//!
//! `cargo bench --bench hints -- WORLD…` measures those worlds instead of the bundled ones. If a move log of the same
//! name lies beside one, it is given as a walkthrough.

#[allow(dead_code)]
#[path = "../tests/library/random_world/mod.rs"]
mod random_world;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fs};

use mazewright::{Budget, Lang, Loader, Outcome, Session, World, solve};
use random_world::Dice;

const POSITIONS: u64 = 100;
/// The most random moves that are made after part of a win.
const MOST_MOVES: usize = 60;

/// The world, and the commands of a win.
fn load(path: &Path) -> (Arc<World>, Vec<String>) {
    let (loader, read) = (Loader::new(Lang::English), |name: &str| fs::read(path.with_file_name(name)));
    let name = path.file_name().unwrap().to_str().unwrap();
    let world = loader.load_with(name, read(name).unwrap(), read).unwrap();
    let Ok(log) = fs::read(path.with_extension("log")) else {
        let solution = solve(&world, &mut Budget::new(|positions| positions < 10_000_000));
        let win = solution.route().expect("a win").commands().map(|command| command.to_string()).collect();
        return (Arc::new(world), win);
    };
    let world = Arc::new(loader.add_walkthrough(world, "walkthrough.log", log.clone()));
    let mut session = Session::new(Arc::clone(&world), Lang::English);
    session.resume(log).unwrap();
    (world, session.commands().collect())
}

/// A walk, a command of the win, or something done to what is within reach. It may well be refused.
fn random_command(session: &Session, win: &[String], dice: &mut Dice) -> String {
    let (exits, things) = (session.exits(), [session.inventory(), session.within_reach()].concat());
    let verbs = ["take", "take", "drop", "open", "close", "light", "douse", "wear", "remove", "enter", "eat"];
    match dice.below(6) {
        0 if !exits.is_empty() => dice.pick(&exits).command.to_owned(),
        1 if !things.is_empty() => format!("put {} in {}", dice.pick(&things).id, dice.pick(&things).id),
        2..5 if !things.is_empty() => format!("{} {}", dice.pick(&verbs), dice.pick(&things).id),
        _ => dice.pick(win).clone(),
    }
}

fn wander(world: &Arc<World>, win: &[String], dice: &mut Dice) -> Session {
    let mut session = Session::new(Arc::clone(world), Lang::English);
    win[..dice.below(win.len())].iter().for_each(|command| drop(session.enter(command)));
    let end = session.moves() + 1 + dice.below(MOST_MOVES);
    for _ in 0..MOST_MOVES * 10 {
        if session.moves() >= end {
            break;
        }
        session.enter(&random_command(&session, win, dice));
        if session.outcome() != Outcome::Playing {
            session.enter("undo");
        }
    }
    session
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Move,
    Lost,
    Unknown,
}

/// Asks until the author's own hints and the nudge have been given. Also gives the time of the first reply.
fn ask(session: &mut Session) -> (Answer, Duration) {
    let (began, mut time) = (Instant::now(), None);
    let answers =
        [("Try: ", Answer::Move), ("no longer be won", Answer::Lost), ("could not work", Answer::Unknown)];
    let answer = (0..8).find_map(|_| {
        let said: String = session.enter("hint").blocks().iter().map(|block| block.text()).collect();
        time.get_or_insert(began.elapsed());
        answers.iter().find(|(words, _)| said.contains(words)).map(|&(_, answer)| answer)
    });
    (answer.unwrap_or(Answer::Unknown), time.unwrap())
}

fn report(path: &Path) {
    let (world, win) = load(path);
    let mut replies: Vec<_> =
        (0..POSITIONS).map(|seed| ask(&mut wander(&world, &win, &mut Dice::new(seed)))).collect();
    replies.sort_by_key(|&(_, time)| time);
    let [moves, lost, unknown] = [Answer::Move, Answer::Lost, Answer::Unknown]
        .map(|wanted| replies.iter().filter(|&&(answer, _)| answer == wanted).count());
    let [median, most] = [replies.len() / 2, replies.len() - 1].map(|rank| replies[rank].1.as_millis());
    println!(
        "{:20} a move {moves:3}  lost {lost:3}  unknown {unknown:3}  median {median:4} ms  most {most:4} ms",
        path.file_name().unwrap().display()
    );
}

fn main() {
    // `cargo test --benches` runs this too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let mut worlds: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if worlds.is_empty() {
        worlds = ["showcase", "salt"]
            .map(|name| format!("{}/worlds/{name}.ron", env!("CARGO_MANIFEST_DIR")))
            .into();
    }
    worlds.iter().for_each(|world| report(Path::new(world)));
}
