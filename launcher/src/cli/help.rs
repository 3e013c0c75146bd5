//! The top page of `--help`, which groups the commands by who needs them.

use clap::Command;

const GROUPS: [(&str, &[&str]); 6] = [
    ("to end a dependency conflict", &["doctor", "isolate", "check", "explain"]),
    ("to build an app without the Maven or Gradle plugin", &["init", "build", "api"]),
    ("for platform teams", &["plugin", "sar", "diff", "inspect", "verify", "sbom"]),
    ("to run an app", &["run", "train", "unpack", "ps", "status", "cache"]),
    ("to run many apps in one JVM", &["tomcat", "host", "deploy", "undeploy", "reload"]),
    ("for your shell", &["completions", "help"]),
];

/// Clap has no headings for subcommands, so the template lists them.
pub fn with_groups(command: Command) -> Command {
    let row = |name: &&str| {
        let about = command.find_subcommand(name).and_then(Command::get_about);
        let about = about.map_or("Show the options of a command".to_owned(), ToString::to_string);
        format!("  {name:<13}{about}\n")
    };
    let groups = String::from_iter(GROUPS.iter().map(|(title, names)| {
        format!("Commands {title}:\n{}\n", String::from_iter(names.iter().map(row)))
    }));
    command.help_template(format!("{{about}}\n\nUsage: {{usage}}\n\n{groups}Options:\n{{options}}"))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    #[test]
    fn each_command_is_in_one_group_on_a_line_that_fits_a_terminal() {
        let mut command = with_groups(Cli::command());
        let help = command.render_help().to_string();
        let shown = Vec::from_iter(command.get_subcommands().filter(|it| !it.is_hide_set()));
        for name in shown.iter().map(|it| it.get_name()) {
            assert_eq!(help.matches(&format!("\n  {name} ")).count(), 1, "{name}");
        }
        assert_eq!(shown.len(), GROUPS.iter().map(|it| it.1.len()).sum::<usize>());
        assert!(help.lines().all(|line| line.len() <= 80), "{help}");
    }
}
