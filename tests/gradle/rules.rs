//! What a Gradle build forbids or chooses also holds below an isolated library.

use crate::project::{Project, assert_has, assert_lacks};
use crate::support::remote::{self, GROUP, dependency};

const BUILD: &str = r#"
plugins { id 'io.pandora' }
repositories {
    maven { url = file('remote') }
    mavenLocal { content { includeGroup 'io.pandora' } }
}
dependencyLocking { lockAllConfigurations() }
configurations.configureEach {
    resolutionStrategy.dependencySubstitution { substitute module('GROUP:unsafe') using module('GROUP:safe:1') }
}
dependencies {
    implementation 'GROUP:client:1'
    implementation project(path: ':wrapper', configuration: 'special')
    constraints {
        implementation('GROUP:codec') { version { strictly '2'; reject '1' } }
        implementation 'GROUP:pinned:1.2'
    }
}
pandora {
    isolate('GROUP:client') { keep '*' }
    isolate project(':wrapper')
}
"#;

const WRAPPER: &str = "
plugins { id 'java-library' }
def special = tasks.register('special', Jar) { archiveClassifier = 'all'; from compileJava, 'extra' }
configurations.consumable('special') { outgoing.artifact special }
";

#[test]
fn substitutions_rejections_locks_and_configurations_reach_the_plugin() {
    let project = Project::of("rules", &["gradle/modules"]);
    let sandbox = &project.sandbox;
    let publish_ranged = |versions: &[&str]| {
        versions.iter().for_each(|it| remote::publish(sandbox, "remote", "ranged", it, ""));
        let listed =
            String::from_iter(versions.iter().map(|it| format!("<version>{it}</version>")));
        let metadata =
            format!("<metadata><versioning><versions>{listed}</versions></versioning></metadata>");
        sandbox.write("remote/test/pandora/remote/ranged/maven-metadata.xml", metadata);
    };
    publish_ranged(&["1.0"]);
    let releases = [
        ("unsafe", "1"),
        ("safe", "1"),
        ("codec", "1"),
        ("codec", "2"),
        ("pinned", "1.1"),
        ("pinned", "1.2"),
    ];
    releases
        .iter()
        .for_each(|(name, version)| remote::publish(sandbox, "remote", name, version, ""));
    let asked = [("unsafe", "1"), ("codec", "1"), ("ranged", "[1,2)"), ("pinned", "1.1")];
    let asked = asked.map(|(name, version)| dependency(name, version, "")).concat();
    remote::publish(
        sandbox,
        "remote",
        "client",
        "1",
        &format!("<dependencies>{asked}</dependencies>"),
    );

    let settings = sandbox.read_text("settings.gradle");
    let repositories = settings.split("rootProject.name").next().unwrap();
    sandbox.write(
        "settings.gradle",
        format!("{repositories}rootProject.name = 'app'\ninclude 'wrapper'\n"),
    );
    sandbox.write("build.gradle", BUILD.replace("GROUP", GROUP));
    sandbox.write("wrapper/build.gradle", WRAPPER);
    sandbox.write("wrapper/extra/wrapper/extra.txt", "");
    sandbox.write(
        "wrapper/src/main/java/wrapper/Wrapper.java",
        "package wrapper; public class Wrapper {}",
    );
    sandbox.write(
        "src/main/java/Main.java",
        "public class Main { public static void main(String[] words) { \
         System.out.print(wrapper.Wrapper.class.getResource(\"extra.txt\") != null); } }",
    );
    project.log_of(&["dependencies", "--write-locks"]);
    publish_ranged(&["1.0", "1.1"]);
    project.log_of(&["pandoraJar"]);

    let jar = "build/libs/app-pandora.jar";
    let jars = project.names_in(jar, "PANDORA-INF/sar/plugins/client/lib/");
    assert_has(&jars, &["safe-1.jar", "codec-2.jar", "ranged-1.0.jar", "pinned-1.1.jar"]);
    assert_lacks(&jars, &["unsafe"]);
    assert_eq!(project.output_of(jar), "true");
}
