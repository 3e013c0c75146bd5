//! Warns of a system property that the app sets in code, after the JDK has read it.
//!
//! The JDK reads this one when it loads its network library. The launcher has made it do so, by
//! locking the cache, where a flat class path would not have.

use pandora_linkage::classfile::ClassFile;
use pandora_sar::lookup::Loader;

use crate::deployment::Deployment;
use crate::kind::Kind;
use crate::report::{Finding, Fix, Severity};

const PROPERTY: &str = "java.net.preferIPv4Stack";

/// Only the main class is read: by the time that others run, the app has mostly used a file too.
pub fn warnings(deployment: &Deployment) -> Option<Finding> {
    let main = &deployment.subject.app.main_class;
    let bytes = deployment.seen_by(Loader::App, main)?;
    let class = ClassFile::parse(&bytes).ok()?;
    let names = |word: &str| class.pool.texts().any(|text| text == word);
    (names(PROPERTY) && names("setProperty")).then(|| Finding {
        message: format!("{main} sets {PROPERTY} too late"),
        cause: "the JDK has read it while the launcher locked the cache".to_owned(),
        fixes: vec![Fix::advice(format!("start java with -D{PROPERTY}=true"))],
        ..Finding::plain(Severity::Warning, Kind::LateProperty, PROPERTY)
    })
}
