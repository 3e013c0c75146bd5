//! The cost of deriving a boundary, and of the doctor, once all jars are local. The app is the
//! service, with more dependencies.

use crate::apps;
use crate::measure::{self, Contender};
use crate::tools::{shell, time};

const STARTERS: [&str; 4] = ["web", "data-jpa", "validation", "actuator"];
const HADOOP: &str = "org.apache.hadoop:hadoop-client";

/// Writes `NAME/pandora.toml` and its lock, and returns the number of jars.
fn project(name: &str, more: &[&str], isolate: &[&str]) -> String {
    let starter = |it| format!("org.springframework.boot:spring-boot-starter-{it}:3.0.4");
    let mut dependencies = STARTERS.map(starter).to_vec();
    dependencies.extend(more.iter().map(|it| (*it).to_owned()));
    let config = format!(
        "[app]\nmain-class = 'service.Main'\nclasses = ['../out/classes']\n\
         dependencies = {dependencies:?}\nisolate = {isolate:?}\n"
    );
    let folder = apps().join("service").join(name);
    fs_err::create_dir_all(&folder).unwrap();
    fs_err::write(folder.join("pandora.toml"), config).unwrap();
    let count =
        format!("cd {name}; \"$PANDORA\" build --no-check; unzip -Z1 app.jar | grep -c 'jar$'");
    measure::quietly(&mut shell("service", &count)).trim().to_owned()
}

pub fn derive() {
    let library = format!("{HADOOP}:3.3.6");
    project("flat", &[&library], &[]);
    let jars = project("isolating", &[&library], &[HADOOP]);
    let build = |name| time("service", &format!("cd {name}; exec \"$PANDORA\" build --no-check"));
    let contenders: [Contender; 2] = [
        ("build with no isolate", Box::new(|| build("flat"))),
        ("build with it", Box::new(|| build("isolating"))),
    ];
    measure::race(format!("isolating Hadoop's client, {jars} jars"), 5, &contenders);
}

/// That Liquibase cannot use Spring Boot's SnakeYAML, and only an auto-configuration leads to it.
pub fn doctor() {
    let more = [
        "org.liquibase:liquibase-core:4.17.2",
        "org.apache.poi:poi-ooxml:5.4.1",
        "org.apache.kafka:kafka-clients:3.9.1",
        "org.yaml:snakeyaml:2.0",
        "org.slf4j:slf4j-api:2.0.6",
    ];
    let jars = project("ailing", &more, &[]);
    let script = "cd ailing; PANDORA_CACHE=cache \"$PANDORA\" doctor | grep -q 'Fix: '";
    measure::quietly(&mut shell("service", script));
    let contenders: [Contender; 2] = [
        ("pandora check", Box::new(|| time("service", "cd ailing; exec \"$PANDORA\" check"))),
        ("pandora doctor", Box::new(|| time("service", script))),
    ];
    measure::race(format!("a conflict among {jars} jars"), 5, &contenders);
}
