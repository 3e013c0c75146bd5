//! `pandora ps` and `pandora status`.

use pandora_sar::Result;
use pandora_supervisor::identity::SarIdentity;
use pandora_supervisor::live::process::{self, Process};
use pandora_supervisor::live::status::{self, Loader};
use serde::Serialize;
use serde_json::json;

use crate::cli::{Format, PsArgs, StatusArgs};
use crate::{jars, terminal};

/// `sha256:` and enough digits to tell two sars apart.
const SHORT_DIGEST: usize = 19;

#[derive(Serialize)]
struct Listed {
    #[serde(flatten)]
    jvm: Process,
    #[serde(flatten)]
    sar: SarIdentity,
}

pub fn ps(args: &PsArgs) -> Result<()> {
    let jvms = process::all()?;
    let sars = process::sars_of(&jvms);
    let all = jvms.into_iter().zip(sars).map(|(jvm, sar)| Listed { jvm, sar });
    if args.format == Format::Json {
        return terminal::print_json(&json!({ "format": 1, "processes": Vec::from_iter(all) }));
    }
    let row = |Listed { jvm, sar }| {
        let digest = sar.digest.map(|it| it.chars().take(SHORT_DIGEST).collect());
        let [location, release, digest, path] = [jvm.location, sar.release, digest, sar.real_path]
            .map(|cell| cell.unwrap_or_else(|| "-".to_owned()));
        [jvm.pid.to_string(), jvm.kind.to_string(), jvm.name, location, release, digest, path]
    };
    let heads = ["PID", "KIND", "NAME", "LOCATION", "RELEASE", "DIGEST", "REAL-PATH"];
    terminal::print(&terminal::table(heads, all.map(row)))
}

pub fn status(args: &StatusArgs) -> Result<()> {
    let status = status::ask(&process::find(args.pid)?, &args.classes, jars::agent())?;
    if args.format == Format::Json {
        return terminal::print_json(&status);
    }
    let row = |it: Loader| {
        let name = it.name + &it.owner.map(|app| format!(" (of {app})")).unwrap_or_default();
        [it.kind, name, it.version.unwrap_or_default(), it.state, it.classes.to_string()]
    };
    let mut text = format!("{}, on Java {}\n", status.pid, status.java);
    text += &terminal::table(
        ["KIND", "NAME", "VERSION", "STATE", "CLASSES"],
        status.loaders.into_iter().map(row),
    );
    let SarIdentity { release, digest, real_path } = status.sar;
    text += "\nsar\n";
    for (label, value) in [("release", release), ("digest", digest), ("real path", real_path)] {
        text += &terminal::rows(label, 11, [value.as_deref().unwrap_or("-")]);
    }
    for name in &args.classes {
        let copies =
            status.classes.iter().filter(|it| it.name == *name).map(|it| match &it.source {
                Some(source) => format!("  {}, from {source}\n", it.loader),
                None => format!("  {}\n", it.loader),
            });
        let copies = Some(String::from_iter(copies)).filter(|it| !it.is_empty());
        text += &format!("\n{name}\n{}", copies.as_deref().unwrap_or("  is not loaded\n"));
    }
    terminal::print(&text)
}
