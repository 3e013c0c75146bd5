//! What would stop or trouble a launch before any class is linked.

use std::collections::BTreeSet;

use pandora_linkage::classfile::ClassFile;
use pandora_sar::lookup::Loader;
use pandora_sar::{Error, ErrorKind, container};

use crate::deployment::Deployment;
use crate::kind::Kind;
use crate::report::{Finding, Fix, Severity};

/// For an error of an app that is judged with no sar.
pub fn needs_location(error: Error) -> Error {
    match error.kind {
        ErrorKind::MissingPlugin => {
            error.with_hint("a thin jar needs its sar: name it with --location")
        }
        _ => error,
    }
}

pub fn refused(subject: &str, error: Error) -> Finding {
    Finding {
        message: error.message,
        cause: "the launch will be refused".to_owned(),
        fixes: error.hint.into_iter().map(Fix::advice).collect(),
        ..Finding::plain(Severity::Error, Kind::LaunchRefused, subject)
    }
}

pub fn refusals(deployment: &Deployment) -> Vec<Finding> {
    let Deployment { subject, jdk, lookup, .. } = deployment;
    let mut findings = Vec::from_iter(lookup.refuse_ties().err().map(|it| refused("exports", it)));
    for (index, plugin) in subject.plugins.iter().enumerate() {
        if let Err(too_old) = container::check_runs(subject.container, plugin) {
            findings.push(refused(&format!("container for plugin {}", plugin.name), too_old));
        }
        if let Some(class) = &plugin.activator
            && let Some(lack) = activator_lacks(deployment, Loader::Plugin(index), class)
        {
            let error = Error::new(
                format!("the activator {class} of the plugin {} cannot be started", plugin.name),
                format!("it must {lack}"),
            );
            findings.push(refused(&format!("activator of plugin {}", plugin.name), error));
        }
        for opens in
            plugin.jvm.add_opens.iter().filter(|it| !subject.app.jvm.add_opens.contains(it))
        {
            if !jdk.is_closed(opens) {
                continue;
            }
            let fixes = [
                format!("start java with --add-opens={opens}=ALL-UNNAMED"),
                "build the app again with this sar".to_owned(),
            ];
            let name = &plugin.name;
            findings.push(Finding {
                message: format!(
                    "the plugin {name} needs add-opens {opens}, which the app's manifest lacks"
                ),
                cause: "the app will refuse to start, unless the java command has that option"
                    .to_owned(),
                fixes: fixes.map(Fix::advice).into(),
                ..Finding::plain(
                    Severity::Error,
                    Kind::MissingAddOpens,
                    &format!("{opens} for plugin {name}"),
                )
            });
        }
    }
    findings
}

/// `None` too if a class is missing or damaged, which the link check reports.
fn activator_lacks(deployment: &Deployment, loader: Loader, class: &str) -> Option<&'static str> {
    let bytes = deployment.seen_by(loader, class)?;
    let own = ClassFile::parse(&bytes).ok()?;
    let can_be_made = own
        .methods()
        .any(|it| it.name == "<init>" && it.descriptor == "()V" && it.access.is_public());
    if !can_be_made || !own.access.is_public() || own.access.is_abstract() {
        return Some("be a public class, with a public constructor that takes nothing");
    }
    let (mut pending, mut seen) = (vec![own.name.to_string()], BTreeSet::new());
    while let Some(name) = pending.pop() {
        if name == "io/pandora/api/PluginActivator" {
            return None;
        }
        let bytes = deployment.seen_by(loader, &name)?;
        let class = ClassFile::parse(&bytes).ok()?;
        let supertypes = class.superclass.iter().chain(&class.interfaces).map(ToString::to_string);
        pending.extend(supertypes.filter(|it| seen.insert(it.clone())));
    }
    Some("implement io.pandora.api.PluginActivator")
}
