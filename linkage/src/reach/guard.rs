//! What protects a piece of code from a linkage error.

use std::ops::{BitOr, BitOrAssign};

use crate::classfile::Name;
use crate::finding::Kind;

/// A set of the kinds of error that are expected and handled, and of two weaker marks.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Guard(u16);

impl Guard {
    pub const NONE: Self = Self(0);
    /// Under a `catch` of `Throwable` or `Error` that carries on.
    pub const CATCH_ALL: Self = Self(1 << 14);
    /// Library code that can finish its work without coming here.
    pub const UNCERTAIN: Self = Self(1 << 15);
    const EVERY_KIND: Self = Self(Self::CATCH_ALL.0 - 1);
    /// After a test for a class or for the Java version.
    pub const OPTIONAL: Self = Self::against(&[
        Kind::NoClassDefFound,
        Kind::UnsupportedClassVersion,
        Kind::NoSuchMethod,
        Kind::NoSuchField,
        Kind::IllegalAccess,
    ]);

    pub const fn against(kinds: &[Kind]) -> Self {
        match kinds {
            [] => Self::NONE,
            [first, rest @ ..] => Self((1 << *first as u16) | Self::against(rest).0),
        }
    }

    pub fn of_catching(throwable: Name<'_>) -> Self {
        use Kind::*;
        let Some(simple_name) = throwable.0.strip_prefix(b"java/lang/") else {
            return Self::NONE;
        };
        Self::against(match simple_name {
            b"Throwable" | b"Error" => return Self::CATCH_ALL,
            b"LinkageError" => return Self::EVERY_KIND,
            b"IncompatibleClassChangeError" => &[
                IncompatibleClassChange,
                NoSuchMethod,
                NoSuchField,
                IllegalAccess,
                AbstractMethod,
                Instantiation,
            ],
            b"NoClassDefFoundError" => &[NoClassDefFound],
            b"NoSuchMethodError" => &[NoSuchMethod],
            b"NoSuchFieldError" => &[NoSuchField],
            b"IllegalAccessError" => &[IllegalAccess],
            b"AbstractMethodError" => &[AbstractMethod],
            b"InstantiationError" => &[Instantiation],
            b"VerifyError" => &[Verify],
            b"ClassFormatError" => &[ClassFormat, UnsupportedClassVersion],
            b"UnsupportedClassVersionError" => &[UnsupportedClassVersion],
            b"ClassCircularityError" => &[ClassCircularity],
            _ => &[],
        })
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Guard {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Guard {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
