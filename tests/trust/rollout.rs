//! Runs the commands of `examples/rollout` with their variables, and with their paths moved into a
//! sandbox. Neither systemd nor Kubernetes takes part.

use super::digest::{digest_of, project};
use crate::support::process::{Outcome, Run};
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::{jdks, repository};

const TRACKS: [(&str, &str); 2] = [("stable", "2026.1"), ("canary", "2026.2")];

fn with_both_releases() -> Sandbox {
    let sandbox = project();
    for (_, release) in TRACKS {
        sandbox.pandora(&format!("sar --release {release} -o opt/middleware/{release}.sar")).ok();
    }
    for path in ["srv/shop/app.jar", "app/app.jar"] {
        sandbox.write(path, sandbox.read("thin.jar"));
    }
    sandbox
}

/// With the digests put in.
fn example(sandbox: &Sandbox, name: &str) -> String {
    let mut text =
        fs_err::read_to_string(repository().join("examples/rollout").join(name)).unwrap();
    for (_, release) in TRACKS {
        let digest = digest_of(sandbox, &format!("opt/middleware/{release}.sar"));
        text = text.replace(&format!("sha256:DIGEST_OF_{release}"), &digest);
    }
    text
}

fn run(sandbox: &Sandbox, words: &[&str], variables: &[(&str, &str)]) -> Outcome {
    let moved = |word: &str| word.trim_start_matches('/').to_owned();
    let mut command = match words[0] {
        "java" => sandbox.command(jdks::default().tool("java")),
        "/usr/local/bin/pandora" => sandbox.command(PANDORA),
        other => sandbox.command(other),
    };
    command.args(words[1..].iter().map(|word| moved(word)));
    command.envs(variables.iter().map(|(name, value)| (name, moved(value)))).run()
}

#[test]
fn each_track_of_the_unit_runs_its_own_release_and_no_other() {
    let sandbox = with_both_releases();
    for (track, release) in TRACKS {
        let unit = example(&sandbox, "shop@.service").replace("%i", track).replace("%C", "/var");
        let value = |key| unit.lines().find_map(|line| line.strip_prefix(key)).unwrap();
        let file = example(&sandbox, value("EnvironmentFile=/etc/shop/"));
        let lines = file.lines().chain([value("Environment=")]);
        let variables = Vec::from_iter(lines.filter_map(|line| line.split_once('=')));
        let words = Vec::from_iter(value("ExecStart=").split(' ').chain(["--", "sar"]));
        assert!(run(&sandbox, &words, &variables).ok().starts_with(release));
        sandbox.add_lines(&format!("opt/middleware/{release}.sar"), "lib/sar.properties", "a=b");
        run(&sandbox, &words, &variables).refused(&["PANDORA_DIGEST pins"]);
    }
}

#[test]
fn each_deployment_runs_the_release_of_its_image() {
    let sandbox = with_both_releases();
    let manifests = example(&sandbox, "kubernetes.yaml");
    let deployments = Vec::from_iter(manifests.split("\n---\n").skip(1));
    assert_eq!(deployments.len(), TRACKS.len());
    fs_err::create_dir(sandbox.path("sar")).unwrap();
    for (deployment, (_, release)) in deployments.into_iter().zip(TRACKS) {
        let values = |key: &'static str| {
            deployment.lines().filter_map(move |line| line.trim_start().strip_prefix(key))
        };
        let tag = values("image: registry.example/middleware:").next().unwrap();
        sandbox.write("middleware.sar", sandbox.read(&format!("opt/middleware/{tag}.sar")));
        let pairs = values("- { name: ").filter_map(|it| it.split_once(", value: "));
        let variables =
            Vec::from_iter(pairs.map(|(name, it)| (name, it.trim_matches(['"', ' ', '}']))));
        let commands: Vec<Vec<&str>> =
            values("command: ").map(|it| serde_json::from_str(it).unwrap()).collect();
        run(&sandbox, &commands[0], &[]).ok();
        let app = [&commands[1][..], &["sar"]].concat();
        assert!(run(&sandbox, &app, &variables).ok().starts_with(release));
        sandbox.add_lines("sar/middleware.sar", "lib/sar.properties", "a=b");
        run(&sandbox, &app, &variables).refused(&["PANDORA_DIGEST pins"]);
    }
}
