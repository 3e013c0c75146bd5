//! Method bodies, decoded only as far as linking and control flow need.

use super::cursor::{Cursor, Malformed, Result};
use super::pool::Usage;

/// An instruction's effect. The `u16` values index the constant pool; the `u32` values are code offsets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Op {
    Member(Usage, u16),
    New(u16),
    NewArray(u16),
    /// A cast or an `instanceof`, which resolves its class unless the value is null.
    TypeTest(u16),
    /// `ldc` or `invokedynamic`.
    Constant(u16),
    Branch(u32),
    Goto(u32),
    Switch(Box<[u32]>),
    Return,
    Throw,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub offset: u32,
    pub op: Op,
}

/// A row of the exception table.
#[derive(Clone, Copy, Debug)]
pub struct Handler {
    pub start: u32,
    pub end: u32,
    pub target: u32,
    /// The caught class's constant pool index; `None` for `finally`.
    pub catch_type: Option<u16>,
}

#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub(super) bytecode: &'a [u8],
    handlers: &'a [u8],
    /// The table of attributes, whose lengths have not been checked.
    pub(super) attributes: &'a [u8],
}

impl<'a> Code<'a> {
    pub(super) fn parse(mut attribute: Cursor<'a>) -> Result<Self> {
        attribute.take(4)?;
        let bytecode = attribute.block()?;
        if bytecode.len() > usize::from(u16::MAX) {
            return Err(Malformed("method is too long"));
        }
        let handlers = attribute.table(8)?;
        Ok(Self { bytecode, handlers, attributes: attribute.0 })
    }

    pub fn handlers(&self) -> impl Iterator<Item = Handler> + use<'a> {
        let mut table = Cursor(self.handlers);
        std::iter::from_fn(move || {
            Some(Handler {
                start: table.u16().ok()?.into(),
                end: table.u16().ok()?.into(),
                target: table.u16().ok()?.into(),
                catch_type: Some(table.u16().ok()?).filter(|&index| index != 0),
            })
        })
    }

    /// The number that the instruction at this offset pushes, if it is one of up to 16 bits.
    pub fn integer_at(&self, offset: u32) -> Option<i32> {
        const ICONST_0: u8 = 3;
        const BIPUSH: u8 = 16;
        const SIPUSH: u8 = 17;
        let mut cursor = Cursor::at(self.bytecode, offset as usize).ok()?;
        match cursor.u8().ok()? {
            iconst @ 2..=8 => Some(i32::from(iconst) - i32::from(ICONST_0)),
            BIPUSH => Some(cursor.u8().ok()?.cast_signed().into()),
            SIPUSH => Some(cursor.u16().ok()?.cast_signed().into()),
            _ => None,
        }
    }

    pub fn instructions(&self) -> Result<Vec<Instruction>> {
        let mut cursor = Cursor(self.bytecode);
        let mut instructions = Vec::with_capacity(self.bytecode.len() / 2 + 1);
        while !cursor.0.is_empty() {
            let offset = (self.bytecode.len() - cursor.0.len()) as u32;
            instructions.push(Instruction { offset, op: decode(&mut cursor, offset)? });
        }
        Ok(instructions)
    }
}

/// Opcodes are those of JVMS chapter 7.
#[inline]
fn decode(cursor: &mut Cursor<'_>, offset: u32) -> Result<Op> {
    let near = |distance: u16| offset.wrapping_add_signed((distance as i16).into());
    let (op, unread) = match cursor.u8()? {
        18 => (Op::Constant(cursor.u8()?.into()), 0),
        19 | 20 => (Op::Constant(cursor.u16()?), 0),
        // `jsr` counts as a branch, because control comes back.
        153..=166 | 168 | 198 | 199 => (Op::Branch(near(cursor.u16()?)), 0),
        167 => (Op::Goto(near(cursor.u16()?)), 0),
        200 => (Op::Goto(offset.wrapping_add(cursor.u32()?)), 0),
        201 => (Op::Branch(offset.wrapping_add(cursor.u32()?)), 0),
        opcode @ (170 | 171) => (decode_switch(cursor, opcode, offset)?, 0),
        172..=177 => (Op::Return, 0),
        178 => (Op::Member(Usage::GetStatic, cursor.u16()?), 0),
        179 => (Op::Member(Usage::PutStatic, cursor.u16()?), 0),
        180 => (Op::Member(Usage::GetField, cursor.u16()?), 0),
        181 => (Op::Member(Usage::PutField, cursor.u16()?), 0),
        182 => (Op::Member(Usage::InvokeVirtual, cursor.u16()?), 0),
        183 => (Op::Member(Usage::InvokeSpecial, cursor.u16()?), 0),
        184 => (Op::Member(Usage::InvokeStatic, cursor.u16()?), 0),
        185 => (Op::Member(Usage::InvokeInterface, cursor.u16()?), 2),
        186 => (Op::Constant(cursor.u16()?), 2),
        187 => (Op::New(cursor.u16()?), 0),
        189 => (Op::NewArray(cursor.u16()?), 0),
        192 | 193 => (Op::TypeTest(cursor.u16()?), 0),
        197 => (Op::NewArray(cursor.u16()?), 1),
        191 => (Op::Throw, 0),
        196 => (Op::Other, if cursor.u8()? == 132 { 4 } else { 2 }),
        16 | 21..=25 | 54..=58 | 169 | 188 => (Op::Other, 1),
        17 | 132 => (Op::Other, 2),
        202.. => return Err(Malformed("unknown opcode")),
        _ => (Op::Other, 0),
    };
    cursor.take(unread)?;
    Ok(op)
}

fn decode_switch(cursor: &mut Cursor<'_>, opcode: u8, offset: u32) -> Result<Op> {
    const TABLESWITCH: u8 = 170;
    cursor.take(3 - offset as usize % 4)?;
    let mut targets = vec![offset.wrapping_add(cursor.u32()?)];
    let (count, key_width) = if opcode == TABLESWITCH {
        let low = cursor.u32()?;
        (cursor.u32()?.wrapping_sub(low).wrapping_add(1), 0)
    } else {
        (cursor.u32()?, 4)
    };
    for _ in 0..count {
        cursor.take(key_width)?;
        targets.push(offset.wrapping_add(cursor.u32()?));
    }
    Ok(Op::Switch(targets.into()))
}
