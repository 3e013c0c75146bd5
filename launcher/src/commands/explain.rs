//! `pandora explain`.

use std::process::ExitCode;

use pandora_check::explain::{self, Explanation};
use pandora_sar::Result;
use pandora_sar::app::App;
use pandora_sar::sar::Sar;
use pandora_supervisor::jdk;

use crate::cli::{ExplainArgs, Format};
use crate::terminal::{self, rows};

pub fn run(args: &ExplainArgs) -> Result<ExitCode> {
    let (app, jdk) = (App::open(&args.jar)?, jdk::for_link_check(args.jdk.as_deref())?);
    let location = args.location.as_deref().map(Sar::open).transpose()?;
    let answers =
        explain::explain(&app, location.as_ref(), &jdk, args.from.as_deref(), &args.names)?;
    match args.format {
        Format::Json => answers.iter().try_for_each(terminal::print_json)?,
        Format::Text => terminal::print(&Vec::from_iter(answers.iter().map(text)).join("\n"))?,
    }
    let all_found = answers.iter().all(|answer| !answer.found.is_empty());
    Ok(if all_found { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn text(answer: &Explanation) -> String {
    let mut out = format!("{} {}, asked of {}\n", answer.kind, answer.name, answer.from);
    for (index, found) in answer.found.iter().enumerate() {
        let mut lines = vec![
            format!("{}, {}", found.jar, found.loader),
            format!("  rule {}: {}", found.rule, found.why),
        ];
        lines.extend(found.classes.iter().map(|classes| format!("  lists {}", classes.join(", "))));
        out += &rows(if index == 0 { "from" } else { "then" }, 7, lines);
    }
    if answer.found.is_empty() {
        let why = match (answer.kind, answer.lost.is_empty()) {
            ("jar", _) => "it is not packed",
            (_, true) => "no jar has it",
            (_, false) => "every copy is hidden",
        };
        out += &format!("  not found: {why}\n");
    }
    for lost in &answer.lost {
        out += &rows(
            "loses",
            7,
            [format!("{}, {}", lost.jar, lost.loader), format!("  {}", lost.why)],
        );
    }
    for place in &answer.places {
        let heading = format!("{}, by the boundary of plugin {}", place.jar, place.plugin);
        let clauses = place.why.replace("; ", ";\n").replace(", since ", ",\nsince ");
        let why = clauses.lines().map(|line| format!("  {line}"));
        out += &rows("place", 7, [heading].into_iter().chain(why));
    }
    out
}
