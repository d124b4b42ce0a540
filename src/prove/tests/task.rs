//! The planning task, on which every analysis rests, held against the game's own step.

use super::inspect::task_disagreement;
use super::judge::Judge;
use crate::engine::State;
use crate::random_world::{load, random_source, story_source};

#[test]
fn every_operator_does_what_the_step_does() {
    let mut compared = 0;
    for source in (2000..2600).map(random_source).chain((1000..1080).map(story_source)) {
        let world = load(&source);
        let Some(judge) = Judge::new(&world, 1000) else { continue };
        let states: Vec<State> = judge.states().cloned().collect();
        assert_eq!(task_disagreement(&world, &states), None, "{source}");
        compared += states.len();
    }
    assert!(compared > 20_000, "only {compared} states");
}
