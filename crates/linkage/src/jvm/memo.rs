//! Results that are kept from one program to the next, for as long as they hold.
//!
//! Loading and linking learn about a program only by asking where a class lies. So each result is
//! stored with the questions that it took, also those of the results that it used. The next program
//! is asked all the questions again, and a result goes if any of its answers has changed.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::program::LoaderId;

/// A question's number in its [`Ledger`].
type Question = u32;

/// Its answer differs for each program.
const UNREPEATABLE: Question = Question::MAX;

thread_local! {
    /// The questions of the computations that are under way on this thread, outermost first.
    static ASKED: RefCell<Asked> = RefCell::default();
}

#[derive(Default)]
struct Asked {
    questions: Vec<Question>,
    computations: usize,
}

fn note(questions: &[Question]) {
    ASKED.with_borrow_mut(|asked| {
        if asked.computations > 0 {
            asked.questions.extend(questions);
        }
    });
}

/// A result, and the questions that it took.
pub struct Traced<V> {
    pub value: V,
    questions: Box<[Question]>,
    /// The last of them, at hand without a visit to the heap.
    newest: Question,
}

impl<V> Traced<V> {
    pub fn compute(compute: impl FnOnce() -> V) -> Self {
        let start = ASKED.with_borrow_mut(|asked| {
            asked.computations += 1;
            asked.questions.len()
        });
        let value = compute();
        let mut questions = ASKED.with_borrow_mut(|asked| {
            asked.computations -= 1;
            asked.questions.split_off(start)
        });
        questions.sort_unstable();
        questions.dedup();
        let newest = questions.last().copied().unwrap_or_default();
        Self { value, questions: questions.into(), newest }
    }

    /// Has the computations that are under way depend on its questions too.
    fn used(&self) -> &V {
        if !self.questions.is_empty() {
            note(&self.questions);
        }
        &self.value
    }

    pub fn holds_after(&self, changes: &Changes) -> bool {
        let holds =
            |&question: &Question| changes.has_changed.get(question as usize) == Some(&false);
        self.newest < changes.oldest || self.questions.iter().all(holds)
    }
}

/// Each class that a loader has been asked for, with the answer.
pub struct Ledger<A>(Mutex<Entries<A>>);

struct Entries<A> {
    numbers: FxHashMap<(LoaderId, String), Question>,
    /// By question, with the class's place in `classes`. Asking again reads both from end to end.
    answers: Vec<Option<(LoaderId, Range<usize>, A)>>,
    classes: String,
}

impl<A> Default for Ledger<A> {
    fn default() -> Self {
        let numbers = FxHashMap::default();
        Self(Mutex::new(Entries { numbers, answers: Vec::new(), classes: String::new() }))
    }
}

impl<A: PartialEq> Ledger<A> {
    /// Has the computations that are under way depend on this answer.
    pub fn record(&self, from: LoaderId, class: &str, answer: A) {
        if ASKED.with_borrow(|asked| asked.computations == 0) {
            return;
        }
        let Entries { numbers, answers, classes } = &mut *lock(&self.0);
        let add = || {
            answers.push(Some((from, classes.len()..classes.len() + class.len(), answer)));
            classes.push_str(class);
            answers.len() as Question - 1
        };
        note(&[*numbers.entry((from, class.to_owned())).or_insert_with(add)]);
    }

    /// Has the computations that are under way hold for this program alone.
    pub fn record_unrepeatable(&self) {
        note(&[UNREPEATABLE]);
    }

    /// Strikes out each question whose answer has changed. The results that took it must go.
    pub fn ask_again(&self, ask: impl Fn(LoaderId, &str) -> A) -> Changes {
        let Entries { numbers, answers, classes } = &mut *lock(&self.0);
        let strike_out = |entry: &mut Option<(LoaderId, Range<usize>, A)>| {
            let changed =
                entry.take_if(|(from, at, answer)| ask(*from, &classes[at.clone()]) != *answer);
            changed
                .and_then(|(from, at, _)| numbers.remove(&(from, classes[at].to_owned())))
                .is_some()
        };
        let has_changed = Vec::from_iter(answers.iter_mut().map(strike_out));
        let oldest = has_changed.iter().position(|&it| it).unwrap_or(has_changed.len());
        Changes { has_changed, oldest: oldest as Question }
    }
}

pub struct Changes {
    /// By question, whether its answer has changed.
    has_changed: Vec<bool>,
    /// No question before this one has. One that keeps changing is new each time, so this is late.
    oldest: Question,
}

const SHARDS: usize = 64;

/// Remembers a function's results. Many threads may fill it at once.
pub struct Memo<K, V>([Mutex<FxHashMap<K, Traced<V>>>; SHARDS]);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    /// No lock is held while computing, so `compute` may recurse. If two threads race, both get
    /// the value that was stored first.
    pub fn get_or_compute(&self, key: K, compute: impl FnOnce() -> V) -> V {
        // The map itself uses the lowest and the highest bits.
        let shard = &self.0[(FxBuildHasher.hash_one(&key) >> 32) as usize % SHARDS];
        if let Some(known) = lock(shard).get(&key) {
            return known.used().clone();
        }
        let computed = Traced::compute(compute);
        lock(shard).entry(key).or_insert(computed).used().clone()
    }

    pub fn forget(&self, changes: &Changes) {
        for shard in &self.0 {
            lock(shard).retain(|_, result| result.holds_after(changes));
        }
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|shard| lock(shard).len()).sum()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_goes_with_the_answers_of_the_results_that_it_used() {
        let (ledger, memo) = (Ledger::default(), Memo::default());
        let leaf = |class| memo.get_or_compute(class, || ledger.record(LoaderId(0), class, 1));
        leaf("Old");
        memo.get_or_compute("user of a stored result", || leaf("Old"));
        memo.get_or_compute("user of a new result", || leaf("New"));
        memo.get_or_compute("unrepeatable", || ledger.record_unrepeatable());

        memo.forget(&ledger.ask_again(|_, _| 1));
        assert_eq!(memo.count(), 4);
        memo.forget(&ledger.ask_again(|_, class| if class == "Old" { 2 } else { 1 }));
        assert_eq!(memo.count(), 2);
        memo.get_or_compute("asks again", || ledger.record(LoaderId(0), "Old", 2));
        memo.forget(&ledger.ask_again(|_, class| if class == "Old" { 2 } else { 1 }));
        assert_eq!(memo.count(), 3);
        memo.forget(&ledger.ask_again(|_, _| 3));
        assert_eq!(memo.count(), 0);
    }
}
