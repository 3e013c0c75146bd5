//! What protects a piece of code from a linkage error.

use std::ops::{BitOr, BitOrAssign};

use crate::classfile::Name;
use crate::finding::Kind;

/// A set of the kinds of error that are expected and handled, and of some weaker marks.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Guard(u32);

impl Guard {
    pub const NONE: Self = Self(0);
    /// A guess at reflection, or a configuration whose conditions on beans are unknown.
    pub const GUESSED: Self = Self(1 << 28);
    /// Under a `catch` of `Throwable` or `Error` that carries on, in the app's own code.
    pub const OWN_CATCH_ALL: Self = Self(1 << 29);
    /// The same in a library, where it may be a test for an optional dependency.
    pub const LIBRARY_CATCH_ALL: Self = Self(1 << 30);
    pub const CATCH_ALL: Self = Self(Self::OWN_CATCH_ALL.0 | Self::LIBRARY_CATCH_ALL.0);
    /// Library code that can finish its work without coming here.
    pub const UNCERTAIN: Self = Self(1 << 31);
    /// The kinds that are a `LinkageError`.
    pub const LINKAGE: Self = Self((Self::GUESSED.0 - 1) & !Self::OTHER_KINDS.0);
    const OTHER_KINDS: Self =
        Self::against(&[Kind::ClassCast, Kind::ArrayStore, Kind::BadProvider, Kind::SplitService]);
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
            [first, rest @ ..] => Self((1 << *first as u32) | Self::against(rest).0),
        }
    }

    pub fn of_catching(throwable: Name<'_>) -> Self {
        use Kind::*;
        if throwable == "java/util/ServiceConfigurationError" {
            return Self::against(&[BadProvider]);
        }
        let Some(simple_name) = throwable.0.strip_prefix(b"java/lang/") else {
            return Self::NONE;
        };
        Self::against(match simple_name {
            b"Throwable" | b"Error" => return Self::CATCH_ALL,
            b"LinkageError" => return Self::LINKAGE,
            b"IncompatibleClassChangeError" => &[
                IncompatibleClassChange,
                NoSuchMethod,
                NoSuchField,
                IllegalAccess,
                HandleConstraint,
                AbstractMethod,
                Instantiation,
            ],
            b"NoClassDefFoundError" => &[NoClassDefFound],
            b"NoSuchMethodError" => &[NoSuchMethod],
            b"NoSuchFieldError" => &[NoSuchField],
            b"IllegalAccessError" => &[IllegalAccess, HandleConstraint],
            b"AbstractMethodError" => &[AbstractMethod],
            b"InstantiationError" => &[Instantiation],
            b"VerifyError" => &[Verify],
            b"ClassFormatError" => &[ClassFormat, UnsupportedClassVersion],
            b"UnsupportedClassVersionError" => &[UnsupportedClassVersion],
            b"ClassCircularityError" => &[ClassCircularity],
            b"BootstrapMethodError" => &[LambdaConversion],
            b"ClassCastException" => &[ClassCast],
            b"ArrayStoreException" => &[ArrayStore],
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
