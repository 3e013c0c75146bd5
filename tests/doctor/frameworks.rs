//! Apps whose framework starts library code that the app never calls.

use super::*;
use crate::check::{APP, compile};

const RESOURCE: &str = "@jakarta.ws.rs.Path\npublic class @ {}";
const MAIN: &str = "public class @ { public static void main(String[] args) {} }";
const PLAIN: &str = "public class @ {}";

/// `lib.WorkRecorder` calls a method that `base-2.jar` lacks. `marker` is a file of its jar.
fn judge(own_class: &str, marker: &str) -> Outcome {
    let sandbox = Sandbox::new();
    let base = "public class @ { public static void old() {} }";
    compile(&sandbox, "base-1", &[], &[("base.Api", base)]);
    compile(&sandbox, "base-2", &[], &[("base.Api", PLAIN)]);
    sandbox.write(
        "sources/rest/jakarta/ws/rs/Path.java",
        "package jakarta.ws.rs;\npublic @interface Path {}",
    );
    compile(&sandbox, "rest", &[], &[]);
    let work = "public class @ { public WorkRecorder() { base.Api.old(); } }";
    compile(&sandbox, "lib", &["base-1"], &[("lib.WorkRecorder", work)]);
    sandbox.rezip("lib.jar", "lib.jar", |all| all.push((marker.into(), "lib.WorkRecorder".into())));
    compile(&sandbox, "app", &["rest"], &[("app.Main", MAIN), ("app.Orders", own_class)]);
    sandbox.pandora_on(&format!("{APP}jars = ['lib.jar', 'base-2.jar', 'rest.jar']"), "doctor")
}

#[test]
fn what_a_framework_starts_is_followed() {
    for (own_class, marker, entry) in [
        (PLAIN, "META-INF/quarkus-extension.properties", "Quarkus's extensions"),
        (
            PLAIN,
            "META-INF/micronaut/io.micronaut.inject.BeanDefinitionReference/lib.WorkRecorder",
            "Micronaut's beans",
        ),
        (RESOURCE, "META-INF/services/jakarta.ws.rs.ext.Providers", "the JAX-RS resources"),
    ] {
        assert_has(&conflicting(judge(own_class, marker)), &["base.Api.old()", entry]);
    }
    assert_eq!(judge(PLAIN, "META-INF/notes.txt").status, 0);
}
