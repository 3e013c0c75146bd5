//! Reads class files, and predicts the linkage errors that the JVM would throw across class loaders.
//!
//! This crate does no I/O. The caller describes loaders and jars as a [`Program`], and [`check`]
//! works in three steps:
//!
//! 1. `jvm` loads classes and resolves references by chapter 5 of the JVM specification.
//! 2. `reach` does so for all reachable code, and records a call graph with its guards and faults.
//! 3. `judge` keeps the faults that an unguarded path leads to, and rates them.
//!
//! It cannot see reflection or generated classes. Of the verifier's work, it knows catch types and
//! supertypes that differ between loaders.

#![forbid(unsafe_code)]

pub mod api;
pub mod classfile;
mod finding;
pub mod jimage;
mod judge;
mod jvm;
mod program;
mod reach;

pub use finding::{
    Analysis, Call, Finding, FixInputs, Frame, Kind, NativeLoad, Place, Reason, Severity, View,
};
pub use program::{ClassSite, JarId, LoaderId, LoaderKind, Program, Root, RootKind};

/// A series starts afresh once it holds this many classes beyond those of its first program.
const MAX_CLASSES_KEPT: usize = 20_000;

/// Finds every break in reachable code. Runs on the current rayon pool; the result does not depend
/// on its size.
pub fn check(program: &dyn Program) -> Analysis {
    let storage = jvm::Storage::default();
    report(&jvm::Jvm::new(program, &storage), &mut reach::Memory::default())
}

/// Gives `take` each program's position and what [`check`] would find, but links again only the
/// code that meets a difference from the program before. `classes_read` counts the kept classes.
///
/// The programs must agree on the Java release and on guessing. A [`ClassSite`] must mean the same
/// bytes and the same loader's name in all, and `locate` must take any other program's loaders.
pub fn check_series(programs: &[&dyn Program], mut take: impl FnMut(usize, Analysis)) {
    let mut programs = programs.iter().copied().enumerate();
    while let Some((position, first)) = programs.next() {
        if programs.len() == 0 {
            return take(position, check(first));
        }
        let storage = jvm::Storage::default();
        let (mut jvm, mut memory) =
            (jvm::Jvm::for_series(first, &storage), reach::Memory::default());
        take(position, report(&jvm, &mut memory));
        let limit = storage.class_count() + MAX_CLASSES_KEPT;
        while storage.class_count() < limit
            && let Some((position, next)) = programs.next()
        {
            memory.forget(&jvm.switch_to(next));
            take(position, report(&jvm, &mut memory));
        }
    }
}

fn report<'w>(jvm: &jvm::Jvm<'w>, memory: &mut reach::Memory<'w>) -> Analysis {
    let graph = reach::explore(jvm, memory);
    Analysis {
        findings: judge::findings(jvm, &graph),
        native_loads: judge::native_loads(&graph),
        calls: judge::calls(jvm, &graph),
        classes_read: jvm.classes_read(),
        methods_reached: graph.method_count(),
    }
}
