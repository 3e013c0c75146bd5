//! An app that is only a list of jars: a Spring Boot jar, one of ours, or a WAR.

use pandora_boundary::dependencies::Dependencies;
use pandora_check::baseline::Baseline;
use pandora_check::{Edit, Jdk, Subject, autofix};
use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::plugin::{self, Plugin};
use pandora_sar::sar::Sar;
use pandora_sar::{Result, selection};

use super::identify;
use super::patient::{Patient, Syntax};
use crate::conversion::{self, Conversion};
use crate::coordinates::Coordinates;
use crate::project::BuiltApp;
use crate::resolver::Report;
use crate::{isolation, maven};

pub struct Archive<'a> {
    pub app: App,
    /// The sar on the server.
    pub location: Option<&'a Sar>,
    pub jdk: &'a Jdk,
}

impl Patient for Archive<'_> {
    fn name(&self) -> String {
        self.app.origin.clone()
    }

    fn syntax(&self) -> Syntax {
        if self.app.is_war() { Syntax::War } else { Syntax::Jar }
    }

    fn build(&self, isolate: &[Coordinates], report: &dyn Report) -> Result<BuiltApp> {
        let app = self.app.clone();
        if isolate.is_empty() || app.is_war() {
            let hint = "name the app's fat jar, not a thin one";
            let selected = selection::select(&app, self.location).map_err(|it| it.with_hint(hint));
            let mut plugins = selected?.plugins;
            for library in isolate {
                plugins.push(self.shared_plugin(library)?);
            }
            if !isolate.is_empty() {
                // Such a plugin cannot import from a WAR, so it exports each type that crosses.
                let is_allowed = |edit: &Edit| {
                    edit.key.is_export() && isolate.iter().any(|it| it.artifact == edit.plugin)
                };
                let subject = Subject::as_built(&app, &plugins);
                let fixed = autofix::fix(subject, self.jdk, &Baseline::default(), &is_allowed)?;
                fixed.mended.edits.iter().for_each(|edit| edit.apply(&mut plugins));
                fixed.side_effects.iter().for_each(|effect| report.warning(effect));
            }
            return Ok(BuiltApp { app, plugins });
        }
        let artifacts = Vec::from_iter(isolate.iter().map(Coordinates::to_string));
        let conversion =
            Conversion { artifacts: &artifacts, exports: &[], imports: &[], keep: &[] };
        conversion::isolate(app, &conversion, self.jdk, report)
    }

    fn dependencies(&self, app: &App) -> Result<Dependencies> {
        identify::dependencies(app)
    }
}

impl Archive<'_> {
    /// A WAR holds no plugin, so its cure is one of the server's, whose exports win over its copy.
    fn shared_plugin(&self, library: &Coordinates) -> Result<Plugin> {
        let mut jars = Vec::new();
        for jar in maven::fetch(&[vec![library.to_string()]])? {
            jars.push(jar.placed_among(&jars));
        }
        let mut plugin = Plugin {
            name: library.artifact.clone(),
            version: library.version.clone(),
            priority: plugin::DEFAULT_PRIORITY,
            redirect: true,
            is_hosted: true,
            source: Tree::new(&self.app.origin).into(),
            ..Plugin::default()
        };
        let exported = isolation::named(&jars, &[library.key()]).into_iter();
        plugin.exports.jars = exported.map(|at| jars[at].name.clone()).collect();
        Ok(Plugin { jars, ..plugin })
    }
}
