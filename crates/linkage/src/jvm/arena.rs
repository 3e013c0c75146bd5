//! Append-only storage that many threads fill at once.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Values never move, so classes can point at each other with plain references.
pub struct Arena<T> {
    /// Chunk `n` has `2^n` slots.
    chunks: [OnceLock<Box<[OnceLock<T>]>>; usize::BITS as usize],
    length: AtomicUsize,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { chunks: std::array::from_fn(|_| OnceLock::new()), length: AtomicUsize::new(0) }
    }
}

impl<T> Arena<T> {
    pub fn push(&self, value: T) -> &T {
        let number = self.length.fetch_add(1, Ordering::Relaxed) + 1;
        let chunk = number.ilog2() as usize;
        let slots =
            self.chunks[chunk].get_or_init(|| (0..1 << chunk).map(|_| OnceLock::new()).collect());
        slots[number - (1 << chunk)].get_or_init(|| value)
    }

    pub fn count(&self) -> usize {
        self.length.load(Ordering::Relaxed)
    }
}
