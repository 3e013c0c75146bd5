//! The checker's results, as plain data. Class names here use dots.

use crate::program::{ClassSite, RootKind};

/// What the JVM would throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    NoClassDefFound,
    NoSuchMethod,
    NoSuchField,
    IllegalAccess,
    IncompatibleClassChange,
    AbstractMethod,
    Instantiation,
    Verify,
    UnsupportedClassVersion,
    ClassFormat,
    ClassCircularity,
    LoaderConstraint,
    /// A loader constraint that a method handle violates, for which the JVM has another error.
    HandleConstraint,
    LambdaConversion,
    ClassCast,
    ArrayStore,
    BadProvider,
    SplitService,
}

impl Kind {
    /// The throwable's class. `None` for a break that is silent.
    pub fn throwable(self) -> Option<&'static str> {
        Some(match self {
            Self::NoClassDefFound => "java.lang.NoClassDefFoundError",
            Self::NoSuchMethod => "java.lang.NoSuchMethodError",
            Self::NoSuchField => "java.lang.NoSuchFieldError",
            Self::IllegalAccess | Self::HandleConstraint => "java.lang.IllegalAccessError",
            Self::IncompatibleClassChange => "java.lang.IncompatibleClassChangeError",
            Self::AbstractMethod => "java.lang.AbstractMethodError",
            Self::Instantiation => "java.lang.InstantiationError",
            Self::Verify => "java.lang.VerifyError",
            Self::UnsupportedClassVersion => "java.lang.UnsupportedClassVersionError",
            Self::ClassFormat => "java.lang.ClassFormatError",
            Self::ClassCircularity => "java.lang.ClassCircularityError",
            Self::LoaderConstraint => "java.lang.LinkageError",
            Self::LambdaConversion => "java.lang.BootstrapMethodError",
            Self::ClassCast => "java.lang.ClassCastException",
            Self::ArrayStore => "java.lang.ArrayStoreException",
            Self::BadProvider => "java.util.ServiceConfigurationError",
            Self::SplitService => return None,
        })
    }

    /// The first word of a finding's key. Baselines store it, so it must not change.
    pub fn code(self) -> &'static str {
        match self {
            Self::NoClassDefFound => "missing-class",
            Self::NoSuchMethod => "missing-method",
            Self::NoSuchField => "missing-field",
            Self::IllegalAccess => "illegal-access",
            Self::IncompatibleClassChange => "incompatible-change",
            Self::AbstractMethod => "abstract-method",
            Self::Instantiation => "instantiation",
            Self::Verify => "verify",
            Self::UnsupportedClassVersion => "too-new",
            Self::ClassFormat => "class-format",
            Self::ClassCircularity => "class-circularity",
            Self::LoaderConstraint | Self::HandleConstraint => "loader-constraint",
            Self::LambdaConversion => "lambda-conversion",
            Self::ClassCast => "class-cast",
            Self::ArrayStore => "array-store",
            Self::BadProvider => "bad-provider",
            Self::SplitService => "split-service",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

/// The rule that set a finding's severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// The two sides of the break are in different loaders.
    LoaderBoundary,
    /// The app's own code needs a class that it cannot see.
    OwnCode,
    /// The class is too new for the JDK.
    TooNew,
    /// On every path a caller catches `Throwable` and carries on.
    CaughtByCaller,
    /// A library needs a class, or a copy of one, that only another loader holds, on a path that may never run.
    PossiblyOptional,
    /// A library needs a class that no loader holds, on a path that may never run.
    AbsentEverywhere,
    /// It would be an error, but only a guess leads there, or a configuration that Spring may skip.
    Conditional,
    /// A provider may be meant for its own loader alone.
    PossiblyPrivate,
    /// A flat class path has this break too.
    InsideOneLoader,
}

impl Reason {
    pub fn severity(self) -> Severity {
        match self {
            Self::LoaderBoundary | Self::OwnCode | Self::TooNew => Severity::Error,
            Self::CaughtByCaller
            | Self::PossiblyOptional
            | Self::AbsentEverywhere
            | Self::Conditional
            | Self::PossiblyPrivate
            | Self::InsideOneLoader => Severity::Warning,
        }
    }
}

/// A call of `System.loadLibrary` with a fixed name and no way around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NativeLoad {
    pub library: String,
    /// The class that calls, to whose loader the JVM binds the library.
    pub class: String,
    pub site: ClassSite,
}

/// Where a class is, by id and by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub site: ClassSite,
    pub loader: String,
    pub jar: String,
}

/// A method, or a class when loading the class is what fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub class: String,
    /// Such as `send(java.lang.String, int)`.
    pub method: Option<String>,
    /// `None` only for a root that no jar holds.
    pub place: Option<Place>,
}

impl std::fmt::Display for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.method {
            Some(method) => write!(f, "{}.{method}", self.class),
            None => f.write_str(&self.class),
        }
    }
}

/// What a fix has to work with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FixInputs {
    /// `asked` cannot see `class`. If there are no `holders`, no export or import mends that.
    /// `asked` is not the caller's loader when the class is a supertype of one from elsewhere.
    MissingClass {
        class: String,
        asked: crate::LoaderId,
        holders: Vec<Place>,
    },
    /// Two loaders must agree on `class`, and each sees its own copy.
    LoaderConstraint {
        class: String,
        user: View,
        owner: View,
    },
    /// `user` takes `subtype` for one of its `class`, but it descends from `owner`'s copy.
    SplitSupertype {
        class: String,
        subtype: String,
        user: View,
        owner: View,
    },
    /// `user` asks for providers of its `class`, and `provider` implements `owner`'s copy.
    SplitService {
        class: String,
        provider: String,
        user: View,
        owner: View,
    },
    TooNew {
        class: String,
        place: Place,
        needs_release: u16,
    },
    /// The JDK does not export `package`; `add-opens` mends that.
    JdkInternal {
        package: String,
    },
    /// `class` is there, but is not what the calling code was compiled against.
    Mismatch {
        class: String,
        place: Place,
    },
}

/// The copy of a class that a loader sees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub from: crate::LoaderId,
    pub sees: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: Kind,
    pub severity: Severity,
    pub reason: Reason,
    /// Of a break inside one loader: no library on the way has a choice about going there.
    pub is_certain: bool,
    /// The fewest choices that libraries must make on the way there. It is counted only where the
    /// program guesses at reflection, and is otherwise 0.
    pub doubt: u16,
    /// Unique within a report, on one line, and free of jar names, line numbers and paths.
    pub key: String,
    pub caller: Frame,
    /// Why the first frame of `path` runs.
    pub root: RootKind,
    /// A shortest unguarded chain of calls, from a root to `caller`, both included.
    pub path: Vec<Frame>,
    /// The class or member that cannot be linked.
    pub target: String,
    /// The throwable's message, in the words of a recent HotSpot, less its module details.
    pub message: String,
    pub facts: FixInputs,
    /// The jars that may disagree, none of them the JDK's. First comes that whose code makes the
    /// link or fails to load, unless that is a root which no jar holds.
    pub parties: Vec<ClassSite>,
}

/// A reachable call of one of [`crate::Program::watched_methods`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// Its position among those.
    pub watched: usize,
    pub callee: Frame,
    pub root: RootKind,
    /// From the root to the caller, both included.
    pub path: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// Errors first, then by key.
    pub findings: Vec<Finding>,
    pub native_loads: Vec<NativeLoad>,
    pub calls: Vec<Call>,
    pub classes_read: usize,
    pub methods_reached: usize,
}
