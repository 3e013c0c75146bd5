//! The talk with a build tool: one JSON event on each line of stdout, and one reply to each question
//! on stdin.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pandora_project::graph::Scope;
use pandora_project::load::build_tool::{Answer, BuildTool, GraphRequest, Isolation};
use pandora_project::{Coordinates, Log};
use pandora_sar::{Error, ErrorKind, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event<'a> {
    /// A question. The reply is a list with the answer to each request.
    Resolve {
        module: usize,
        requests: &'a [GraphRequest],
    },
    /// A question for Maven. It reads the module's POM anew, and replies with its facts.
    Reload {
        module: usize,
    },
    /// A question for Gradle, which cannot read a build file twice. It runs the doctor's task in a new
    /// build that writes this report, and replies with that build's log.
    Rerun {
        report: &'a Path,
    },
    Note {
        text: &'a str,
    },
    Warning {
        text: &'a str,
    },
    /// The goal has failed.
    Error {
        text: &'a str,
    },
    /// What compilers and test runners get in place of the project's own graph. It may have
    /// several versions of one artifact.
    ClassPath {
        artifacts: Vec<ClassPathEntry>,
    },
    /// What the module isolates. Maven runs the goal `before` ahead of each goal of these plugins.
    Isolation {
        isolation: Isolation,
        watched: Vec<&'static str>,
    },
    /// The next step gets this value for a setting.
    Configure {
        name: &'static str,
        text: String,
    },
    /// The next step gets the project's flat graph, in place of the class path from `prepare`.
    FlatGraph,
    /// Jib packs no dependency, and these folders as a layer each.
    #[serde(rename_all = "kebab-case")]
    Image {
        layers: Vec<PathBuf>,
        /// The folder of the image that takes them.
        into: String,
        /// The next three are added to Jib's settings of the container.
        main_class: &'static str,
        class_path: Vec<String>,
        jvm_flags: Vec<String>,
    },
    /// The tool puts this file among the project's resources.
    Resource {
        name: &'static str,
        text: String,
    },
    /// The tool runs the binary with these arguments, on the user's terminal.
    Launch {
        arguments: Vec<String>,
    },
    /// The build file that the running build has read is out of date.
    Edited,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct ClassPathEntry {
    pub coordinates: Coordinates,
    pub scope: Scope,
}

#[derive(Default)]
pub struct Pipe {
    /// The tool's answers to `resolve`, as they came.
    pub answers: RefCell<Vec<Value>>,
}

/// The build tool, for one module.
pub struct ModuleTool<'a> {
    pipe: &'a Pipe,
    module: usize,
}

impl Pipe {
    /// A tool that has gone hears nothing, and the next question fails.
    pub fn send(&self, event: &Event) {
        let line = serde_json::to_string(event).unwrap_or_default();
        let _ = writeln!(io::stdout(), "{line}");
    }

    pub fn ask<T: DeserializeOwned>(&self, question: &Event) -> Result<T> {
        self.send(question);
        let mut line = String::new();
        io::stdin().read_line(&mut line)?;
        serde_json::from_str(&line).map_err(|error| {
            Error::plain(format!("the build tool gave no answer: {error}")).with_kind(ErrorKind::Io)
        })
    }

    pub fn about(&self, module: usize) -> ModuleTool<'_> {
        ModuleTool { pipe: self, module }
    }
}

impl BuildTool for ModuleTool<'_> {
    fn answer(&self, requests: &[GraphRequest]) -> Result<Vec<Answer>> {
        let answers: Vec<Value> =
            self.pipe.ask(&Event::Resolve { module: self.module, requests })?;
        self.pipe.answers.borrow_mut().extend(answers.clone());
        Ok(serde_json::from_value(answers.into()).map_err(io::Error::from)?)
    }
}

impl Log for Pipe {
    fn note(&self, text: &str) {
        self.send(&Event::Note { text });
    }

    fn warning(&self, text: &str) {
        self.send(&Event::Warning { text });
    }

    fn error(&self, text: &str) {
        self.send(&Event::Error { text });
    }
}
