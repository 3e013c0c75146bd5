//! The kinds of finding.

use pandora_linkage as linkage;
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Code that the JVM cannot link.
    Link(linkage::Kind),
    /// A library tests the version of another as it runs, and will refuse it.
    VersionTest,
    /// SLF4J will not log through a binding, or logs in a circle.
    Logging,
    LaunchRefused,
    MissingAddOpens,
    Rollback,
    SplitAnnotation,
    SplitPackage,
    HiddenVersion,
    TwoVersions,
    NativeInTwoLoaders,
    JdkProviderInPlugin,
    IgnoredAddOpens,
    LateProperty,
}

impl Kind {
    /// Its name in JSON, and the first word of a key. Baselines store it, so it never changes.
    pub fn code(self) -> &'static str {
        match self {
            Self::Link(kind) => kind.code(),
            Self::VersionTest => "version-test",
            Self::Logging => "logging",
            Self::LaunchRefused => "launch-refused",
            Self::MissingAddOpens => "missing-add-opens",
            Self::Rollback => "rollback",
            Self::SplitAnnotation => "split-annotation",
            Self::SplitPackage => "split-package",
            Self::HiddenVersion => "hidden-version",
            Self::TwoVersions => "two-versions",
            Self::NativeInTwoLoaders => "native-in-two-loaders",
            Self::JdkProviderInPlugin => "jdk-provider-in-plugin",
            Self::IgnoredAddOpens => "ignored-add-opens",
            Self::LateProperty => "late-property",
        }
    }

    /// Whether nothing is thrown, and something that the app relies on has no effect.
    pub fn is_about_something_ignored(self) -> bool {
        matches!(
            self,
            Self::Link(linkage::Kind::SplitService)
                | Self::SplitAnnotation
                | Self::JdkProviderInPlugin
                | Self::IgnoredAddOpens
        )
    }

    /// Whether a loader sees no copy of a class, or the wrong one.
    pub fn is_about_visibility(self) -> bool {
        use linkage::Kind::{HandleConstraint, LoaderConstraint, NoClassDefFound};
        matches!(self, Self::Link(NoClassDefFound | LoaderConstraint | HandleConstraint))
    }
}

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}
