//! Closures of random events, against the same events applied to one state at a time.

use rustc_hash::FxHashMap;

use super::forest::Forest;
use std::collections::BTreeSet;

use super::{Closure, Diagrams, Direction, EventId, Moves, Point, Set, Write};
use crate::base::budget::Budget;
use crate::base::dice::Dice;

const SIZES: [usize; 5] = [5, 2, 3, 7, 2];

struct Case {
    diagrams: Diagrams,
    events: Vec<(Set, Vec<Write>, EventId)>,
    moves: Moves,
}

fn every_point() -> Vec<Point> {
    SIZES.iter().fold(vec![vec![0]], |points, &size| {
        points.iter().flat_map(|point| (0..size as u8).map(|value| [&point[..], &[value]].concat())).collect()
    })
}

fn random_set(diagrams: &mut Diagrams, dice: &mut Dice, budget: &mut Budget) -> Set {
    (0..dice.below(4)).fold(Set::ALL, |set, _| {
        let literal = diagrams.sets.literal(1 + dice.below(SIZES.len()), dice.below(128) as u64, Set::ALL);
        let sets = &mut diagrams.sets;
        if dice.chance(0.7) { sets.and(set, literal, budget) } else { sets.or(set, literal, budget) }.unwrap()
    })
}

impl Case {
    fn random(dice: &mut Dice, budget: &mut Budget) -> Case {
        let mut diagrams = Diagrams::new(SIZES.into_iter());
        let (mut moves, mut events) = (Moves::none(&diagrams), Vec::new());
        moves.levels.iter_mut().for_each(|level| level.hands_down = dice.chance(0.7));
        for _ in 0..2 + dice.below(12) {
            let (guard, mut writes) = (random_set(&mut diagrams, dice, budget), Vec::new());
            for (level, size) in (1..).zip(SIZES) {
                let (to, is_shift) = (dice.below(size), dice.chance(0.3));
                let table =
                    (0..size).map(|old| if is_shift { (old + to) % size } else { to } as u8).collect();
                let when = if dice.chance(0.6) { Set::ALL } else { random_set(&mut diagrams, dice, budget) };
                if dice.chance(0.3) {
                    writes.push(Write { level, table, when });
                }
            }
            let Some(event) = diagrams.event(guard, writes.clone(), budget).unwrap() else { continue };
            match dice.below(5) {
                0 => moves.late.push(event),
                kind => moves.add(&mut diagrams, event, kind > 2, budget).unwrap(),
            }
            events.push((guard, writes, event));
        }
        Case { diagrams, events, moves }
    }

    fn after(&self, point: &Point, (guard, writes, _): &(Set, Vec<Write>, EventId)) -> Option<Point> {
        let mut next = self.diagrams.sets.contains(*guard, point).then(|| point.clone())?;
        for write in writes.iter().filter(|write| self.diagrams.sets.contains(write.when, point)) {
            next[write.level] = write.table[usize::from(point[write.level])];
        }
        Some(next)
    }

    fn successors(&self, point: &Point) -> Vec<Point> {
        self.events.iter().filter_map(|event| self.after(point, event)).collect()
    }

    fn points_of(&self, set: Set) -> BTreeSet<Point> {
        every_point().into_iter().filter(|point| self.diagrams.sets.contains(set, point)).collect()
    }

    /// In many short turns, as the schedule would have it.
    fn complete(&mut self, closure: &mut Closure, budget: &mut Budget) -> Set {
        loop {
            if let Ok(set) = budget.at_most(100, |budget| closure.complete(&mut self.diagrams, budget)) {
                return set;
            }
        }
    }
}

#[test]
fn closures_paths_and_examples_are_those_of_a_plain_search() {
    let (budget, mut partial) = (&mut Budget::new(|_| true), 0);
    for seed in 0..400 {
        let (dice, start) = (&mut Dice::new(seed), vec![0; SIZES.len() + 1]);
        let mut case = Case::random(dice, budget);
        let (mut expected, mut pending) = (BTreeSet::from([start.clone()]), vec![start.clone()]);
        while let Some(point) = pending.pop() {
            pending.extend(case.successors(&point).into_iter().filter(|next| expected.insert(next.clone())));
        }
        let first = case.diagrams.sets.singleton(&start);
        let mut forward = Closure::new(&case.diagrams, &case.moves, Direction::Forward, first, Set::ALL);
        let reached = case.complete(&mut forward, budget);
        assert_eq!(case.points_of(reached), expected, "seed {seed}");

        let last = expected.iter().nth(dice.below(expected.len())).unwrap().clone();
        let path = forward.path_to(&mut case.diagrams, last.clone(), budget).unwrap();
        assert_eq!((&path[0], &path[path.len() - 1]), (&start, &last), "seed {seed}");
        assert!(path.windows(2).all(|pair| case.successors(&pair[0]).contains(&pair[1])), "seed {seed}");

        let mut leading = BTreeSet::from([last.clone()]);
        while let Some(point) = expected
            .difference(&leading)
            .find(|point| case.successors(point).iter().any(|next| leading.contains(next)))
        {
            leading.insert(point.clone());
        }
        let goal = case.diagrams.sets.singleton(&last);
        let mut backward = Closure::new(&case.diagrams, &case.moves, Direction::Backward, goal, reached);
        let alive = case.complete(&mut backward, budget);
        assert_eq!(case.points_of(alive), leading, "seed {seed}");

        let dead = case.diagrams.sets.minus(reached, alive, budget).unwrap();
        for event in case.events.clone() {
            let example = case.diagrams.example(alive, event.2, dead, &start, budget).unwrap();
            let is_fatal =
                |point: &Point| case.after(point, &event).is_some_and(|next| !leading.contains(&next));
            assert_eq!(example.is_some(), leading.iter().any(is_fatal), "seed {seed}");
            assert!(example.is_none_or(|point| leading.contains(&point) && is_fatal(&point)), "seed {seed}");
        }
        partial += usize::from(leading.len() > 1 && leading.len() < expected.len());
    }
    assert!(partial >= 100, "only {partial} cases have states on both sides");
}

impl Forest {
    /// How many states the set has.
    pub fn count(&self, set: Set) -> f64 {
        let all: f64 = (0..=self.top()).map(|level| f64::from(self.domain(level).count_ones())).product();
        all * self.share(set, &mut FxHashMap::from_iter([(Set::EMPTY, 0.0), (Set::ALL, 1.0)]))
    }

    fn share(&self, set: Set, known: &mut FxHashMap<Set, f64>) -> f64 {
        if let Some(&share) = known.get(&set) {
            return share;
        }
        let (level, mut sum) = (self.level(set), 0.0);
        for edge in self.row(set, level).0 {
            sum += f64::from(edge.values.count_ones()) * self.share(edge.child, known);
        }
        *known.entry(set).or_insert(sum / f64::from(self.domain(level).count_ones()))
    }
}
