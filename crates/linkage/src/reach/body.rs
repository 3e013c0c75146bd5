//! A decoded method, and the little that the checker needs of its control flow.

use std::ops::Range;

use super::guard::Guard;
use crate::classfile::{Handler, Instruction, Malformed, Op};
use crate::jvm::{Declared, Origin};

pub struct Body {
    pub instructions: Vec<Instruction>,
    handlers: Vec<Handler>,
    /// The ranges of code in which some kind of break is handled.
    catches: Vec<(Range<u32>, Guard)>,
    /// Those in which a kind is caught only to throw something else.
    rethrows: Vec<(Range<u32>, Guard)>,
    /// The code that runs if reflection does not find a member. It is for another version.
    fallbacks: Vec<Range<u32>>,
}

impl Body {
    /// `None` for an abstract or native method.
    pub fn of(method: Declared<'_>) -> Result<Option<Self>, Malformed> {
        let file = &method.class.file;
        let Some(code) = file.code(&method.info())? else {
            return Ok(None);
        };
        let (instructions, handlers) = (code.instructions()?, code.handlers().collect());
        let (catches, rethrows, fallbacks) = Default::default();
        let mut body = Self { instructions, handlers, catches, rethrows, fallbacks };
        for handler in code.handlers() {
            let Some(index) = handler.catch_type else {
                continue;
            };
            let caught = file.pool.class(index)?;
            if caught == "java/lang/NoSuchMethodException"
                || caught == "java/lang/NoSuchFieldException"
            {
                body.fallbacks.push(handler.target..body.end_of_handler(handler.target));
            }
            let guard = match Guard::of_catching(caught) {
                Guard::NONE => continue,
                // Try-with-resources and its like catch `Throwable` only to throw it again.
                Guard::CATCH_ALL if !body.can_return(handler.target) => continue,
                Guard::CATCH_ALL if method.class.origin == Origin::OwnCode => Guard::OWN_CATCH_ALL,
                Guard::CATCH_ALL => Guard::LIBRARY_CATCH_ALL,
                specific if !body.can_return(handler.target) => {
                    body.rethrows.push((handler.start..handler.end, specific));
                    continue;
                }
                specific => specific,
            };
            body.catches.push((handler.start..handler.end, guard));
        }
        Ok(Some(body))
    }

    pub fn catches_linkage_errors(&self) -> bool {
        let mut all = self.catches.iter().chain(&self.rethrows);
        all.any(|(_, guard)| guard.overlaps(Guard::LINKAGE | Guard::CATCH_ALL))
    }

    /// A caller may expect what a `catch` throws in its turn, so only one who `guesses` takes that
    /// for a failure.
    pub fn caught_at(&self, offset: u32, guesses: bool) -> Guard {
        let all = self.catches.iter().chain(self.rethrows.iter().filter(|_| !guesses));
        let around = all.filter(|(range, _)| range.contains(&offset));
        let is_fallback = guesses && self.fallbacks.iter().any(|it| it.contains(&offset));
        around.fold(if is_fallback { Guard::OPTIONAL } else { Guard::NONE }, |all, &(_, guard)| {
            all | guard
        })
    }

    /// The code above a handler jumps over it, unless that code has returned.
    fn end_of_handler(&self, start: u32) -> u32 {
        let (above, own) =
            self.instructions.split_at(self.instructions.partition_point(|it| it.offset < start));
        match above.last().map(|it| &it.op) {
            Some(&Op::Goto(end)) => end,
            _ => own
                .iter()
                .find(|it| matches!(it.op, Op::Return | Op::Throw))
                .map_or(start, |it| it.offset),
        }
    }

    /// Where code starts to run again after an exception at `offset`, if it ever does.
    pub fn recovery_after(&self, offset: u32) -> Option<u32> {
        self.handlers
            .iter()
            .filter(|it| it.catch_type.is_some() && (it.start..it.end).contains(&offset))
            .find(|it| self.can_return(it.target))
            .map(|it| it.end)
    }

    /// Whether some path from `start` ends in anything but a throw.
    pub fn can_return(&self, start: u32) -> bool {
        let mut seen = vec![false; self.instructions.len()];
        let mut pending = vec![start];
        while let Some(offset) = pending.pop() {
            let first = self.instructions.partition_point(|it| it.offset < offset);
            for (instruction, seen) in self.instructions.iter().zip(&mut seen).skip(first) {
                if std::mem::replace(seen, true) {
                    break;
                }
                match &instruction.op {
                    Op::Return => return true,
                    // Going back to before the start is an event loop that carries on.
                    Op::Goto(target) if *target < start => return true,
                    Op::Branch(target) | Op::Goto(target) => pending.push(*target),
                    Op::Switch(targets) => pending.extend(targets),
                    _ => {}
                }
                if matches!(instruction.op, Op::Throw | Op::Goto(_) | Op::Switch(_)) {
                    break;
                }
            }
        }
        false
    }
}

/// Follows instructions in order, and knows if the method can return without running the next one.
#[derive(Default)]
pub struct Bypass {
    until: u32,
}

impl Bypass {
    pub fn covers(&self, offset: u32) -> bool {
        offset < self.until
    }

    pub fn pass(&mut self, op: &Op) {
        let target = match op {
            Op::Branch(target) | Op::Goto(target) => *target,
            Op::Switch(targets) => targets.iter().copied().max().unwrap_or(0),
            Op::Return => u32::MAX,
            _ => 0,
        };
        self.until = self.until.max(target);
    }
}
