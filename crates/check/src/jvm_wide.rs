//! Warns of what a plugin's jar asks of the whole JVM, which never looks into a plugin.

use pandora_sar::jar::{Contents, Jar};
use pandora_sar::lookup::Loader;
use pandora_sar::plugin::Plugin;
use pandora_sar::{Result, names, service_file};

use crate::deployment::Deployment;
use crate::edit::{Change, Edit, Key};
use crate::kind::Kind;
use crate::report::{Finding, Fix, Severity};

/// The services that the JDK asks the system loader for, and what each one provides.
const SYSTEM_SERVICES: [(&str, &str); 2] = [
    ("java.nio.file.spi.FileSystemProvider", "file system"),
    ("java.net.spi.URLStreamHandlerProvider", "URL handler"),
];
const SYSTEM_LOADER_MODE: &str = "-Djava.system.class.loader=io.pandora.launcher.SystemLoader";

pub fn warnings(deployment: &Deployment) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for (index, plugin) in deployment.subject.plugins.iter().enumerate() {
        let path = deployment.lookup.class_path(Loader::Plugin(index));
        for &(jar, contents) in &path.jars {
            findings.extend(ignored_opens(deployment, plugin, jar, contents));
            for (interface, what) in SYSTEM_SERVICES {
                let file = contents.find(&format!("META-INF/services/{interface}"), path.java);
                let Some(file) = file else { continue };
                let classes = service_file::providers(&contents.zip.read(file)?);
                findings.extend(
                    classes.iter().filter_map(|class| provider(deployment, index, class, what)),
                );
            }
        }
    }
    Ok(findings)
}

/// `None` if the plugin does not use its own copy of the class.
fn provider(deployment: &Deployment, index: usize, class: &str, what: &str) -> Option<Finding> {
    let (lookup, file) = (&deployment.lookup, names::class_file(class));
    let site = lookup
        .locate(Loader::Plugin(index), &file)
        .filter(|it| it.loader == Loader::Plugin(index))?;
    let plugin = &lookup.plugins[index].name;
    let start = format!("start java with {SYSTEM_LOADER_MODE}");
    let fix = if lookup.claims(index, &file) {
        Fix::advice(start)
    } else {
        let export =
            Edit { plugin: plugin.clone(), key: Key::ExportClasses, value: class.to_owned() };
        Fix::new(format!("export it, and {start}"), vec![Change::Edit(export)], deployment.subject)
    };
    Some(Finding {
        message: format!(
            "the JDK will not find the {what} in {} of plugin {plugin}",
            deployment.source_name(site)
        ),
        cause: format!("it looks for {class} through the system loader alone"),
        fixes: vec![fix, Fix::advice("accept it, if the app starts so or does not need it")],
        ..Finding::plain(
            Severity::Warning,
            Kind::JdkProviderInPlugin,
            &format!("{class} in plugin {plugin}"),
        )
    })
}

fn ignored_opens(
    deployment: &Deployment,
    plugin: &Plugin,
    jar: &Jar,
    contents: &Contents,
) -> Vec<Finding> {
    let subject = deployment.subject;
    let is_opened = |opens: &str| {
        let needs = subject.plugins.iter().map(|it| &it.jvm).chain([&subject.app.jvm]);
        needs.flat_map(|it| &it.add_opens).any(|it| it == opens)
    };
    let name = &plugin.name;
    let finding = |opens: &str| {
        let change = Change::AddOpens { plugin: Some(name.clone()), opens: opens.to_owned() };
        Finding {
            message: format!(
                "{} of plugin {name} asks to open {opens}, which stays closed",
                jar.name
            ),
            cause: "the JVM reads Add-Opens only in the jar that it is started with".to_owned(),
            fixes: vec![Fix::new("open the package", vec![change], subject)],
            ..Finding::plain(
                Severity::Warning,
                Kind::IgnoredAddOpens,
                &format!("{opens} for plugin {name}"),
            )
        }
    };
    let asked = contents.manifest.get("Add-Opens").unwrap_or_default().split_whitespace();
    asked
        .filter(|opens| deployment.jdk.is_closed(opens) && !is_opened(opens))
        .map(finding)
        .collect()
}
