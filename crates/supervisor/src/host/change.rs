//! The changes that a command sends to a host, as JSON. A host's state holds them too, so
//! the names in the JSON stay as they are.

use std::path::PathBuf;

use pandora_check::baseline::Baseline;
use pandora_sar::Result;
use serde::{Deserialize, Serialize};

/// What a command asks of a running host. Paths are absolute.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Deploy(Deployment),
    Undeploy {
        name: String,
    },
    Reload {
        plugin: String,
        from: Option<PathBuf>,
        #[serde(rename = "care")]
        options: ChangeOptions,
    },
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Deployment {
    pub name: String,
    pub jar: PathBuf,
    pub args: Vec<String>,
    /// A port that it opens once it has started.
    pub port: Option<u16>,
    #[serde(rename = "care")]
    pub options: ChangeOptions,
}

/// How a change is made.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct ChangeOptions {
    /// Stop the old version before the new one starts.
    pub stop_first: bool,
    pub no_check: bool,
    pub baseline: Option<PathBuf>,
    /// For one app or plugin to start.
    #[serde(rename = "timeout")]
    pub timeout_seconds: u32,
}

impl ChangeOptions {
    pub(super) fn read_baseline(&self) -> Result<Baseline> {
        match &self.baseline {
            Some(path) => Baseline::read(path),
            None => Ok(Baseline::default()),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_json_of_the_first_release_is_read_and_written() {
        let care = json!({"stop-first": true, "no-check": false, "baseline": null, "timeout": 9});
        let changes = [
            json!({"deploy": {"name": "a", "jar": "/a.jar", "args": [], "port": 1, "care": care}}),
            json!({"undeploy": {"name": "a"}}),
            json!({"reload": {"plugin": "rpc", "from": null, "care": care}}),
        ];
        for sent in changes {
            let change: Change = serde_json::from_value(sent.clone()).unwrap();
            assert_eq!(json!(change), sent);
        }
    }
}
