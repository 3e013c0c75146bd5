//! `pandora inspect --find`.

use pandora_check::copies::{self, LibraryCopy, Wanted};
use pandora_sar::app::App;
use pandora_sar::{Error, Result, selection};
use serde::Serialize;

use crate::cli::{Format, InspectArgs};
use crate::terminal::{self, count};

#[derive(Serialize)]
struct Found {
    format: u32,
    copies: Vec<LibraryCopy>,
    /// Why each archive that could not be read whole was not.
    unreadable: Vec<String>,
}

/// An unreadable archive fails the command, but only after the rest have been searched.
pub fn run(library: &str, args: &InspectArgs) -> Result<()> {
    let bounds = args.versions.as_ref().map_or(&[][..], |range| &range.0);
    let wanted = Wanted { library, bounds };
    let (mut copies, mut errors) = (Vec::new(), Vec::new());
    for result in args.archives.iter().flat_map(|archive| copies::search(archive, &wanted)) {
        match result {
            Ok(copy) => copies.push(copy),
            Err(error) => errors.push(error),
        }
    }
    for app in args.archives.iter().filter_map(|archive| App::open(archive).ok()) {
        if !app.is_war() && selection::select(&app, None).is_err() {
            terminal::note(&format!("{} takes plugins from a sar; search that too", app.origin));
        }
    }
    let what = format!("{library} {}", bounds.join(","));
    let (what, is_found) = (what.trim_end(), !copies.is_empty());
    if !is_found && errors.is_empty() {
        terminal::note(&format!("no copy of {what} found"));
    }
    match args.format {
        Format::Json => {
            let unreadable = errors.iter().map(ToString::to_string).collect();
            terminal::print_json(&Found { format: 1, copies, unreadable })?;
        }
        Format::Text => terminal::print(&copies.iter().map(line).collect::<String>())?,
    }
    errors.iter().for_each(terminal::error);
    if !errors.is_empty() {
        let failed = count(errors.len(), "archive");
        return Err(Error::plain(format!("{failed} could not be searched")));
    }
    match is_found && args.fail_if_found {
        true => Err(Error::plain(format!("{what} was found"))),
        false => Ok(()),
    }
}

fn line(copy: &LibraryCopy) -> String {
    let coordinates = copy.coordinates.as_ref().map(|coordinates| format!("  {coordinates}"));
    let inside = if copy.path.is_empty() { String::new() } else { format!(": {}", copy.path) };
    format!("{}{inside}{}\n", copy.archive, coordinates.unwrap_or_default())
}
