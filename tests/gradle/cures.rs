//! The doctor's edits of a Gradle build, each in a project of its own. Gradle then runs the apps.

use crate::project::{Project, assert_has};
use crate::support::remote::GROUP;
use crate::support::shelf;

const ROOT: &str = "
buildscript {
    repositories { mavenCentral() }
    dependencies { classpath 'io.spring.gradle:dependency-management-plugin:1.1.7' }
}
plugins { id 'io.pandora' apply false }
subprojects {
    apply plugin: 'application'
    apply plugin: 'io.pandora'
    application.mainClass = 'app.Main'
    repositories {
        maven { url = 'SHELF' }
        mavenLocal { content { includeGroup 'io.pandora' } }
    }
}
";

const CATALOG: &str = "[versions]\nbase = \"2.0\"\nuser = \"3.0\"\n[libraries]\n\
    base = { module = \"GROUP:base\", version.ref = \"base\" }\n\
    user = { module = \"GROUP:user\", version.ref = \"user\" }\n";

/// A project's name, its script, what its app prints, the end of the fixed script, and the output.
const PROJECTS: [[&str; 5]; 6] = [
    [
        "catalog",
        "dependencies { implementation libs.user; implementation libs.base }",
        "user.Api.call()",
        "libs.base }",
        "mid 2.0",
    ],
    [
        "variable",
        "dependencies { implementation \"GROUP:user:$userVersion\", 'GROUP:base:2.0' }",
        "user.Api.call()",
        "2.0' }",
        "mid 2.0",
    ],
    [
        "platform",
        "dependencies { implementation 'GROUP:needy:5.0'; implementation enforcedPlatform('GROUP:bom:1.0') }",
        "needy.Api.call()",
        "bom:1.1') }",
        "mid 1.1",
    ],
    [
        "managed",
        "apply plugin: 'io.spring.dependency-management'\n\
         dependencyManagement { imports { mavenBom 'GROUP:platform:1' } }\n\
         dependencies { implementation 'GROUP:needy:5.0' }",
        "needy.Api.call()",
        "ext[\"remote.version\"] = \"1.1\"\n",
        "mid 1.1",
    ],
    [
        "excluded",
        "dependencies { implementation 'GROUP:bringer:11.0', 'GROUP:needy:5.0' }",
        "needy.Api.call()",
        "module: \"copy\") }\n",
        "mid 1.1",
    ],
    [
        "lowered",
        "dependencies { implementation 'GROUP:leaky:8.0', 'GROUP:plain:14.0', 'GROUP:base:2.0' }",
        "leaky.Api.make().version()",
        "base:1.0!!\") }\n",
        "1.0",
    ],
];

#[test]
fn each_edit_is_made_where_the_build_sets_the_version() {
    let project = Project::of("cures", &["gradle/modules"]);
    let sandbox = &project.sandbox;
    let write = |name: &str, text: &str| {
        sandbox.write(name, text.replace("GROUP", GROUP).replace("SHELF", &shelf::url()))
    };
    let settings = sandbox.read_text("settings.gradle");
    let names = PROJECTS.map(|[name, ..]| format!("include '{name}'\n")).concat();
    write(
        "settings.gradle",
        &(settings.split("rootProject.name").next().unwrap().to_owned() + &names),
    );
    write("build.gradle", ROOT);
    write("gradle.properties", "userVersion=3.0\n");
    write("gradle/libs.versions.toml", CATALOG);
    for [name, script, expression, ..] in PROJECTS {
        write(&format!("{name}/build.gradle"), script);
        write(
            &format!("{name}/src/main/java/app/Main.java"),
            &shelf::main_class(&format!("\"{name}: \" + ({expression})")),
        );
    }
    project.log_of(&["pandoraDoctor", "--fix"]);
    assert_eq!(sandbox.read_text("gradle.properties"), "userVersion=3.2\n");
    assert_has(
        &sandbox.read_text("gradle/libs.versions.toml"),
        &["base = \"2.0\"\nuser = \"3.2\""],
    );
    for [name, _, _, end, _] in PROJECTS {
        let script = sandbox.read_text(&format!("{name}/build.gradle"));
        assert!(script.ends_with(end), "{script}");
    }
    let log = project.log_of(&["run"]);
    for [name, .., output] in PROJECTS {
        assert_has(&log, &[&format!("{name}: {output}")]);
    }
    assert_has(
        &sandbox.read_text("catalog/build/pandora/doctor.sarif"),
        &["gradle/libs.versions.toml", "\"startLine\": 6"],
    );
    assert_has(&sandbox.read_text("catalog/build/pandora/doctor.html"), &["Recommended edit"]);
}
