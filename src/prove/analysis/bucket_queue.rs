//! A priority queue for costs that are mostly small.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: usize = 8192;

#[derive(Default)]
pub struct BucketQueue {
    buckets: Vec<Vec<u32>>,
    /// All before it are empty.
    first: usize,
    dear: BinaryHeap<Reverse<(u32, u32)>>,
}

impl BucketQueue {
    #[inline]
    pub fn push(&mut self, cost: u32, entry: u32) {
        let bucket = cost as usize;
        if bucket >= BUCKETS {
            return self.dear.push(Reverse((cost, entry)));
        }
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 1, Vec::new());
        }
        self.buckets[bucket].push(entry);
        self.first = self.first.min(bucket);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        while let Some(bucket) = self.buckets.get_mut(self.first) {
            if let Some(entry) = bucket.pop() {
                return Some(entry);
            }
            self.first += 1;
        }
        self.dear.pop().map(|Reverse((_, entry))| entry)
    }
}
