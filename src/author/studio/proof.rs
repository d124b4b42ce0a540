//! The prover's answers, as the studio shows them.

use serde_json::{Value, json};

use super::drawing;
use crate::{Budget, Lang, World, check, solve};

/// A win is wanted after each pause in typing, so few positions go on looking for a shorter one.
const SHORTENING: u64 = 20_000;

/// The `Report` of `web/studio/protocol.d.ts`.
pub fn report(world: &World, lang: Lang, budget: &mut Budget) -> Value {
    let report = check(world, lang, budget);
    let endings = report.endings().iter().zip(world.endings()).map(|(found, ending)| {
        json!({
            "title": found.title,
            "wins": ending.wins(),
            "reachable": found.reachable,
            "commands": found.commands,
            "at": ending.span.locate_in(&world.sources[ending.span.file as usize]),
        })
    });
    json!({
        "winnable": report.winnable(),
        "deadEnds": report.dead_ends().to_string(),
        "isComplete": report.is_complete(),
        "isUntimed": report.is_untimed(),
        "problems": report.problems(),
        "endings": endings.collect::<Vec<_>>(),
        "map": drawing::draw(world, Some(&report), lang),
    })
}

pub fn win(world: &World, budget: Budget) -> Option<Vec<String>> {
    let solution = solve(world, &mut budget.with_optimality(SHORTENING));
    Some(solution.route()?.commands().map(|command| command.to_string()).collect())
}
