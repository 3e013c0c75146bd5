//! Keeps the manual true: its links lead somewhere, and each `console` block is a real run.
//!
//! A block that follows "as `NAME`:" is a file to save. In a `console` block, a line after `$ ` is a
//! command. The lines below it must occur in its output in that order, and `...` stands for any text.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::{class_path, files_under, jdks, maven, repository};

const CONFLICT: &str = "docs/tutorial-conflict.md";
const PLATFORM: &str = "docs/tutorial-platform.md";

/// The tutorial whose files are saved, and the pages whose commands then run in that folder.
const WALKS: [(&str, &[&str]); 3] = [
    (CONFLICT, &["README.md"]),
    (CONFLICT, &["docs/doctor.md", CONFLICT, "docs/how-it-works.md", "docs/boundary.md"]),
    (PLATFORM, &[PLATFORM, "docs/check.md", "docs/servers.md", "docs/trust.md"]),
];

fn read(page: impl AsRef<Path>) -> String {
    fs_err::read_to_string(repository().join(page)).unwrap()
}

fn pages() -> Vec<PathBuf> {
    let mut pages = files_under(&repository().join("docs"));
    pages.retain(|file| file.extension().is_some_and(|it| it == "md"));
    pages.extend(["README.md", "CHANGELOG.md"].map(|name| repository().join(name)));
    pages
}

/// The first two groups of each match.
fn pairs<'t>(pattern: &str, text: &'t str) -> Vec<(&'t str, &'t str)> {
    let pair = |it: regex_lite::Captures<'t>| {
        (it.get(1).unwrap().as_str(), it.get(2).map_or("", |it| it.as_str()))
    };
    Regex::new(pattern).unwrap().captures_iter(text).map(pair).collect()
}

/// The first of the `shown` lines that the output lacks.
fn missing_line<'s>(shown: &'s str, output: &str) -> Option<&'s str> {
    let mut printed = output.lines();
    shown.lines().filter(|line| !["", "..."].contains(&line.trim())).find(|line| {
        let parts = Vec::from_iter(line.trim_end().split("...").map(regex_lite::escape));
        let pattern = Regex::new(&format!("^{}$", parts.join(".*"))).unwrap();
        !printed.any(|it| pattern.is_match(it.trim_end()))
    })
}

fn walk((tutorial, pages): (&str, &[&str])) {
    let sandbox = Sandbox::new();
    for (name, content) in pairs(r"(?s)as `([^`]+)`:\n\n```\w+\n(.*?)```", &read(tutorial)) {
        sandbox.write(name, content);
    }
    let own = [Path::new(PANDORA).parent().unwrap().to_owned(), jdks::default().home.join("bin")];
    let path = format!("{}:{}", class_path(&own), std::env::var("PATH").unwrap());
    let colours = Regex::new("\x1b\\[[0-9;]*m").unwrap();
    for page in pages {
        let text = read(page);
        let blocks = pairs(r"(?s)```console(\n.*?)```", &text);
        assert!(!blocks.is_empty(), "{page}");
        for step in blocks.iter().flat_map(|(block, _)| block.split("\n$ ").skip(1)) {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            let mut shell = sandbox.command("sh");
            shell.args(["-c", &format!("exec 2>&1; {command}")]);
            let ended = shell.env("PATH", &path).env("MAVEN_OPTS", maven::options()).run();
            let output = colours.replace_all(&ended.stdout, "");
            assert_eq!(missing_line(shown, &output), None, "{page}: {command}\n{output}");
            assert!(ended.status == 0 || !shown.trim().is_empty(), "{page}: {command}\n{output}");
        }
    }
}

#[test]
fn the_readme_shows_a_real_run() {
    walk(WALKS[0]);
}

#[test]
fn the_tutorial_for_app_developers_runs_as_shown() {
    walk(WALKS[1]);
}

#[test]
fn the_tutorial_for_platform_teams_runs_as_shown() {
    walk(WALKS[2]);
}

#[test]
fn each_page_that_shows_output_is_run() {
    for page in pages().iter().filter(|page| read(page).contains("```console")) {
        let is_run = WALKS.iter().flat_map(|it| it.1).any(|it| repository().join(it) == *page);
        assert!(is_run, "{}", page.display());
    }
}

#[test]
fn shown_lines_must_be_printed_whole_and_in_order() {
    assert_eq!(missing_line("a ... c\n...\nd\n", "a b c\nx\nd"), None);
    assert_eq!(missing_line("d\na b c", "a b c\nd"), Some("a b c"));
    assert_eq!(missing_line("a b", "a b c"), Some("a b"));
}

/// As GitHub makes them of the headings.
fn anchors_of(page: &Path) -> BTreeSet<String> {
    let anchor = |(heading, _): (&str, &str)| {
        let is_kept = |it: &char| it.is_alphanumeric() || " -_".contains(*it);
        String::from_iter(heading.to_lowercase().chars().filter(is_kept)).replace(' ', "-")
    };
    pairs(r"(?m)^#+ (.*)$", &read(page)).into_iter().map(anchor).collect()
}

#[test]
fn each_link_leads_somewhere_and_each_page_is_in_the_index() {
    let (mut broken, index) = (Vec::new(), read("docs/README.md"));
    for page in pages() {
        for (file, anchor) in pairs(r"\]\(([^)#]*)#?([^)]*)\)", &read(&page)) {
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !(anchor.is_empty() || anchors_of(&target).contains(anchor)) {
                broken.push(format!("{}: {file}#{anchor}", page.display()));
            }
        }
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || index.contains(&format!("{name})")), "{name}");
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
