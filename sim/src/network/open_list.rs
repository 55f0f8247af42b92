//! A search's queue, least first. What it takes next is mostly what it has just put in, so that stays out of the heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Debug, Default)]
pub(super) struct OpenList {
    /// The least of those put in since the last was taken.
    fresh: Option<u64>,
    heap: BinaryHeap<Reverse<u64>>,
}

impl OpenList {
    #[inline(always)]
    pub fn push(&mut self, entry: u64) {
        if let Some(other) = self.fresh.replace(entry) {
            self.fresh = Some(entry.min(other));
            self.heap.push(Reverse(entry.max(other)));
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u64> {
        let Some(fresh) = self.fresh.take() else { return self.heap.pop().map(|Reverse(least)| least) };
        match self.heap.peek_mut() {
            Some(mut top) if top.0 < fresh => Some(std::mem::replace(&mut top.0, fresh)),
            _ => Some(fresh),
        }
    }

    pub fn clear(&mut self) {
        self.fresh = None;
        self.heap.clear();
    }

    /// Changes every entry, and drops those for which `change` is false.
    pub fn rework(&mut self, mut change: impl FnMut(&mut u64) -> bool) {
        let mut entries = std::mem::take(&mut self.heap).into_vec();
        entries.extend(self.fresh.take().map(Reverse));
        entries.retain_mut(|Reverse(entry)| change(entry));
        self.heap = entries.into();
    }
}
