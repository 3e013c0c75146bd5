//! Warns where one side of a boundary would not see the annotations on the other's classes.
//! No signature names them, so nothing fails to link: `@JsonIgnore` is just passed over.

use std::collections::BTreeMap;

use pandora_linkage::classfile::ClassFile;
use pandora_sar::lookup::{Loader, Site};
use pandora_sar::{Result, names};

use crate::declared::{self, SPRING};
use crate::deployment::Deployment;
use crate::edit::{Change, Edit, Key};
use crate::kind::Kind;
use crate::report::{Finding, Fix, Severity};
use crate::{advice, remedies, roots};

pub fn warnings(deployment: &Deployment) -> Result<Vec<Finding>> {
    let lookup = &deployment.lookup;
    let mut findings = Vec::new();
    for (annotation, user) in on_own_classes(deployment) {
        let file = format!("{annotation}.class");
        let Some(ours) = lookup.locate(Loader::App, &file) else { continue };
        for index in 0..lookup.plugins.len() {
            let plugin = Loader::Plugin(index);
            let Some(theirs) = lookup.locate(plugin, &file).filter(|it| *it != ours) else {
                continue;
            };
            if deployment.above(&annotation).is_none()
                && let Some(reader) = exporting_reader(deployment, index, &annotation)?
            {
                let split = Split { annotation: &annotation, user: &user, reader, ours, theirs };
                findings.push(split.finding(deployment, plugin));
            }
        }
    }
    for index in 0..lookup.plugins.len() {
        findings.extend(starter_without_spring(deployment, index)?);
    }
    Ok(findings)
}

/// The JVM drops an annotation whose class is missing, so Spring finds no `@Bean` on a starter.
fn starter_without_spring(deployment: &Deployment, index: usize) -> Result<Option<Finding>> {
    let (lookup, bean) = (&deployment.lookup, "org/springframework/context/annotation/Bean.class");
    let (ours, plugin) = (lookup.locate(Loader::App, bean), &lookup.plugins[index]);
    if ours.is_none()
        || lookup.locate(Loader::Plugin(index), bean).is_some()
        || plugin.imports.fallback
    {
        return Ok(None);
    }
    for jar in &plugin.jars {
        let mut listed = declared::in_spring_lists(jar)?.into_iter();
        let Some(class) = listed.find(|it| lookup.claims(index, &names::class_file(it))) else {
            continue;
        };
        let name = &plugin.name;
        let import =
            Edit { plugin: name.clone(), key: Key::ImportPackages, value: SPRING.to_owned() };
        let advice = format!("let plugin {name} use the app's Spring");
        return Ok(Some(Finding {
            message: format!(
                "Spring will start {class} of plugin {name}, but not see its annotations"
            ),
            cause: "the plugin neither holds nor imports Spring".to_owned(),
            fixes: vec![Fix::new(advice, vec![Change::Edit(import)], deployment.subject)],
            ..Finding::plain(
                Severity::Warning,
                Kind::SplitAnnotation,
                &format!("org.springframework for plugin {name}"),
            )
        }));
    }
    Ok(None)
}

/// Each annotation that is kept for run time, and the first class that has it.
fn on_own_classes(deployment: &Deployment) -> BTreeMap<String, String> {
    let mut users = BTreeMap::new();
    for file in roots::own_classes(deployment.subject.app, &deployment.lookup) {
        let user = names::class_name(file);
        let Some(bytes) = deployment.seen_by(Loader::App, &user) else { continue };
        let Ok(class) = ClassFile::parse(&bytes) else { continue };
        for annotation in declared::annotations_on(&class) {
            users.entry(annotation.to_string()).or_insert_with(|| user.clone());
        }
    }
    users
}

/// A jar with exports whose code names the annotation's class. A jar that only bears the
/// annotation has its descriptor instead.
fn exporting_reader<'a>(
    deployment: &Deployment<'a>,
    plugin: usize,
    annotation: &str,
) -> Result<Option<&'a str>> {
    let path = deployment.lookup.class_path(Loader::Plugin(plugin));
    let exports = &deployment.lookup.plugins[plugin].exports;
    for &(jar, contents) in &path.jars {
        if !contents.packages.iter().any(|it| exports.touches_package(jar, it)) {
            continue;
        }
        for entry in contents.classes(path.java).filter_map(|it| contents.find(it, path.java)) {
            let names_it = |class: ClassFile| {
                class.name != annotation && class.pool.texts().any(|text| text == annotation)
            };
            if ClassFile::parse(&contents.zip.read(entry)?).is_ok_and(names_it) {
                return Ok(Some(&jar.name));
            }
        }
    }
    Ok(None)
}

struct Split<'a> {
    annotation: &'a str,
    user: &'a str,
    reader: &'a str,
    ours: Site,
    theirs: Site,
}

impl Split<'_> {
    fn finding(&self, deployment: &Deployment, plugin: Loader) -> Finding {
        let Self { user, reader, .. } = self;
        let (class, name) =
            (self.annotation.replace('/', "."), deployment.lookup.loader_name(plugin));
        let remedies = remedies::showing(
            deployment,
            &class,
            [(plugin, self.ours), (Loader::App, self.theirs)],
        );
        let fixes = remedies.options.iter().map(|it| advice::fix_of(deployment, it));
        let accept = Fix::advice(format!("accept it, if {reader} never gets the app's objects"));
        let package = names::folder_of(self.annotation).replace('/', ".");
        Finding {
            message: format!("{reader} of {name} will not see @{class} on {user}"),
            cause: format!(
                "the app takes the annotation from {}, and {name} from its own {}",
                deployment.source_name(self.ours),
                deployment.source_name(self.theirs)
            ),
            fixes: fixes.chain([accept]).collect(),
            remedies,
            ..Finding::plain(
                Severity::Warning,
                Kind::SplitAnnotation,
                &format!("{package} for {name}"),
            )
        }
    }
}
