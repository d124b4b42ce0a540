//! Boolean formulas about a state. Equal formulas are one node, so comparing them is comparing numbers.

use std::ops::Not;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::world::VarId;

/// A node, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Formula(u32);

impl Formula {
    pub const TRUE: Formula = Formula(0);
    pub const FALSE: Formula = Formula(1);

    pub fn of(truth: bool) -> Formula {
        if truth { Formula::TRUE } else { Formula::FALSE }
    }

    pub fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    /// Itself, negated if `other` is.
    pub fn signed_like(self, other: Formula) -> Formula {
        Formula(self.0 ^ (other.0 % 2))
    }

    pub fn node(self) -> usize {
        self.0 as usize / 2
    }

    /// Differs between a formula and its negation.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Formula {
    type Output = Formula;

    fn not(self) -> Formula {
        Formula(self.0 ^ 1)
    }
}

/// The rooms that are dark under the same condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    Is(VarId, u32),
    AtLeast(VarId, u32),
    /// The item with this place variable lies in the player's room.
    Here(VarId),
    InArea(Area),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Atom(Atom),
    All(Arc<[Formula]>),
    /// At least so many of these hold.
    Count(Threshold, Arc<[Formula]>),
    /// Something too large to spell out, which depends only on these and on its function's counter.
    Unknown(Function, Arc<[Formula]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Threshold {
    least: u32,
    /// It asks whether the hands are full, so holding less can only help. An author's count of the same items may ask
    /// the opposite.
    pub is_carry_limit: bool,
}

/// What an unknown does with its parts. Nothing is known of it but its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Function {
    number: u32,
    pub counter: Option<VarId>,
}

impl Node {
    pub fn parts(&self) -> &[Formula] {
        match self {
            Node::Atom(_) => &[],
            Node::All(parts) | Node::Count(_, parts) | Node::Unknown(_, parts) => parts,
        }
    }
}

/// A set of variables that may hold more than was put in.
pub type Footprint = u128;

pub fn footprint(var: VarId) -> Footprint {
    1 << (var.0 % Footprint::BITS)
}

/// Names one way of replacing atoms.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Substitution(u32);

/// Longer conjunctions are shared whole, so that adding to one does not copy it.
const MOST_FLATTENED: usize = 128;

#[derive(Default)]
pub struct Formulas {
    player: VarId,
    /// A counter that has been shifted in more ways than this within one move is no longer followed.
    pub most_shifts: usize,
    /// Parts come before the nodes that use them.
    nodes: Vec<Node>,
    footprints: Vec<Footprint>,
    numbers: FxHashMap<Node, u32>,
    functions: FxHashMap<[i64; 4], u32>,
    /// What each node became, and in which substitution.
    rewritten: Vec<(Substitution, Formula)>,
    substitutions: u32,
    /// How many parts have been handled since it was last cleared, and how many are stored.
    pub work: usize,
    parts: usize,
}

impl Formulas {
    pub fn new(player: VarId, most_shifts: usize) -> Formulas {
        let mut formulas = Formulas { player, most_shifts, ..Formulas::default() };
        formulas.intern(Node::All([].into()));
        formulas
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * 112 + self.parts * 4
    }

    pub fn get(&self, formula: Formula) -> &Node {
        &self.nodes[formula.node()]
    }

    /// Holds every variable that the formula reads.
    pub fn footprint(&self, formula: Formula) -> Footprint {
        self.footprints[formula.node()]
    }

    pub fn has_unknowns(&self) -> bool {
        !self.functions.is_empty()
    }

    /// A formula for each node, in order.
    pub fn all_nodes(&self) -> impl Iterator<Item = Formula> {
        (0..self.nodes.len() as u32).map(|number| Formula(number * 2))
    }

    pub fn atoms(&self) -> impl Iterator<Item = (Formula, Atom)> {
        (0..).zip(&self.nodes).filter_map(|(number, node)| match node {
            Node::Atom(atom) => Some((Formula(number * 2), *atom)),
            Node::All(_) | Node::Count(..) | Node::Unknown(..) => None,
        })
    }

    /// Formulas whose conjunction it is.
    pub fn conjuncts(&self, formula: Formula) -> Vec<Formula> {
        match self.get(formula) {
            Node::All(parts) if !formula.is_negated() => parts.to_vec(),
            _ => vec![formula],
        }
    }

