//! Fails a build that excludes a jar without which an isolated library is sure to crash.

use pandora_check::{Jdk, Nature, Subject};
use pandora_project::JarCache;
use pandora_sar::jar::NEWEST_JAVA;
use pandora_sar::{Error, Result, names};

use super::isolated::Isolated;

pub fn check(subject: Subject, isolated: &[Isolated], jars: &JarCache, jdk: &Jdk) -> Result<()> {
    let mut excluded = Vec::new();
    for isolated in isolated {
        let left_out = jars.jars_of(isolated.graph.packed().filter(|node| !node.is_shipped))?;
        excluded.extend(left_out.into_iter().map(|jar| (jar, isolated)));
    }
    if excluded.is_empty() {
        return Ok(());
    }
    let (_, clashes) = pandora_check::examine(subject, jdk)?;
    for clash in clashes.iter().filter(|it| it.is_in_plugin && it.is_certain && !it.is_swallowed) {
        let Nature::Absent(class) = &clash.nature else { continue };
        for (jar, isolated) in &excluded {
            if jar.contents()?.find(&names::class_file(class), NEWEST_JAVA).is_some() {
                let (library, root) = (jar.config_name(), &isolated.roots[0]);
                let message = format!(
                    "cannot isolate {root}: the build excludes {library}, which it needs\n  {}",
                    clash.finding.headline()
                );
                return Err(Error::new(
                    message,
                    format!("remove the exclusion of {library}, or add a jar that replaces it"),
                ));
            }
        }
    }
    Ok(())
}
