//! Runs a game with no terminal: checks a world, solves it, plays half the solution, and resumes from the log.
//!
//! `cargo run --example embed`

use std::error::Error;
use std::sync::Arc;

use mazewright::{Budget, Lang, Loader, Session, check, solve};

fn main() -> Result<(), Box<dyn Error>> {
    let lang = Lang::English;
    let world = Arc::new(Loader::new(lang).load("cloak.ron", include_str!("../worlds/cloak.ron"))?);

    // The library reads no clock. A budget asks its caller whether to go on.
    let budget = || Budget::new(|positions| positions < 1_000_000);
    let report = check(&world, lang, &mut budget());
    println!("{world}: winnable {:?}, dead ends {}\n", report.winnable(), report.dead_ends());

    let solution = solve(&world, &mut budget());
    let commands: Vec<String> =
        solution.route().ok_or("no route")?.commands().map(|command| command.to_string()).collect();
    let (first_half, second_half) = commands.split_at(commands.len() / 2);

    let mut session = Session::new(Arc::clone(&world), lang);
    print!("{}", session.opening());
    first_half.iter().for_each(|command| play(&mut session, command));

    // A save is only the commands, one to a line.
    let save = session.commands().collect::<Vec<_>>().join("\n");
    let mut session = Session::new(Arc::clone(&world), lang);
    session.resume(save)?;
    second_half.iter().for_each(|command| play(&mut session, command));

    println!("\nOutcome: {}", session.outcome());
    Ok(())
}

fn play(session: &mut Session, command: &str) {
    println!("\n{}{command}", session.prompt());
    print!("{}", session.enter(command));
}
