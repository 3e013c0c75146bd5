//! The archive that Spring Boot's plugin or the WAR plugin has just made. The isolated archive takes
//! its place, and has the same files, whichever settings of that plugin chose them.

use std::path::Path;

use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::jar::Jar;
use pandora_sar::{Error, Result, app, war};

use crate::contents::Contents;
use crate::graph::Node;
use crate::load::archive;

pub struct Packed {
    pub contents: Contents,
    /// All of a WAR but its classes and jars, or the files that were added to Spring Boot's jar.
    pub root: Tree,
    pub whole: Tree,
}

impl Packed {
    pub fn open(path: &Path) -> Result<Self> {
        let whole = Tree::open(path)?;
        if !whole.holds("WEB-INF") {
            let mut contents = archive::of_spring_boot(&whole);
            // Pandora's launcher has these modes itself.
            contents.jars.retain(|jar| !jar.name.starts_with("spring-boot-jarmode-"));
            return Ok(Self { contents, root: archive::root_files(&whole), whole });
        }
        let app::App { classes, jars, launcher, .. } = war::read(&whole)?;
        Ok(Self {
            contents: Contents { classes, jars, ..Contents::default() },
            root: launcher,
            whole,
        })
    }

    /// A plugin may rename a jar, or pack it under two names, so this goes by the content.
    pub fn copies_of(&self, node: &Node) -> Result<Vec<&Jar>> {
        let Some(file) = node.code().filter(|it| it.is_file()).cloned().map(Blob::File) else {
            return Ok(Vec::new());
        };
        let (size, mut copies) = (file.size()?, Vec::new());
        for jar in &self.contents.jars {
            if jar.blob.size()? == size && jar.blob.fingerprint()? == file.fingerprint()? {
                copies.push(jar);
            }
        }
        Ok(copies)
    }

    /// Spring Boot's launcher would start such a WAR with none of its plugins.
    pub fn refuse_executable_war(&self) -> Result<()> {
        let is_boots = app::manifest_of(&self.whole)?.get("Spring-Boot-Version").is_some();
        match is_boots && self.whole.holds("WEB-INF") {
            true => Err(executable_war()),
            false => Ok(()),
        }
    }
}

pub fn executable_war() -> Error {
    Error::new(
        "Spring Boot's executable WAR cannot be isolated",
        "for Tomcat, switch off Spring Boot's repackage or bootWar, and deploy the plain WAR;\n\
         for java -jar, package the app as a jar",
    )
}
