//! `pandora inspect`: what an app, a sar or a plugin holds.

use std::collections::BTreeMap;
use std::path::Path;

use pandora_report::pages;
use pandora_sar::app::App;
use pandora_sar::inspection::{self, Opened};
use pandora_sar::jar::Jar;
use pandora_sar::plugin::{self, Plugin};
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, selection};
use pandora_supervisor::jdk;
use serde::Serialize;

use crate::cli::{Format, InspectArgs};
use crate::terminal;

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct ArchiveView<'a> {
    format: u32,
    path: String,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    app: Option<AppView<'a>>,
    plugins: Vec<PluginView<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct AppView<'a> {
    main_class: &'a str,
    jars: Vec<JarView<'a>>,
    /// `None`: all of the sar's plugins.
    uses: Option<&'a [String]>,
    built_with: &'a BTreeMap<String, String>,
    minimums: &'a BTreeMap<String, String>,
    add_opens: &'a [String],
    enable_native_access: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct PluginView<'a> {
    name: &'a str,
    version: &'a str,
    jars: Vec<JarView<'a>>,
    export: BTreeMap<&'static str, &'a [String]>,
    import: ImportView<'a>,
    requires: &'a [String],
    ranges: &'a BTreeMap<String, Vec<String>>,
    #[serde(skip)]
    requirements: Vec<String>,
    activator: Option<&'a str>,
    priority: i32,
    private: bool,
    always: bool,
    redirect: bool,
    add_opens: &'a [String],
    enable_native_access: bool,
    /// The packages from which the export rules take at least one class.
    exported_packages: Vec<String>,
}

#[derive(Serialize)]
struct ImportView<'a> {
    packages: Vec<&'a str>,
    resources: &'a [String],
    fallback: bool,
}

#[derive(Serialize)]
struct JarView<'a> {
    name: &'a str,
    size: u64,
    coordinates: Option<&'a str>,
}

pub fn run(args: &InspectArgs) -> Result<()> {
    if let Some(library) = &args.find {
        return super::find::run(library, args);
    }
    let opened = args.archives.iter().map(|path| Opened::open(path)).collect::<Result<Vec<_>>>()?;
    let views = args.archives.iter().zip(&opened).map(|(path, opened)| view(path, opened));
    let views = views.collect::<Result<Vec<_>>>()?;
    if let Some(path) = &args.html {
        terminal::write_page(path, &page(args, &opened)?)?;
    }
    match args.format {
        Format::Json => views.iter().try_for_each(terminal::print_json),
        Format::Text => terminal::print(&Vec::from_iter(views.iter().map(text)).join("\n")),
    }
}

fn page(args: &InspectArgs, opened: &[Opened]) -> Result<String> {
    let origin = args.archives[0].display().to_string();
    let app = match opened {
        [Opened::App(app)] => app,
        [Opened::Sar(sar)] => return pages::inspection(&origin, None, &sar.plugins, None),
        [Opened::Plugin(plugin)] => {
            return pages::inspection(&origin, None, std::slice::from_ref(plugin), None);
        }
        _ => {
            return Err(Error::new(
                "--html shows one archive",
                "`pandora diff --html` shows many apps",
            ));
        }
    };
    let location = args.location.as_deref().map(Sar::open).transpose()?;
    let selected = selection::select(app, location.as_ref());
    if selected.is_err() && location.is_none() {
        return pages::inspection(&origin, Some(app), &app.bundled.plugins, None);
    }
    let jdk = jdk::for_link_check(args.jdk.as_deref())?;
    let report = pandora_check::check_launch(app, location.as_ref(), None, &jdk)?;
    let plugins = selected.map_or_else(|_| app.bundled.plugins.clone(), |it| it.plugins);
    let diagnosis = super::doctor::of_built(app, location.as_ref(), args.jdk.as_deref());
    pages::inspection(&origin, Some(app), &plugins, Some(&pages::Judgement { report, diagnosis }))
}

fn view<'a>(path: &Path, opened: &'a Opened) -> Result<ArchiveView<'a>> {
    let (kind, app, plugins) = match opened {
        Opened::App(app) => ("app", Some(app_view(app)?), &app.bundled.plugins[..]),
        Opened::Sar(sar) => ("sar", None, &sar.plugins[..]),
        Opened::Plugin(plugin) => ("plugin", None, std::slice::from_ref(&**plugin)),
    };
    let plugins = plugins.iter().map(plugin_view).collect::<Result<_>>()?;
    Ok(ArchiveView { format: 1, path: path.display().to_string(), kind, app, plugins })
}

