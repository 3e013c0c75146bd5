//! Where an edit would not reach the packaged app, `--fix` says why and leaves every file as it was.

use super::*;

#[track_caller]
fn assert_refused(sandbox: &Sandbox, reason: &str) {
    let before = sandbox.read("pom.xml");
    let told = said(pandora(sandbox, "doctor --fix=isolate"), 1);
    assert_has(&told, &[SUMMARY, "no file was changed", reason]);
    assert!(!told.contains("no conflict is left"), "{told}");
    assert!(sandbox.read("pom.xml") == before);
}

#[test]
fn the_shade_plugin_packs_a_flat_class_path() {
    let shade = format!(
        "<plugin><artifactId>maven-shade-plugin</artifactId><version>3.6.0</version>{}</plugin>",
        execution("<phase>package</phase><goals><goal>shade</goal></goals>")
    );
    assert_refused(&project(&build(&shade)), "maven-shade-plugin");
}

/// Only Maven's second reading shows it: the profile is active once the edit has been written.
#[test]
fn an_edit_that_the_build_would_ignore_is_taken_back() {
    let skipped = plugin("<configuration><skip>true</skip></configuration>");
    let profile = format!(
        "<profiles><profile><id>later</id><activation><file><exists>target/classes</exists></file>\
         </activation>{}</profile></profiles>",
        build(&skipped)
    );
    assert_refused(&project(&profile), "with the edit in");
}

/// The build itself touches the POM here, after Maven has read it.
#[test]
fn a_pom_that_has_changed_meanwhile_is_not_overwritten() {
    let append = "<phase>compile</phase><goals><goal>run</goal></goals><configuration><target>\
                  <echo file='pom.xml' append='true'>&lt;!-- saved meanwhile --></echo></target></configuration>";
    let ant = format!(
        "<plugin><artifactId>maven-antrun-plugin</artifactId><version>3.1.0</version>{}</plugin>",
        execution(append)
    );
    let sandbox = project(&build(&ant));
    let outcome = pandora(&sandbox, "doctor --fix=isolate");
    let pom = sandbox.read_text("pom.xml");
    assert!(pom.ends_with("<!-- saved meanwhile -->"), "{outcome:?}\n{pom}");
}
