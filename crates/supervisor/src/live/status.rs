//! Asks a running JVM what it has loaded, through an agent. `StatusAgent.java` is the other side.

use std::io::Write;
use std::path::PathBuf;

use pandora_sar::archive::Tree;
use pandora_sar::manifest::{self, Manifest};
use pandora_sar::{Error, Result, output};
use serde::Serialize;

use super::attach;
use super::process::{self, Process};
use crate::cache::{self, Cache};
use crate::identity::SarIdentity;
use crate::wire;

#[derive(Default, Serialize)]
pub struct Status {
    pub format: u32,
    pub pid: u32,
    pub java: String,
    #[serde(flatten)]
    pub sar: SarIdentity,
    pub loaders: Vec<Loader>,
    pub classes: Vec<Origin>,
}

#[derive(Serialize)]
pub struct Loader {
    pub kind: String,
    pub name: String,
    pub version: Option<String>,
    pub state: String,
    /// The app whose own plugin this is, in a JVM of many apps.
    pub owner: Option<String>,
    pub classes: u64,
}

#[derive(Serialize)]
pub struct Origin {
    pub name: String,
    pub loader: String,
    pub source: Option<String>,
}

/// Reports every loader, and each loaded copy of the named `classes`.
pub fn ask(jvm: &Process, classes: &[String], agent_classes: Tree) -> Result<Status> {
    let cache = Cache::usual()?;
    let folder = tempfile::Builder::new().prefix("status-").tempdir_in(cache.root())?;
    let mut request = fs_err::File::create(folder.path().join("request"))?;
    wire::write(&mut request, classes)?;
    let agent = agent_jar(&cache, agent_classes)?;
    let options = format!("{}={}", agent.display(), folder.path().display());
    let answer = attach::call(jvm, "load", ["instrument", "false", &options])?;
    let reply = fs_err::read(folder.path().join("reply")).map_err(|_| {
        Error::new(
            format!("{} did not run the status agent: {answer}", jvm.pid),
            "its stderr may say why.\nIt needs the module java.instrument, and must allow dynamic agents",
        )
    })?;
    let sar = process::sars_of(std::slice::from_ref(jvm)).remove(0);
    Ok(Status { sar, ..parse(jvm.pid, &reply)? })
}

/// The reply is a series of messages, whose number of words tells what each describes.
fn parse(pid: u32, mut reply: &[u8]) -> Result<Status> {
    let mut status = Status { format: 1, pid, ..Status::default() };
    let unless_empty = |text: &String| Some(text.clone()).filter(|it| !it.is_empty());
    while !reply.is_empty() {
        match &wire::read(&mut reply)?[..] {
            [_, java] => status.java.clone_from(java),
            [_, name, loader, source] => status.classes.push(Origin {
                name: name.clone(),
                loader: loader.clone(),
                source: unless_empty(source),
            }),
            [kind, name, version, state, owner, classes] => status.loaders.push(Loader {
                kind: kind.clone(),
                name: name.clone(),
                version: unless_empty(version),
                state: state.clone(),
                owner: unless_empty(owner),
                classes: classes.parse().unwrap_or_default(),
            }),
            _ => {}
        }
    }
    status.classes.sort_by(|a, b| a.loader.cmp(&b.loader));
    Ok(status)
}

/// The JVM keeps an agent's jar on its class path, so each call names the same one, and it stays.
fn agent_jar(cache: &Cache, mut jar: Tree) -> Result<PathBuf> {
    let mut headers = Manifest::default();
    headers.set("Agent-Class", "io.pandora.agent.StatusAgent");
    jar.add(manifest::PATH, headers.to_blob());
    let path = cache.root().join(format!("agents/{:x}.jar", jar.key()?));
    let content = output::zip_in_memory(&jar)?.bytes()?;
    if !fs_err::read(&path).is_ok_and(|known| known == *content) {
        cache::write_inside(&path, |file| Ok(file.write_all(&content)?))?;
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_reply_becomes_a_status_and_unknown_messages_are_skipped() {
        let messages: [&[&str]; 4] = [
            &["java", "17"],
            &["plugin", "rpc", "2.0", "started", "", "12"],
            &["class", "rpc.Client", "plugin rpc", ""],
            &["from a later release"],
        ];
        let mut reply = Vec::new();
        for words in messages {
            wire::write(&mut reply, words).unwrap();
        }
        let expected = json!({
            "format": 1, "pid": 7, "java": "17",
            "release": null, "digest": null, "real-path": null,
            "loaders": [{
                "kind": "plugin", "name": "rpc", "version": "2.0",
                "state": "started", "owner": null, "classes": 12
            }],
            "classes": [{"name": "rpc.Client", "loader": "plugin rpc", "source": null}]
        });
        assert_eq!(json!(parse(7, &reply).unwrap()), expected);
    }
}
