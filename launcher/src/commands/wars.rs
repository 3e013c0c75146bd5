//! Opens the apps that a command is to judge, and gives each WAR its server's jars.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use pandora_project::{Coordinates, GraphName, JarCache, Request, Resolver};
use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::jar::Jar;
use pandora_sar::properties::Properties;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, war};

use super::project;
use crate::terminal;

/// Tomcat 9 has `javax.*`, and 10.1 `jakarta.*`. The JSP API brings the servlet and EL APIs.
const SERVER_APIS: [&str; 3] = ["tomcat-jsp-api", "tomcat-annotations-api", "tomcat-websocket-api"];
const TOMCATS: [&str; 2] = ["9.0.98", "10.1.34"];

pub struct Apps {
    tomcat: Option<PathBuf>,
    server: OnceCell<Result<Vec<Jar>>>,
}

impl Apps {
    pub fn new(tomcat: Option<&Path>) -> Self {
        Self { tomcat: tomcat.map(Path::to_owned), server: OnceCell::new() }
    }

    pub fn open(&self, path: &Path, sar: Option<&Sar>) -> Result<App> {
        let mut app = App::open(path)?;
        if app.main_class.is_empty() {
            if sar.is_none() && app.bundled.plugins.is_empty() {
                let message = format!("{} is a WAR that carries no plugin", app.origin);
                return Err(Error::new(message, "name its sar with --location"));
            }
            // Tomcat's command line is not known here. If it lacks an option, its start says so.
            let shared = sar.iter().flat_map(|it| &it.plugins);
            app.provide_for(&Vec::from_iter(shared.chain(&app.bundled.plugins).cloned()));
            self.add_server(&mut app)?;
        }
        Ok(app)
    }

    pub fn add_server(&self, war: &mut App) -> Result<()> {
        let jars = self.server.get_or_init(|| self.server_jars()).as_ref().map_err(Clone::clone)?;
        war::add_server(war, jars)
    }

    fn server_jars(&self) -> Result<Vec<Jar>> {
        let Some(home) = &self.tomcat else {
            terminal::note("no --tomcat is named, so the servlet API comes from Maven");
            let request = |version| {
                let api = |name| Coordinates::parse(&format!("org.apache.tomcat:{name}:{version}"));
                Request::new(GraphName::Lookup, SERVER_APIS.into_iter().flat_map(api).collect())
            };
            let graphs =
                project::cached(project::maven("the check")?).require(&TOMCATS.map(request));
            let graphs =
                graphs.map_err(|error| error.with_hint("name Tomcat's folder with --tomcat"))?;
            return JarCache::default().jars_of(graphs.iter().flat_map(|graph| &graph.nodes));
        };
        if !home.join("lib").is_dir() {
            return Err(Error::new(
                format!("{} has no lib/", home.display()),
                "give --tomcat Tomcat's own folder",
            ));
        }
        let mut tree = Tree::new(home.display().to_string());
        tree.add_all("lib/", Tree::from_folder(&home.join("lib"))?);
        // Tomcat's own logging is on the JVM's class path, which every WAR sees.
        let juli = home.join("bin/tomcat-juli.jar");
        if juli.is_file() {
            tree.add("lib/tomcat-juli.jar", Blob::File(juli));
        }
        Ok(Jar::read_all(&tree, &Properties::default()))
    }
}
