//! Warns of a system property that the app sets in code, after the JDK has read it.
//!
//! The JDK reads this one when it loads its network library. The launcher has made it do so, by
//! locking the cache, where a flat class path would not have.

use pandora_linkage::classfile::{ClassFile, Constant, Instruction, Op};
use pandora_sar::lookup::Loader;
use pandora_sar::names;

use crate::deployment::Deployment;
use crate::kind::Kind;
use crate::report::{Finding, Fix, Severity};
use crate::roots;

const PROPERTY: &str = "java.net.preferIPv4Stack";
const SETTERS: [&str; 3] = ["setProperty", "put", "putIfAbsent"];

pub fn warnings(deployment: &Deployment) -> Option<Finding> {
    let own = roots::own_classes(deployment.subject.app, &deployment.lookup);
    let setter = own.into_iter().map(names::class_name).find(|class| {
        let bytes = deployment.seen_by(Loader::App, class).unwrap_or_default();
        ClassFile::parse(&bytes).is_ok_and(|class| sets_it(&class))
    })?;
    Some(Finding {
        message: format!("{setter} sets {PROPERTY}, which then works only as a -D option"),
        cause: "the JDK reads it once, while the launcher locks the cache".to_owned(),
        fixes: vec![Fix::advice(format!("start java with -D{PROPERTY}=true"))],
        ..Finding::plain(Severity::Warning, Kind::LateProperty, PROPERTY)
    })
}

/// Whether the first call after the property's name, in some method, is of a setter.
fn sets_it(class: &ClassFile) -> bool {
    let is_name = |it: &Instruction| matches!(it.op, Op::Constant(index) if class.pool.constant(index) == Ok(Constant::String(PROPERTY.into())));
    let calls_setter = |code: &[Instruction]| {
        let callee = |it: &Instruction| match it.op {
            Op::Member(_, index) => class.pool.member(index).ok(),
            _ => None,
        };
        code.iter().find_map(callee).is_some_and(|it| SETTERS.iter().any(|name| it.name == *name))
    };
    let mut bodies = class.methods().filter_map(|it| class.code(&it).ok()??.instructions().ok());
    class.pool.texts().any(|text| text == PROPERTY)
        && bodies.any(|code| code.split(is_name).skip(1).any(calls_setter))
}
