//! What a running app pays for finding classes, resources and services.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use crate::tools::shell;
use crate::{apps, measure};

const JARS: usize = 120;
const ROUNDS: usize = 3;

const PREPARE: &str = r#"
rm -rf src app library cache; mkdir app library; cp -R "$REPOSITORY/benches/lookups" src
[ -f h2-2.2.224.jar ] || timeout 600 mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
  -Dartifact=com.h2database:h2:2.2.224 -DoutputDirectory=.
sed 's/^package library/package app/' src/library/Rows.java >src/app/Rows.java
timeout 300 javac --release 8 -d library src/library/*.java
timeout 300 javac --release 8 -d app -cp library src/app/*.java
seq 35000 | tee library/library/large.txt >app/page.txt
echo small | tee library/library/small.txt >app/app/small.txt
mkdir -p app/META-INF/services library/META-INF/services
echo app.Main >app/META-INF/services/library.Service
echo 'library.Service$Own' >library/META-INF/services/library.Service
timeout 300 jar --create --file library.jar -C library .
printf '[app]\nmain-class = "app.Main"\nclasses = ["app"]\njars = ["lib/*.jar"]
[plugins.library]\njars = ["library.jar", "h2-2.2.224.jar"]\nexport.jars = ["*.jar"]\n' >strict.toml
"$PANDORA" build --no-check -f strict.toml -o strict.jar
# Open, as `isolate` makes a plugin.
imports=PANDORA-INF/sar/plugins/library/conf/import.properties
cp strict.jar open.jar; unzip -qo open.jar $imports; echo open=true >>$imports; zip -q open.jar $imports
"#;

pub fn compare(jdk: &Path) {
    write_jars();
    let run = |script: &str| -> String {
        let mut command = shell("lookups", script);
        measure::quietly(command.env("JAVA_HOME", jdk).env("PANDORA_CACHE", "cache"))
    };
    run(PREPARE);
    run("\"$PANDORA\" train open.jar");
    let java = format!("exec timeout 300 '{}'", jdk.join("bin/java").display());
    let contenders = [
        ("flat", format!("{java} -cp 'app:lib/*:library.jar:h2-2.2.224.jar' app.Main")),
        ("strict plugin", format!("{java} -jar strict.jar")),
        ("isolated library", format!("{java} -jar open.jar")),
        ("the same, trained", "exec timeout 300 \"$PANDORA\" run open.jar".to_owned()),
    ];
    let mut nanos: BTreeMap<String, [Vec<f64>; 4]> = BTreeMap::new();
    for round in 0..ROUNDS {
        for at in (0..contenders.len()).map(|at| (at + round) % contenders.len()) {
            let printed = run(&contenders[at].1);
            for (row, value) in
                BTreeMap::from_iter(printed.lines().filter_map(|it| it.rsplit_once('\t')))
            {
                nanos.entry(row.replace('\t', " | ")).or_default()[at].push(value.parse().unwrap());
            }
        }
    }
    println!("\nlookups on JDK {}, median of {ROUNDS}\n", measure::version_of(jdk));
    println!("| | caller, threads | {} |", contenders.map(|(name, _)| name).join(" | "));
    println!("|---|---|---|---|---|---|");
    for (row, samples) in nanos {
        let [flat, others @ ..] = samples.map(|mut it| {
            it.sort_by(f64::total_cmp);
            it[ROUNDS / 2]
        });
        let ratios = others.map(|it| format!("{:.2}", it / flat)).join(" | ");
        println!("| {row} | {flat:.0} ns | {ratios} |");
    }
}

fn write_jars() {
    let lib = apps().join("lookups/lib");
    fs_err::create_dir_all(&lib).unwrap();
    for number in 0..JARS {
        let file = fs_err::File::create(lib.join(format!("module{number}-1.0.jar"))).unwrap();
        let mut zip = zip::ZipWriter::new(file);
        for name in ["META-INF/module.properties", &format!("module{number}/notes.txt")] {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            writeln!(zip, "number={number}").unwrap();
        }
        zip.finish().unwrap();
    }
}
