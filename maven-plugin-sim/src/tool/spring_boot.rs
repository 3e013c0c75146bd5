//! Takes over from Spring Boot's plugin: keeps what its jar would have had, or says what is lost.

use pandora_sar::Result;
use pandora_sar::app::{self, App};
use pandora_sar::manifest::{self, Manifest};

use super::events::{Diagnostic, Outcome, Severity};
use super::facts::Facts;
use super::job::Job;
use super::settings::{Settings, text_of};
use crate::boot_jar;

const NO_SCRIPT: &str =
    "the jar has no launch script. `pandora isolate` of Spring Boot's jar keeps it";
const USUAL_LAYERS: &str = "the jar has the four usual layers";

/// The settings of Spring Boot's plugin that do nothing for our jar, each with what follows.
const LOST: [(&str, &str); 8] = [
    ("executable", NO_SCRIPT),
    ("embeddedLaunchScript", NO_SCRIPT),
    ("includes", "the jar has every dependency"),
    ("layoutFactory", "the jar has Pandora's layout"),
    ("layered", USUAL_LAYERS),
    ("classifier", "only a classifier among Pandora's settings names the isolated jar"),
    ("outputDirectory", "the isolated jar is written beside the project's own"),
    ("image", "an image that it builds has no isolation. Build it with a Dockerfile"),
];

/// The one that Spring Boot's plugin would take, if the project names one.
pub fn main_class(facts: &Facts) -> Result<Option<String>> {
    let file = facts.project.classes.join(manifest::PATH);
    let own =
        if file.is_file() { Manifest::parse(&fs_err::read(file)?) } else { Manifest::default() };
    let named = Settings::of_spring_boot(facts).text("mainClass");
    Ok(named.or(own.get("Main-Class").map(str::to_owned)))
}

pub fn finish(job: &Job, app: &mut App) -> Outcome<()> {
    let boots = Settings::of_spring_boot(job.facts);
    boot_jar::adopt_manifest(app, &app::manifest_of(&app.classes)?);
    if boots.text("layout").is_some_and(|it| ["ZIP", "DIR"].contains(&it.as_str())) {
        boot_jar::read_loader_path(app)?;
    }
    boot_jar::warn_of_losses(app, &job.outbox);
    let warn = |name: &str, result: &str| {
        let (file, setting) = (job.facts.build_file(), job.facts.spell(name));
        let message =
            format!("In {file}, {setting} of Spring Boot's plugin does not apply: {result}.");
        job.outbox.say(Diagnostic::new(Severity::Warning, "lost-setting", message));
    };
    let is_ours_too = |name: &str| name == "classifier" && job.settings.text(name).is_some();
    for (name, result) in LOST.into_iter().filter(|(name, _)| !is_ours_too(name)) {
        let given = boots.all(name);
        if given
            .iter()
            .any(|it| !it.children.is_empty() || text_of(it).is_some_and(|it| it != "false"))
        {
            warn(name, result);
        }
    }
    if boots.all("layers").iter().flat_map(|it| &it.children).any(|it| it.name == "configuration") {
        warn("layers", USUAL_LAYERS);
    }
    warn_of_zips(job)?;
    let left_out = job.answers.shipping.optional_left_out(job.answers.flat()?);
    let names = Vec::from_iter(left_out.iter().map(|node| node.key()));
    if !names.is_empty() {
        let (names, setting) = (names.join(", "), job.facts.spell("includeOptional"));
        let message = format!("left out as optional: {names}. Set {setting} to pack them.");
        job.outbox.say(Diagnostic::new(Severity::Note, "optional-left-out", message));
    }
    Ok(())
}

/// Spring Boot puts any zip on the class path, although Maven keeps it off.
fn warn_of_zips(job: &Job) -> Outcome<()> {
    let shipped = job.answers.shipping.of_graph(job.answers.flat()?)?;
    for node in shipped.iter().filter(|it| ["zip", "war"].contains(&it.coordinates.kind.as_str())) {
        let (file, artifact) = (job.facts.build_file(), &node.coordinates);
        let message = format!(
            "In {file}, {artifact} is no jar, so it is not packed. If the app needs its files, \
             unpack them among its resources."
        );
        job.outbox.say(Diagnostic::new(Severity::Warning, "not-a-jar", message));
    }
    Ok(())
}
