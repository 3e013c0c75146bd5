//! A Maven repository in the folder `remote` of a sandbox, with artifacts of the group `GROUP`.

use super::jars::{self, text};
use super::sandbox::Sandbox;

pub const GROUP: &str = "test.pandora.remote";

/// The first of two builds of `pinned:1-SNAPSHOT`.
pub const FIRST_BUILD: &str = "1-20240101.120000-1";

pub fn dependency(artifact: &str, version: &str, more: &str) -> String {
    format!(
        "<dependency><groupId>{GROUP}</groupId><artifactId>{artifact}</artifactId>\
         <version>{version}</version>{more}</dependency>"
    )
}

/// The element by which a POM names this folder of the sandbox as a repository.
pub fn repositories(sandbox: &Sandbox, folder: &str) -> String {
    let url = format!("file://{}", sandbox.path(folder).display());
    format!(
        "<repositories><repository><id>{folder}</id><url>{url}</url></repository></repositories>"
    )
}

pub fn pom(artifact: &str, version: &str, more: &str) -> String {
    format!(
        "<project><modelVersion>4.0.0</modelVersion><groupId>{GROUP}</groupId>\
         <artifactId>{artifact}</artifactId><version>{version}</version>{more}</project>"
    )
}

fn folder_of(repository: &str, artifact: &str, version: &str) -> String {
    format!("{repository}/{}/{artifact}/{version}", GROUP.replace('.', "/"))
}

/// It has the class `ARTIFACT.Api`, and its version in `ARTIFACT/version.txt`.
fn jar(artifact: &str, version: &str) -> Vec<u8> {
    let marker = text(&format!("{artifact}/version.txt"), version);
    jars::zip(&[jars::class(&format!("{artifact}.Api")), marker])
}

pub fn publish(sandbox: &Sandbox, repository: &str, artifact: &str, version: &str, more: &str) {
    let stem = format!("{}/{artifact}-{version}", folder_of(repository, artifact, version));
    sandbox.write(&format!("{stem}.pom"), pom(artifact, version, more));
    sandbox.write(&format!("{stem}.jar"), jar(artifact, version));
}

/// What real repositories have and a plain one lacks:
/// - `before:1`, and `before:2`, which is relocated to `after:2`;
/// - `pinned:1-SNAPSHOT`, in two builds;
/// - `bound:1`, which depends on a native library and on a jar of the JDK;
/// - `manual:zip:1`.
pub fn publish_oddities(sandbox: &Sandbox) {
    let write = |artifact: &str, version: &str, file: &str, content: &[u8]| {
        sandbox.write(&format!("{}/{file}", folder_of("remote", artifact, version)), content);
    };
    publish(sandbox, "remote", "before", "1", "");
    publish(sandbox, "remote", "after", "2", "");
    let moved = "<distributionManagement><relocation><artifactId>after</artifactId></relocation>\
                 </distributionManagement>";
    write("before", "2", "before-2.pom", pom("before", "2", moved).as_bytes());

    let snapshot = "1-SNAPSHOT";
    for build in [FIRST_BUILD, "1-20240102.120000-2"] {
        let pom = pom("pinned", snapshot, "");
        write("pinned", snapshot, &format!("pinned-{build}.pom"), pom.as_bytes());
        write("pinned", snapshot, &format!("pinned-{build}.jar"), &jar("pinned", build));
    }
    let latest = "<metadata><versioning><snapshot><timestamp>20240102.120000</timestamp>\
                  <buildNumber>2</buildNumber></snapshot></versioning></metadata>";
    write("pinned", snapshot, "maven-metadata.xml", latest.as_bytes());

    write("libbound", "1", "libbound-1.pom", pom("libbound", "1", "").as_bytes());
    write("libbound", "1", "libbound-1.so", b"\x7fELF");
    write("manual", "1", "manual-1.pom", pom("manual", "1", "").as_bytes());
    write("manual", "1", "manual-1.zip", &jar("manual", "1"));
    let of_jdk = "<scope>system</scope><systemPath>${java.home}/lib/jrt-fs.jar</systemPath>";
    let below = dependency("libbound", "1", "<type>so</type>") + &dependency("jdk", "1", of_jdk);
    publish(sandbox, "remote", "bound", "1", &format!("<dependencies>{below}</dependencies>"));
}