    fn intern(&mut self, node: Node) -> Formula {
        self.work += 4;
        if let Some(&number) = self.numbers.get(&node) {
            return Formula(number * 2);
        }
        self.footprints.push(match node {
            Node::Atom(Atom::Is(var, _) | Atom::AtLeast(var, _)) => footprint(var),
            Node::Atom(Atom::Here(var)) => footprint(var) | footprint(self.player),
            Node::Atom(Atom::InArea(_)) => footprint(self.player),
            Node::Unknown(function, ref parts) => parts
                .iter()
                .fold(function.counter.map_or(0, footprint), |all, part| all | self.footprints[part.node()]),
            Node::All(ref parts) | Node::Count(_, ref parts) => {
                parts.iter().fold(0, |all, part| all | self.footprints[part.node()])
            }
        });
        let number = self.nodes.len() as u32;
        self.parts += node.parts().len();
        self.numbers.insert(node.clone(), number);
        self.nodes.push(node);
        self.rewritten.push((Substitution(0), Formula::TRUE));
        Formula(number * 2)
    }

    pub fn atom(&mut self, atom: Atom) -> Formula {
        self.intern(Node::Atom(atom))
    }

    /// Equal keys must mean the same function of the inputs and the counter.
    pub fn unknown(&mut self, key: [i64; 4], counter: Option<VarId>, inputs: &[Formula]) -> Formula {
        let next = self.functions.len() as u32;
        let function = Function { number: *self.functions.entry(key).or_insert(next), counter };
        self.intern(Node::Unknown(function, inputs.into()))
    }

    pub fn and(&mut self, a: Formula, b: Formula) -> Formula {
        match (a, b) {
            (Formula::FALSE, _) | (_, Formula::FALSE) => Formula::FALSE,
            (Formula::TRUE, other) | (other, Formula::TRUE) => other,
            _ => self.all([a, b]),
        }
    }

    pub fn or(&mut self, a: Formula, b: Formula) -> Formula {
        !self.and(!a, !b)
    }

    pub fn any(&mut self, choices: impl IntoIterator<Item = Formula>) -> Formula {
        !self.all(choices.into_iter().map(Not::not))
    }

    pub fn all(&mut self, given: impl IntoIterator<Item = Formula>) -> Formula {
        let mut parts = Vec::new();
        for part in given {
            match self.get(part) {
                _ if part == Formula::FALSE => return Formula::FALSE,
                Node::All(inner) if !part.is_negated() && inner.len() <= MOST_FLATTENED => {
                    parts.extend_from_slice(inner);
                }
                _ => parts.push(part),
            }
        }
        self.work += parts.len();
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            [] => Formula::TRUE,
            [only] => only,
            _ if parts.windows(2).any(|pair| pair[0] == !pair[1]) => Formula::FALSE,
            _ => match self.propagate_units(&parts) {
                Some(simpler) => self.all(simpler),
                None => self.intern(Node::All(parts.into())),
            },
        }
    }

    /// Shortens the disjunctions among these sorted conjuncts by the others, if any can be.
    fn propagate_units(&mut self, parts: &[Formula]) -> Option<Vec<Formula>> {
        let holds = |part: Formula| parts.binary_search(&part).is_ok();
        let mut simpler: Option<Vec<Formula>> = None;
        for (position, &part) in parts.iter().enumerate().filter(|(_, part)| part.is_negated()) {
            let Node::All(denied) = self.get(part) else { continue };
            if denied.len() > MOST_FLATTENED || !denied.iter().any(|&one| holds(one) || holds(!one)) {
                continue;
            }
            let rest: Vec<Formula> = denied
                .iter()
                .filter(|&&one| !holds(one))
                .map(|&one| if holds(!one) { Formula::FALSE } else { one })
                .collect();
            let shorter = !self.all(rest);
            simpler.get_or_insert_with(|| parts.to_vec())[position] = shorter;
        }
        simpler
    }

    pub fn count(&mut self, least: u32, given: impl IntoIterator<Item = Formula>) -> Formula {
        self.meets(Threshold { least, is_carry_limit: false }, given)
    }

    pub fn hands_are_full(&mut self, carry_limit: u32, held: Vec<Formula>) -> Formula {
        self.meets(Threshold { least: carry_limit, is_carry_limit: true }, held)
    }

    fn meets(&mut self, threshold: Threshold, given: impl IntoIterator<Item = Formula>) -> Formula {
        let mut parts: Vec<Formula> = given.into_iter().filter(|&part| part != Formula::FALSE).collect();
        self.work += parts.len();
        let met = parts.iter().filter(|&&part| part == Formula::TRUE).count();
        let least = (threshold.least as usize).saturating_sub(met);
        parts.retain(|&part| part != Formula::TRUE);
        parts.sort_unstable();
        match least {
            0 => Formula::TRUE,
            _ if least > parts.len() => Formula::FALSE,
            _ if least == parts.len() => self.all(parts),
            _ => self.intern(Node::Count(Threshold { least: least as u32, ..threshold }, parts.into())),
        }
    }

    pub fn new_substitution(&mut self) -> Substitution {
        self.substitutions += 1;
        Substitution(self.substitutions)
    }

    /// Replaces atoms. `replace` must be the same whenever the substitution is, and must leave alone the atoms that
    /// mention no variable in `touched`.
    pub fn substitute(
        &mut self,
        formula: Formula,
        (substitution, touched): (Substitution, Footprint),
        replace: &mut impl FnMut(&mut Formulas, Atom) -> Formula,
    ) -> Formula {
        let number = formula.node();
        if self.footprints[number] & touched == 0 {
            return formula;
        }
        if self.rewritten[number].0 != substitution {
            let node = self.nodes[number].clone();
            let mut parts = Vec::with_capacity(node.parts().len());
            for &part in node.parts() {
                parts.push(self.substitute(part, (substitution, touched), replace));
                if matches!(node, Node::All(_)) && parts.last() == Some(&Formula::FALSE) {
                    break;
                }
            }
            self.work += 1 + parts.len();
            let result = match node {
                Node::Atom(atom) => replace(self, atom),
                _ if parts == node.parts() => Formula(number as u32 * 2),
                Node::All(_) => self.all(parts),
                Node::Count(threshold, _) => self.meets(threshold, parts),
                Node::Unknown(function, _) => self.intern(Node::Unknown(function, parts.into())),
            };
            self.rewritten[number] = (substitution, result);
        }
        self.rewritten[number].1.signed_like(formula)
    }
}

