//! The types of values in a method, from descriptors and from its stack map (JVMS 4.7.4).

use std::collections::BTreeMap;

use super::cursor::{Cursor, Malformed, Result};
use super::name::Name;
use super::pool::ConstantPool;

/// A class, or an array of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type<'a> {
    pub class: Name<'a>,
    pub dimensions: usize,
}

/// One word of the stack or the locals. `None` for null, a primitive or what is not known.
pub type Slot<'a> = Option<Type<'a>>;

/// A value, which takes two slots if it is a long or a double.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    Narrow(Slot<'a>),
    Wide,
    Void,
}

#[derive(Clone, Default)]
pub struct Frame<'a> {
    pub locals: Vec<Slot<'a>>,
    pub stack: Vec<Slot<'a>>,
}

impl<'a> Value<'a> {
    /// Of a class constant, which may name an array by its descriptor.
    pub fn of_class(name: Name<'a>) -> Self {
        if name.0.starts_with(b"[") {
            return Self::all_in(name).pop().unwrap_or(Self::Narrow(None));
        }
        Self::Narrow(Some(Type { class: name, dimensions: 0 }))
    }

    /// The values in a descriptor. A method's result comes last.
    pub fn all_in(descriptor: Name<'a>) -> Vec<Self> {
        let mut classes = descriptor.mentioned_classes();
        let mut bytes = descriptor.0.iter();
        let (mut values, mut dimensions) = (Vec::new(), 0);
        while let Some(byte) = bytes.next() {
            values.push(match byte {
                b'(' | b')' => continue,
                b'[' => {
                    dimensions += 1;
                    continue;
                }
                b'L' => {
                    bytes.find(|&&byte| byte == b';');
                    Self::Narrow(classes.next().map(|class| Type { class, dimensions }))
                }
                b'J' | b'D' if dimensions == 0 => Self::Wide,
                b'V' => Self::Void,
                _ => Self::Narrow(None),
            });
            dimensions = 0;
        }
        values
    }

    pub fn slot(self) -> Slot<'a> {
        if let Self::Narrow(slot) = self { slot } else { None }
    }

    pub fn slots(self) -> impl Iterator<Item = Slot<'a>> {
        let width = match self {
            Self::Void => 0,
            Self::Narrow(_) => 1,
            Self::Wide => 2,
        };
        std::iter::repeat_n(self.slot(), width)
    }
}

impl<'a> Frame<'a> {
    pub fn new(locals: &[Value<'a>], stack: &[Value<'a>]) -> Self {
        let slots = |values: &[Value<'a>]| values.iter().flat_map(|it| it.slots()).collect();
        Self { locals: slots(locals), stack: slots(stack) }
    }
}

/// Reads a method's `StackMapTable`.
pub(super) struct StackMap<'p, 'a> {
    pub table: Cursor<'a>,
    pub pool: &'p ConstantPool<'a>,
    pub bytecode: &'a [u8],
    pub this: Name<'a>,
}

impl<'a> StackMap<'_, 'a> {
    /// The frames by offset. `locals` are those at the start of the method.
    pub fn frames(mut self, mut locals: Vec<Value<'a>>) -> Result<BTreeMap<u32, Frame<'a>>> {
        /// The tags below this one drop locals, and those above it add some.
        const SAME_EXTENDED: u8 = 251;
        let mut frames = BTreeMap::new();
        let mut earliest = 0u32;
        for _ in 0..self.table.u16()? {
            let tag = self.table.u8()?;
            let distance = if tag < 128 { u16::from(tag % 64) } else { self.table.u16()? };
            let mut stack = Vec::new();
            match tag {
                0..64 | SAME_EXTENDED => {}
                64..128 | 247 => stack.push(self.value()?),
                248..SAME_EXTENDED => {
                    locals.truncate(locals.len().saturating_sub((SAME_EXTENDED - tag).into()));
                }
                252..=254 => locals.extend(self.values((tag - SAME_EXTENDED).into())?),
                255 => (locals, stack) = (self.counted_values()?, self.counted_values()?),
                _ => return Err(Malformed("unknown stack map frame")),
            }
            let offset = earliest + u32::from(distance);
            if offset as usize >= self.bytecode.len() || locals.len() > usize::from(u16::MAX) {
                return Err(Malformed("stack map frame out of range"));
            }
            frames.insert(offset, Frame::new(&locals, &stack));
            earliest = offset + 1;
        }
        Ok(frames)
    }

    fn counted_values(&mut self) -> Result<Vec<Value<'a>>> {
        let count = self.table.u16()?;
        self.values(count)
    }

    fn values(&mut self, count: u16) -> Result<Vec<Value<'a>>> {
        (0..count).map(|_| self.value()).collect()
    }

    fn value(&mut self) -> Result<Value<'a>> {
        const DOUBLE: u8 = 3;
        const LONG: u8 = 4;
        const UNINITIALIZED_THIS: u8 = 6;
        const OBJECT: u8 = 7;
        const UNINITIALIZED: u8 = 8;
        Ok(match self.table.u8()? {
            DOUBLE | LONG => Value::Wide,
            UNINITIALIZED_THIS => Value::of_class(self.this),
            OBJECT => Value::of_class(self.pool.class(self.table.u16()?)?),
            UNINITIALIZED => {
                let operand_of_new = usize::from(self.table.u16()?) + 1;
                Value::of_class(self.pool.class(Cursor::at(self.bytecode, operand_of_new)?.u16()?)?)
            }
            _ => Value::Narrow(None),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_takes_two_slots_and_an_array_of_them_one() {
        let frame = Frame::new(&Value::all_in("(J[J[[La/L;Z)V".into()), &[]);
        let array = Some(Type { class: "a/L".into(), dimensions: 2 });
        assert_eq!(frame.locals, [None, None, None, array, None]);
    }
}
