//! The constant pool: one pass finds where the entries start, and each is decoded when asked for.

use super::cursor::{Cursor, Malformed, Result};
use super::name::Name;

const UTF8: u8 = 1;
const INTEGER: u8 = 3;
const CLASS: u8 = 7;
const STRING: u8 = 8;
const FIELD: u8 = 9;
const METHOD: u8 = 10;
const INTERFACE_METHOD: u8 = 11;
const NAME_AND_TYPE: u8 = 12;
const METHOD_HANDLE: u8 = 15;
const METHOD_TYPE: u8 = 16;
const DYNAMIC: u8 = 17;
const INVOKE_DYNAMIC: u8 = 18;
const MODULE: u8 = 19;
const PACKAGE: u8 = 20;

const BAD_INDEX: Malformed = Malformed("invalid constant pool index");

/// Which of the three member constants a reference is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefKind {
    Field,
    Method,
    InterfaceMethod,
}

/// A symbolic reference to a field or method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberRef<'a> {
    pub kind: RefKind,
    pub class: Name<'a>,
    pub name: Name<'a>,
    pub descriptor: Name<'a>,
}

/// What code does with a member, by an instruction or through a method handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    GetField,
    GetStatic,
    PutField,
    PutStatic,
    InvokeVirtual,
    InvokeStatic,
    InvokeSpecial,
    /// A constructor's method handle, which also allocates.
    Construct,
    InvokeInterface,
}

impl Usage {
    pub fn is_static(self) -> bool {
        matches!(self, Self::GetStatic | Self::PutStatic | Self::InvokeStatic)
    }

    fn of_handle(kind: u8) -> Result<Self> {
        Ok(match kind {
            1 => Self::GetField,
            2 => Self::GetStatic,
            3 => Self::PutField,
            4 => Self::PutStatic,
            5 => Self::InvokeVirtual,
            6 => Self::InvokeStatic,
            7 => Self::InvokeSpecial,
            8 => Self::Construct,
            9 => Self::InvokeInterface,
            _ => return Err(Malformed("invalid method handle kind")),
        })
    }
}

/// A constant that `ldc`, `invokedynamic` or a bootstrap method can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant<'a> {
    Number,
    String(Name<'a>),
    Class(Name<'a>),
    MethodType(Name<'a>),
    MethodHandle(Usage, MemberRef<'a>),
    /// A dynamically computed constant or call site.
    Dynamic {
        bootstrap: u16,
        name: Name<'a>,
        descriptor: Name<'a>,
    },
}

pub struct ConstantPool<'a> {
    bytes: &'a [u8],
    /// Where each entry's tag is. Unusable indexes hold 0, where the magic number is no valid tag.
    offsets: Vec<u32>,
}

impl<'a> ConstantPool<'a> {
    /// `cursor` is a suffix of `bytes`, which is shorter than 4 GiB.
    pub(super) fn parse(bytes: &'a [u8], cursor: &mut Cursor<'a>) -> Result<Self> {
        let mut offsets = vec![0; cursor.u16()?.into()];
        let mut slots = offsets.iter_mut().skip(1);
        while let Some(slot) = slots.next() {
            *slot = (bytes.len() - cursor.0.len()) as u32;
            let length = match cursor.u8()? {
                UTF8 => cursor.u16()?.into(),
                CLASS | STRING | METHOD_TYPE | MODULE | PACKAGE => 2,
                METHOD_HANDLE => 3,
                3 | 4 | FIELD..=NAME_AND_TYPE | DYNAMIC | INVOKE_DYNAMIC => 4,
                5 | 6 => {
                    // A long or a double takes two indexes.
                    slots.next();
                    8
                }
                _ => return Err(Malformed("unknown constant pool tag")),
            };
            cursor.take(length)?;
        }
        Ok(Self { bytes, offsets })
    }

    #[inline]
    fn entry(&self, index: u16) -> Result<(u8, Cursor<'a>)> {
        let offset = self.offsets.get(usize::from(index)).ok_or(BAD_INDEX)?;
        let mut cursor = Cursor::at(self.bytes, *offset as usize)?;
        Ok((cursor.u8()?, cursor))
    }

    #[inline]
    fn tagged(&self, index: u16, expected: u8) -> Result<Cursor<'a>> {
        let (tag, cursor) = self.entry(index)?;
        if tag == expected { Ok(cursor) } else { Err(BAD_INDEX) }
    }

    #[inline]
    pub fn utf8(&self, index: u16) -> Result<Name<'a>> {
        self.tagged(index, UTF8)?.table(1).map(Name)
    }

    /// The numbers that entries may have.
    pub fn indexes(&self) -> impl Iterator<Item = u16> + use<> {
        (1..self.offsets.len()).map(|index| index as u16)
    }

    /// Every name, descriptor and string.
    pub fn texts(&self) -> impl Iterator<Item = Name<'a>> {
        (0..self.offsets.len()).filter_map(|index| self.utf8(index as u16).ok())
    }

    pub fn class(&self, index: u16) -> Result<Name<'a>> {
        self.utf8(self.tagged(index, CLASS)?.u16()?)
    }

    pub(super) fn integer(&self, index: u16) -> Result<i32> {
        self.tagged(index, INTEGER)?.u32().map(u32::cast_signed)
    }

    pub(super) fn package(&self, index: u16) -> Result<Name<'a>> {
        self.utf8(self.tagged(index, PACKAGE)?.u16()?)
    }

    fn name_and_type(&self, index: u16) -> Result<(Name<'a>, Name<'a>)> {
        let mut entry = self.tagged(index, NAME_AND_TYPE)?;
        Ok((self.utf8(entry.u16()?)?, self.utf8(entry.u16()?)?))
    }

    pub fn member(&self, index: u16) -> Result<MemberRef<'a>> {
        let (tag, mut entry) = self.entry(index)?;
        let kind = match tag {
            FIELD => RefKind::Field,
            METHOD => RefKind::Method,
            INTERFACE_METHOD => RefKind::InterfaceMethod,
            _ => return Err(BAD_INDEX),
        };
        let class = self.class(entry.u16()?)?;
        let (name, descriptor) = self.name_and_type(entry.u16()?)?;
        Ok(MemberRef { kind, class, name, descriptor })
    }

    pub fn constant(&self, index: u16) -> Result<Constant<'a>> {
        let (tag, mut entry) = self.entry(index)?;
        Ok(match tag {
            3..=6 => Constant::Number,
            STRING => Constant::String(self.utf8(entry.u16()?)?),
            CLASS => Constant::Class(self.utf8(entry.u16()?)?),
            METHOD_TYPE => Constant::MethodType(self.utf8(entry.u16()?)?),
            METHOD_HANDLE => {
                Constant::MethodHandle(Usage::of_handle(entry.u8()?)?, self.member(entry.u16()?)?)
            }
            DYNAMIC | INVOKE_DYNAMIC => {
                let bootstrap = entry.u16()?;
                let (name, descriptor) = self.name_and_type(entry.u16()?)?;
                Constant::Dynamic { bootstrap, name, descriptor }
            }
            _ => return Err(BAD_INDEX),
        })
    }
}