/// Which formulas may hold, given which atoms and negated atoms may. It errs only towards "may".
pub struct Possibilities<'f, F> {
    formulas: &'f Formulas,
    literal: F,
    known: Vec<Option<bool>>,
}

impl<'f, F: Fn(Formula, Atom) -> bool> Possibilities<'f, F> {
    pub fn new(formulas: &'f Formulas, literal: F) -> Self {
        Possibilities { formulas, literal, known: vec![None; formulas.len() * 2] }
    }

    pub fn may_hold(&mut self, formula: Formula) -> bool {
        if let Some(known) = self.known[formula.index()] {
            return known;
        }
        let node = self.formulas.get(formula);
        let may = match *node {
            Node::Atom(atom) => (self.literal)(formula, atom),
            Node::Unknown(..) => true,
            Node::All(_) | Node::Count(..) => {
                let needed = needed(node, formula);
                let mut parts = node.parts().iter().filter(|part| self.may_hold(part.signed_like(formula)));
                needed == 0 || parts.nth(needed - 1).is_some()
            }
        };
        self.known[formula.index()] = Some(may);
        may
    }
}

impl Formulas {
    /// Whether the formula holds wherever the literals that pass the test do. It may miss that it does, and it looks
    /// only `depth` levels in.
    pub fn follows_from(
        &self,
        formula: Formula,
        depth: usize,
        is_known: &impl Fn(Formula, Atom) -> bool,
    ) -> bool {
        let node = self.get(formula);
        match *node {
            Node::Atom(atom) => is_known(formula, atom),
            Node::Unknown(..) => false,
            Node::All(ref parts) | Node::Count(_, ref parts) => {
                let follows = |part: &&Formula| {
                    depth > 0 && self.follows_from(part.signed_like(formula), depth - 1, is_known)
                };
                let needed = needed(node, formula);
                if needed == parts.len() {
                    parts.iter().all(|part| follows(&part))
                } else {
                    parts.iter().filter(follows).take(needed).count() == needed
                }
            }
        }
    }
}

/// How many parts of a conjunction or a count, each signed like the formula, must hold for it to.
pub fn needed(node: &Node, formula: Formula) -> usize {
    let least =
        if let Node::Count(threshold, _) = *node { threshold.least as usize } else { node.parts().len() };
    if formula.is_negated() { node.parts().len() + 1 - least } else { least }
}
