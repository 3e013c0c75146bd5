//! The speed of `build`, `check` and `diff`.

use std::io::Write;
use std::process::Command;

use crate::measure::{self, Contender, Goal, Sample, Then};
use crate::{PANDORA, apps, repository};

const MOST_APPS: usize = 500;

pub fn shell(app: &str, script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-ec", script]).current_dir(apps().join(app)).env("PANDORA", PANDORA);
    command.env("REPOSITORY", repository());
    command
}

pub fn time(app: &str, script: &str) -> Option<Sample> {
    measure::time(&mut shell(app, script), Goal::Exit, Then::Kill)
}

pub fn build() {
    let fresh = |script: &str| {
        measure::quietly(&mut shell("spark", "rm -rf copy; mkdir copy; sync"));
        time("spark", script)
    };
    let contenders: [Contender; 2] = [
        ("cp and sha256sum", Box::new(|| fresh("cp jars/*.jar copy; sha256sum jars/*.jar"))),
        (
            "pandora build --no-check",
            Box::new(|| fresh("exec \"$PANDORA\" build --no-check -o copy/app.jar")),
        ),
    ];
    measure::race("packing Spark".to_owned(), 5, &contenders);
}

pub fn check() {
    let jdeps =
        "exec jdeps -R --multi-release 17 --ignore-missing-deps -cp 'plain/*' classes plain/*.jar";
    // jdeps takes a jar with a module-info for a module, and gives up when one is missing.
    let plain = "rm -rf plain; cp -R jars plain
        for jar in plain/*; do zip -qd \"$jar\" '*module-info.class' >/dev/null || true; done";
    measure::quietly(&mut shell("spark", plain));
    let check = || time("spark", "PANDORA_CACHE=checks exec \"$PANDORA\" check app.jar");
    let first = || {
        measure::quietly(&mut shell("spark", "rm -rf checks"));
        check()
    };
    let contenders: [Contender; 3] = [
        ("jdeps -R", Box::new(|| time("spark", jdeps))),
        ("pandora check", Box::new(first)),
        ("the same again", Box::new(check)),
    ];
    measure::race("checking Spark".to_owned(), 3, &contenders);
}

/// Each app is the Spring Boot service, unpacked, with a class and a jar of its own. It records no
/// sar, and so gets every plugin. The jars that they share are links, to spare the disk.
pub fn diff() {
    let prepare = "\"$PANDORA\" sar --locked -f \"$REPOSITORY/plugins/previous/pandora.toml\" -o old.sar
        \"$PANDORA\" sar --locked -f \"$REPOSITORY/plugins/pandora.toml\" -o new.sar
        printf '[app]\\nmain-class = \"service.Main\"\\nclasses = [\"out/classes\"]\\njars = [\"out/lib/*.jar\"]\\n' >thin.toml
        \"$PANDORA\" build -f thin.toml -o thin.jar
        rm -rf many; mkdir many; \"$PANDORA\" unpack thin.jar -o many/thin";
    measure::quietly(&mut shell("service", prepare));
    (1..=MOST_APPS).for_each(copy_with_own_code);
    let diff = |apps: usize| {
        time("service", &format!("exec \"$PANDORA\" diff old.sar new.sar $(seq -f many/%g {apps})"))
    };
    let contenders: [Contender; 3] = [
        ("1 app", Box::new(|| diff(1))),
        ("10 apps", Box::new(|| diff(10))),
        ("500 apps", Box::new(|| diff(MOST_APPS))),
    ];
    measure::race("diff of the standard sar's releases".to_owned(), 5, &contenders);
}

/// The app's classes get a package of their own, and a jar has a copy in yet another.
fn copy_with_own_code(number: usize) {
    let many = apps().join("service/many");
    let app = many.join(number.to_string());
    measure::quietly(Command::new("cp").arg("-al").arg(many.join("thin")).arg(&app));
    let mut jar = zip::ZipWriter::new(fs_err::File::create(app.join("lib/own.jar")).unwrap());
    for entry in fs_err::read_dir(app.join("classes/service")).unwrap().flatten() {
        let (name, bytes) = (entry.file_name().into_string().unwrap(), fs_err::read(entry.path()));
        let bytes = bytes.unwrap();
        let [own, library] = ["app", "lib"].map(|kind| format!("{kind}{number:04}"));
        fs_err::create_dir_all(app.join("classes").join(&own)).unwrap();
        fs_err::write(app.join(format!("classes/{own}/{name}")), moved(&bytes, &own)).unwrap();
        let options = zip::write::SimpleFileOptions::default();
        jar.start_file(format!("{library}/{name}"), options).unwrap();
        jar.write_all(&moved(&bytes, &library)).unwrap();
    }
    jar.finish().unwrap();
}

/// The class in a package whose name is as long as `service`.
fn moved(class: &[u8], package: &str) -> Vec<u8> {
    let mut bytes = class.to_vec();
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(b"service/") {
            bytes[at..at + package.len()].copy_from_slice(package.as_bytes());
        }
    }
    bytes
}