fn app_view(app: &App) -> Result<AppView<'_>> {
    Ok(AppView {
        main_class: &app.main_class,
        jars: jar_views(&app.jars)?,
        uses: app.record.plugins.as_deref(),
        built_with: &app.record.versions,
        minimums: &app.record.minimums,
        add_opens: &app.jvm.add_opens,
        enable_native_access: app.jvm.native_access,
    })
}

fn plugin_view(plugin: &Plugin) -> Result<PluginView<'_>> {
    let exports = &plugin.exports;
    Ok(PluginView {
        name: &plugin.name,
        version: &plugin.version,
        jars: jar_views(&plugin.jars)?,
        export: BTreeMap::from([
            ("packages", &exports.packages[..]),
            ("classes", &exports.classes),
            ("jars", &exports.jars),
            ("resources", &exports.resources),
        ]),
        import: ImportView {
            packages: plugin.imports.patterns().collect(),
            resources: &plugin.imports.resources,
            fallback: plugin.imports.fallback,
        },
        requires: &plugin.requires,
        ranges: &plugin.ranges,
        requirements: plugin.requirements(),
        activator: plugin.activator.as_deref(),
        priority: plugin.priority,
        private: plugin.private,
        always: plugin.always,
        redirect: plugin.redirect,
        add_opens: &plugin.jvm.add_opens,
        enable_native_access: plugin.jvm.native_access,
        exported_packages: inspection::exported_packages(plugin)?,
    })
}

fn jar_views(jars: &[Jar]) -> Result<Vec<JarView<'_>>> {
    jars.iter()
        .map(|jar| {
            Ok(JarView {
                name: &jar.name,
                size: jar.blob.size()?,
                coordinates: jar.coordinates.as_deref(),
            })
        })
        .collect()
}

fn text(view: &ArchiveView) -> String {
    let mut out = format!("{}: {}\n", view.path, view.kind);
    if let Some(app) = &view.app {
        field(&mut out, "main-class", [app.main_class]);
        field(&mut out, "jars", app.jars.iter().map(jar_line));
        let used = app.built_with.iter().map(|(name, version)| {
            let minimum = app.minimums.get(name).map(|minimum| format!(", needs >={minimum}"));
            let packed = view.plugins.iter().any(|plugin| plugin.name == name);
            format!(
                "{name} {version}{}{}",
                minimum.unwrap_or_default(),
                if packed { "" } else { ", not packed" }
            )
        });
        field(&mut out, "built with", used);
        field(&mut out, "add-opens", app.add_opens);
    }
    for plugin in &view.plugins {
        out += &format!("\nplugin {} {}\n", plugin.name, plugin.version);
        let traits = [
            (plugin.private, "private".to_owned()),
            (plugin.always, "always".to_owned()),
            (plugin.priority != plugin::DEFAULT_PRIORITY, format!("priority {}", plugin.priority)),
            (!plugin.redirect, "no redirect".to_owned()),
            (plugin.import.fallback, "import.fallback".to_owned()),
            (plugin.enable_native_access, "native access".to_owned()),
        ];
        field(
            &mut out,
            "settings",
            traits.into_iter().filter_map(|(set, name)| set.then_some(name)),
        );
        field(&mut out, "jars", plugin.jars.iter().map(jar_line));
        for (key, rules) in &plugin.export {
            field(&mut out, &format!("export.{key}"), *rules);
        }
        field(&mut out, "app sees", &plugin.exported_packages);
        field(&mut out, "import.packages", &plugin.import.packages);
        field(&mut out, "import.resources", plugin.import.resources);
        field(&mut out, "requires", &plugin.requirements);
        field(&mut out, "activator", plugin.activator);
        field(&mut out, "add-opens", plugin.add_opens);
    }
    out
}

fn jar_line(jar: &JarView) -> String {
    let coordinates = jar.coordinates.map(|coordinates| format!(", {coordinates}"));
    format!("{} ({}{})", jar.name, terminal::size(jar.size), coordinates.unwrap_or_default())
}

fn field(out: &mut String, label: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
    *out += &terminal::rows(label, 17, values);
}
