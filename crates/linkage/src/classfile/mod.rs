//! A borrowed, lazy class-file reader.
//!
//! Parsing records where constants and members start, four bytes for each, and copies nothing.
//! No input makes it panic, and no version number makes it refuse a class.

mod annotation;
mod attributes;
mod code;
mod cursor;
mod flow;
mod mentions;
mod name;
mod pool;
mod types;

pub use annotation::Annotation;
pub use attributes::{Attributes, Bootstrap, Lambda};
pub use code::{Code, Handler, Instruction, Op};
pub use cursor::Malformed;
pub use flow::{Conversion, Use};
pub use mentions::Annotated;
pub use name::{Name, java_signature};
pub use pool::{Constant, ConstantPool, MemberRef, RefKind, Usage};

use cursor::{Cursor, Result};

/// The access flags of a class or member.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Access(pub u16);

impl Access {
    pub fn is_public(self) -> bool {
        self.0 & 0x0001 != 0
    }

    pub fn is_private(self) -> bool {
        self.0 & 0x0002 != 0
    }

    pub fn is_protected(self) -> bool {
        self.0 & 0x0004 != 0
    }

    pub fn is_static(self) -> bool {
        self.0 & 0x0008 != 0
    }

    pub fn is_final(self) -> bool {
        self.0 & 0x0010 != 0
    }

    pub fn is_bridge(self) -> bool {
        self.0 & 0x0040 != 0
    }

    pub fn is_native(self) -> bool {
        self.0 & 0x0100 != 0
    }

    pub fn is_interface(self) -> bool {
        self.0 & 0x0200 != 0
    }

    pub fn is_abstract(self) -> bool {
        self.0 & 0x0400 != 0
    }

    pub fn is_synthetic(self) -> bool {
        self.0 & 0x1000 != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub major: u16,
    pub minor: u16,
}

impl Version {
    /// Reads only the first eight bytes.
    pub fn of(bytes: &[u8]) -> Result<Self> {
        let mut cursor = Cursor(bytes);
        if cursor.u32()? != 0xcafe_babe {
            return Err(Malformed("not a class file"));
        }
        let minor = cursor.u16()?;
        Ok(Self { major: cursor.u16()?, minor })
    }

    /// The oldest Java release that loads the class: 8 for version 52.
    pub fn java_release(self) -> u16 {
        self.major.saturating_sub(44)
    }

    /// Such a class loads on its own release alone. The JVM ignores the mark before Java 12.
    pub fn uses_preview_features(self) -> bool {
        self.minor == u16::MAX && self.java_release() >= 12
    }
}

/// A declared field or method.
#[derive(Clone, Copy, Default)]
pub struct Member<'a> {
    pub access: Access,
    pub name: Name<'a>,
    pub descriptor: Name<'a>,
    pub attributes: Attributes<'a>,
}

impl Member<'_> {
    pub fn is_method(&self) -> bool {
        self.descriptor.0.starts_with(b"(")
    }

    /// Whether this is a method that a subclass could inherit and override, `final` aside.
    pub fn is_virtual(&self) -> bool {
        self.is_method()
            && !self.access.is_static()
            && !self.access.is_private()
            && !self.name.0.starts_with(b"<")
    }
}

pub struct ClassFile<'a> {
    pub version: Version,
    pub access: Access,
    pub name: Name<'a>,
    /// `None` for `java/lang/Object` and `module-info`.
    pub superclass: Option<Name<'a>>,
    pub interfaces: Vec<Name<'a>>,
    pub attributes: Attributes<'a>,
    pub pool: ConstantPool<'a>,
    bytes: &'a [u8],
    /// The fields, then the methods.
    member_offsets: Vec<u32>,
    field_count: usize,
}

impl<'a> ClassFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let version = Version::of(bytes)?;
        u32::try_from(bytes.len()).map_err(|_| Malformed("class file is too long"))?;
        let mut cursor = Cursor::at(bytes, 8)?;
        let pool = ConstantPool::parse(bytes, &mut cursor)?;
        let access = Access(cursor.u16()?);
        let name = pool.class(cursor.u16()?)?;
        let superclass = match cursor.u16()? {
            0 => None,
            index => Some(pool.class(index)?),
        };
        let interfaces = cursor.indexes()?.map(|index| pool.class(index)).collect::<Result<_>>()?;

        let mut member_offsets = Vec::new();
        let mut read_members = || {
            let count = usize::from(cursor.u16()?);
            member_offsets.reserve_exact(count);
            for _ in 0..count {
                member_offsets.push((bytes.len() - cursor.0.len()) as u32);
                read_member(&pool, &mut cursor)?;
                Attributes::parse(&mut cursor)?;
            }
            Ok(count)
        };
        let field_count = read_members()?;
        read_members()?;
        let attributes = Attributes::parse(&mut cursor)?;
        Ok(Self {
            version,
            access,
            name,
            superclass,
            interfaces,
            attributes,
            pool,
            bytes,
            member_offsets,
            field_count,
        })
    }

    /// The member at a position in [`Self::members`].
    #[inline]
    pub fn member(&self, position: usize) -> Option<Member<'a>> {
        let offset = *self.member_offsets.get(position)?;
        read_member(&self.pool, &mut Cursor::at(self.bytes, offset as usize).ok()?).ok()
    }

    /// The fields, then the methods, in the file's order.
    pub fn members(&self) -> impl ExactSizeIterator<Item = Member<'a>> {
        (0..self.member_offsets.len()).map(|position| self.member(position).unwrap_or_default())
    }

    pub fn fields(&self) -> impl Iterator<Item = Member<'a>> {
        self.members().take(self.field_count)
    }

    pub fn methods(&self) -> impl Iterator<Item = Member<'a>> {
        self.members().skip(self.field_count)
    }

    /// Whether the class itself declares `public static void main(String[])`.
    pub fn declares_main(&self) -> bool {
        self.methods().any(|method| {
            method.name == "main"
                && method.descriptor == "([Ljava/lang/String;)V"
                && method.access.is_public()
                && method.access.is_static()
        })
    }
}

/// Leaves the cursor at the member's attributes.
#[inline]
fn read_member<'a>(pool: &ConstantPool<'a>, cursor: &mut Cursor<'a>) -> Result<Member<'a>> {
    Ok(Member {
        access: Access(cursor.u16()?),
        name: pool.utf8(cursor.u16()?)?,
        descriptor: pool.utf8(cursor.u16()?)?,
        attributes: Attributes(cursor.0),
    })
}
