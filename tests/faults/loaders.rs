//! What context loaders give and keep while a host's apps and plugins come and go.

use super::hosted::{HOST, command, host, project, ready, said};
use crate::support::jdks;
use crate::support::process::Run;

const COLLECTED: &str = "is collected";

#[test]
fn a_view_lasts_as_long_as_the_loader_under_it_and_no_longer() {
    let sandbox = project();
    let _host = host(&sandbox, "");
    said(&sandbox, "deploy app.jar -- view");
    assert_eq!(sandbox.read_text("log"), "up view\nguest's view: true\nchild's view: true\n");
    assert!(said(&sandbox, "undeploy app").contains(COLLECTED));
}

#[test]
fn a_class_that_is_asked_for_by_name_after_a_reload_is_the_new_one() {
    let all = jdks::all();
    for jdk in [&all[0], &all[all.len() - 1]] {
        let sandbox = project();
        let mut start = command(&sandbox, &format!("{HOST} --location 1.sar"));
        let _host = ready(&sandbox, start.env("JAVA_HOME", &jdk.home).start());
        said(&sandbox, "deploy app.jar -- names");
        let told = said(&sandbox, "reload mw --from 2.sar");
        let seen = "up names\npool 1, bystander 1\nstop 1\nup names\npool 2, bystander 2\n";
        assert_eq!(sandbox.read_text("log"), seen, "JDK {}", jdk.version);
        assert_eq!(told.matches(COLLECTED).count(), 2, "JDK {}: {told}", jdk.version);
    }
}

#[test]
fn an_activator_that_restores_the_context_loader_keeps_its_view() {
    assert_eq!(project().java("-jar app.jar idle").ok(), "view kept: true\n".repeat(2));
}

#[test]
fn neither_a_plugins_hook_nor_a_ban_on_collections_keeps_a_stopped_app() {
    let sandbox = project();
    let _host = host(&sandbox, "-J-XX:+DisableExplicitGC");
    said(&sandbox, "deploy app.jar -- hook");
    let told = said(&sandbox, "undeploy app");
    assert!(told.contains(COLLECTED), "{told}");
}
