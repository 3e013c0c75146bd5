//! Collections that many threads fill at once.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Append-only storage. Values never move, so classes can point at each other with plain references.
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
}

const SHARDS: usize = 64;

/// Remembers a function's results.
pub struct Memo<K, V>([Mutex<FxHashMap<K, V>>; SHARDS]);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }
}

impl<K: Hash + Eq, V: Copy> Memo<K, V> {
    /// No lock is held while computing, so `compute` may recurse. If two threads race, both get
    /// the value that was stored first.
    pub fn get_or_compute(&self, key: K, compute: impl FnOnce() -> V) -> V {
        // The map itself uses the lowest and the highest bits.
        let shard = &self.0[(FxBuildHasher.hash_one(&key) >> 32) as usize % SHARDS];
        if let Some(&known) = lock(shard).get(&key) {
            return known;
        }
        let value = compute();
        *lock(shard).entry(key).or_insert(value)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|shard| lock(shard).len()).sum()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
