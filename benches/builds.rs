//! What one `isolate` line adds to a build of the service, against Spring Boot's plugin alone.

use std::cell::Cell;

use crate::measure::{self, Contender};
use crate::tools::{shell, time};
use crate::{apps, repository};

const MODULES: usize = 50;
const VERSION: &str = env!("CARGO_PKG_VERSION");
const MAVEN: &str = "exec mvn -B -q -o package";

const TEST: &str = "package service; class MainTest { @org.junit.jupiter.api.Test \
                    void loads() throws Exception { Class.forName(\"org.h2.Driver\"); } }";
const JUNIT: &str = "<dependency><groupId>org.junit.jupiter</groupId>\
                     <artifactId>junit-jupiter</artifactId><scope>test</scope></dependency>";

fn write(name: &str, text: &str) {
    let path = apps().join("builds").join(name);
    fs_err::create_dir_all(path.parent().unwrap()).unwrap();
    fs_err::write(path, text).unwrap();
}

fn run(script: &str) {
    measure::quietly(&mut shell("builds", script));
}

/// The service with one test, in `folder`.
fn write_service(folder: &str, isolates: bool) {
    let ours = format!(
        "<plugin><groupId>io.pandora</groupId><artifactId>pandora-maven-plugin</artifactId>\
         <version>{VERSION}</version><configuration><isolate>com.h2database:h2</isolate></configuration>\
         <executions><execution><goals><goal>prepare</goal><goal>repackage</goal></goals></execution>\
         </executions></plugin>"
    );
    let pom = fs_err::read_to_string(repository().join("tests/apps/service/pom.xml")).unwrap();
    let pom = pom.replace("</dependencies>", &format!("{JUNIT}</dependencies>"));
    let plugins = format!("{}</plugins>", if isolates { &ours } else { "" });
    write(&format!("{folder}/pom.xml"), &pom.replace("</plugins>", &plugins));
    write(&format!("{folder}/src/test/java/service/MainTest.java"), TEST);
    run(&format!("cp -R \"$REPOSITORY/tests/apps/service/src\" {folder}"));
}

/// Races the folders `boot/` and `ours/` below `kind`. `app` is where the service lies in each.
fn race(title: &str, kind: &str, app: &str, command: &str, rounds: usize) {
    let edits = Cell::new(0);
    for (change, is_edited) in [("after editing one class", true), ("with nothing changed", false)]
    {
        let build = |side: &str| {
            edits.set(edits.get() + 1);
            if is_edited {
                let source =
                    format!("package service; class Edited {{ int n = {}; }}", edits.get());
                write(&format!("{kind}/{side}/{app}/src/main/java/service/Edited.java"), &source);
            }
            time("builds", &format!("cd {kind}/{side}; {command}"))
        };
        let contenders: [Contender; 2] = [
            ("Spring Boot's plugin", Box::new(|| build("boot"))),
            ("and Pandora's", Box::new(|| build("ours"))),
        ];
        measure::race(format!("{title} {change}"), rounds, &contenders);
    }
}

fn prepare(kind: &str) {
    write("note", "");
    run(&format!("rm -rf {kind}; \"$REPOSITORY/maven-plugin-sim/install\""));
}

pub fn maven() {
    prepare("maven");
    for side in ["boot", "ours"] {
        write_service(&format!("maven/{side}"), side == "ours");
        run(&format!("cd maven/{side}; timeout 900 mvn -B -q package"));
    }
    race("mvn package", "maven", ".", MAVEN, 7);
}

/// The service depends on 49 small libraries of its own build.
pub fn reactor() {
    prepare("reactor");
    let head = |name: &str| {
        format!(
            "<groupId>test.pandora</groupId><artifactId>{name}</artifactId><version>1</version>"
        )
    };
    let pom = |name: &str, rest: &str| {
        format!("<project><modelVersion>4.0.0</modelVersion>{}{rest}</project>", head(name))
    };
    let release = "<properties><maven.compiler.source>17</maven.compiler.source>\
                   <maven.compiler.target>17</maven.compiler.target></properties>";
    let names = Vec::from_iter((1..MODULES).map(|number| format!("part{number}")));
    for side in ["boot", "ours"] {
        let top = format!("reactor/{side}");
        write_service(&format!("{top}/service"), side == "ours");
        let mut needs = String::new();
        let mut modules = "<module>service</module>".to_owned();
        for name in &names {
            write(&format!("{top}/{name}/pom.xml"), &pom(name, release));
            let source = format!("package {name}; public class Part {{}}");
            write(&format!("{top}/{name}/src/main/java/{name}/Part.java"), &source);
            needs += &format!("<dependency>{}</dependency>", head(name));
            modules += &format!("<module>{name}</module>");
        }
        let all = format!("<packaging>pom</packaging><modules>{modules}</modules>");
        write(&format!("{top}/pom.xml"), &pom("all", &all));
        run(&format!(
            "cd {top}; sed -i 's|</dependencies>|{needs}&|' service/pom.xml; timeout 900 mvn -B -q package"
        ));
    }
    race("mvn package of 50 modules", "reactor", "service", MAVEN, 5);
}

/// With a warm daemon, of the `gradle` on `PATH`.
pub fn gradle() {
    prepare("gradle");
    for side in ["boot", "ours"] {
        let folder = format!("gradle/{side}");
        write_service(&folder, false);
        let (plugin, line) = match side {
            "ours" => (
                format!("id 'io.pandora' version '{VERSION}'"),
                "pandora { isolate 'com.h2database:h2' }",
            ),
            _ => Default::default(),
        };
        let starters = ["web", "data-jpa", "validation", "actuator"].map(|it| {
            format!("implementation 'org.springframework.boot:spring-boot-starter-{it}'\n")
        });
        let script = format!(
            "plugins {{ id 'java'; id 'org.springframework.boot' version '3.5.7'\n{plugin} }}
             repositories {{ mavenLocal(); mavenCentral() }}
             dependencies {{ implementation platform('org.springframework.boot:spring-boot-dependencies:3.5.16')
               {} runtimeOnly 'com.h2database:h2'
               testImplementation 'org.junit.jupiter:junit-jupiter'
               testRuntimeOnly 'org.junit.platform:junit-platform-launcher' }}
             test {{ useJUnitPlatform() }}\n{line}",
            starters.concat()
        );
        write(&format!("{folder}/build.gradle"), &script);
        let settings = "pluginManagement { repositories { mavenLocal(); mavenCentral() }
            resolutionStrategy.eachPlugin { if (requested.id.id == 'org.springframework.boot')
              useModule \"org.springframework.boot:spring-boot-gradle-plugin:$requested.version\" } }";
        write(&format!("{folder}/settings.gradle"), settings);
        write(&format!("{folder}/gradle.properties"), "org.gradle.daemon.idletimeout=30000");
        run(&format!(
            "cd {folder}; for n in 1 2 3; do timeout 900 gradle -q build --rerun-tasks; done"
        ));
    }
    race("gradle build", "gradle", ".", "exec gradle -q --offline build", 7);
}
