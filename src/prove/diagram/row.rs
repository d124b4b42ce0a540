//! The edges of one node, while it is read or built.

use smallvec::SmallVec;

/// A set of the values of one level, a bit for each.
pub type Values = u64;
pub const MOST_VALUES: usize = Values::BITS as usize;

pub fn each_value(mut values: Values) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (values != 0).then_some(values.trailing_zeros() as u8);
        values &= values.wrapping_sub(1);
        lowest
    })
}

/// The values that are in any of the sets, grouped so that each group lies wholly in or out of each set.
pub fn classes(sets: impl Iterator<Item = Values>) -> Vec<Values> {
    let mut classes: Vec<Values> = Vec::new();
    for mut values in sets {
        for position in 0..classes.len() {
            let (inside, outside) = (classes[position] & values, classes[position] & !values);
            if inside != 0 && outside != 0 {
                classes[position] = inside;
                classes.push(outside);
            }
            values &= !inside;
        }
        if values != 0 {
            classes.push(values);
        }
    }
    classes
}

/// A set of states: a node of a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(pub(super) u32);

impl Set {
    pub const EMPTY: Set = Set(0);
    pub const ALL: Set = Set(1);

    pub fn all_if(holds: bool) -> Set {
        if holds { Set::ALL } else { Set::EMPTY }
    }
}

/// It is packed to save a quarter of the memory, so a field must be copied, as by `{ edge.child }`, to be compared.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
pub struct Edge {
    pub values: Values,
    pub child: Set,
}

/// The edges of a node. No two share a value or a child, and none leads to the empty set.
#[derive(Clone, Default)]
pub struct Row(pub SmallVec<[Edge; 6]>);

impl Row {
    /// The row must have none of the values yet.
    #[inline]
    pub fn put(&mut self, values: Values, child: Set) {
        if values == 0 || child == Set::EMPTY {
            return;
        }
        match self.0.iter_mut().find(|edge| { edge.child } == child) {
            Some(edge) => edge.values |= values,
            None => self.0.push(Edge { values, child }),
        }
    }

    pub fn values(&self) -> Values {
        self.0.iter().fold(0, |all, edge| all | edge.values)
    }

    pub fn child(&self, value: u8) -> Set {
        self.0.iter().find(|edge| edge.values >> value & 1 == 1).map_or(Set::EMPTY, |edge| edge.child)
    }

    /// With one more edge, for the values that lead to the empty set.
    #[inline]
    pub fn completed(mut self) -> Row {
        self.0.push(Edge { values: !self.values(), child: Set::EMPTY });
        self
    }
}
