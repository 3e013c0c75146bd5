//! Bindings of SLF4J that will not be used, and bridges that lead in a circle. No link breaks.
//!
//! SLF4J 1 uses the first `StaticLoggerBinder` on the class path. SLF4J 2 uses the first provider of
//! its service, and ignores the bindings for 1.

use pandora_sar::lookup::{ClassPath, Loader, Site, Source};

use crate::clash::{Clash, LoggingFault, Nature};
use crate::deployment::Deployment;
use crate::kind::Kind;
use crate::report::{Finding, Severity};

const FACTORY: &str = "org/slf4j/LoggerFactory.class";
const PROVIDER_INTERFACE: &str = "org/slf4j/spi/SLF4JServiceProvider.class";
const BINDING_FOR_1: &str = "org/slf4j/impl/StaticLoggerBinder.class";
const BINDING_FOR_2: &str = "META-INF/services/org.slf4j.spi.SLF4JServiceProvider";
const LOGBACK: &str = "ch/qos/logback/classic/LoggerContext.class";
/// Wherever Logback is present, this refuses to start on another binding.
const BOOT_LOGGING: &str = "org/springframework/boot/logging/logback/LogbackLoggingSystem.class";

/// A logging system that SLF4J can write to.
struct Backend {
    /// Its binding has one of these classes.
    binding: &'static [&'static str],
    /// A class of the bridge that sends its calls to SLF4J.
    bridge: Option<&'static str>,
    /// How the names of its config files start.
    config: Option<&'static str>,
}

const BACKENDS: [Backend; 4] = [
    Backend { binding: &[LOGBACK], bridge: None, config: Some("logback") },
    Backend {
        binding: &["org/apache/logging/slf4j/Log4jLoggerFactory.class"],
        bridge: Some("org/apache/logging/slf4j/SLF4JLoggerContextFactory.class"),
        config: Some("log4j2"),
    },
    Backend {
        binding: &[
            "org/slf4j/impl/Log4jLoggerAdapter.class",
            "org/slf4j/impl/Reload4jLoggerAdapter.class",
            "org/slf4j/log4j12/Log4jLoggerAdapter.class",
            "org/slf4j/reload4j/Reload4jLoggerAdapter.class",
        ],
        bridge: Some("org/apache/log4j/Log4jLoggerFactory.class"),
        config: Some("log4j."),
    },
    Backend {
        binding: &["org/slf4j/impl/JCLLoggerAdapter.class"],
        bridge: Some("org/apache/commons/logging/impl/SLF4JLogFactory.class"),
        config: None,
    },
];

pub fn clashes(deployment: &Deployment) -> Vec<Clash> {
    let path = deployment.lookup.class_path(Loader::App);
    let Some(api) = path.first(FACTORY) else { return Vec::new() };
    let holding = |file| {
        let is_apps = |it: &Source| matches!(*it, Source::Jar(at) if !path.jars[at].0.is_hosts);
        Vec::from_iter(path.holding(file).into_iter().filter(is_apps))
    };
    let (fitting, others) = match path.holding(PROVIDER_INTERFACE).contains(&api) {
        true => (holding(BINDING_FOR_2), holding(BINDING_FOR_1)),
        false => (holding(BINDING_FOR_1), holding(BINDING_FOR_2)),
    };
    let in_use = fitting.first().copied();
    let backend_in_use = in_use.and_then(|it| backend_of(path, it));
    // A second binding that writes to the same system changes nothing.
    let is_lost = |it: &&Source| {
        Some(**it) != in_use && backend_of(path, **it).is_none_or(|it| Some(it) != backend_in_use)
    };
    let mut faults = Vec::new();
    if let Some(first) = in_use {
        faults.extend(
            fitting.iter().filter(is_lost).map(|&it| (LoggingFault::SecondBinding, it, first)),
        );
        let bridge = backend_in_use.and_then(|it| path.first(BACKENDS[it].bridge?));
        faults.extend(bridge.map(|it| (LoggingFault::Loop, first, it)));
    }
    let unfit = others.iter().filter(is_lost).filter(|it| !fitting.contains(it));
    faults.extend(unfit.map(|&it| (LoggingFault::OtherApi, it, api)));
    faults.into_iter().map(|it| clash(deployment, it)).collect()
}

/// Its position among [`BACKENDS`].
fn backend_of(path: &ClassPath, binding: Source) -> Option<usize> {
    let holds = |class: &&str| path.holding(class).contains(&binding);
    BACKENDS.iter().position(|it| it.binding.iter().any(holds))
}

/// Whether the app shows that it means to log through this binding.
fn is_meant(deployment: &Deployment, binding: Source) -> bool {
    let path = deployment.lookup.class_path(Loader::App);
    let config = backend_of(path, binding).and_then(|it| BACKENDS[it].config);
    let mut files = deployment.subject.app.classes.files.keys();
    let is_boot_app =
        deployment.beans().is_ok_and(|it| !it.is_empty()) && path.first(BOOT_LOGGING).is_some();
    files.any(|file| config.is_some_and(|start| file.starts_with(start)))
        || (is_boot_app && path.holding(LOGBACK).contains(&binding))
}

fn clash(
    deployment: &Deployment,
    (fault, binding, other): (LoggingFault, Source, Source),
) -> Clash {
    let [user, supplier] = [binding, other].map(|source| Site { loader: Loader::App, source });
    let [name, others] =
        [user, supplier].map(|it| deployment.jar(it).map_or("the app", |it| it.library().0));
    let (word, message) = match fault {
        LoggingFault::OtherApi => {
            ("other-api", format!("SLF4J does not find {name}, so nothing is logged through it"))
        }
        LoggingFault::SecondBinding => {
            ("second-binding", format!("SLF4J logs through {others}, and ignores {name}"))
        }
        LoggingFault::Loop => {
            ("loop", format!("logging fails to start, since {name} and {others} call each other"))
        }
    };
    let target = format!("{word} {name}");
    let finding = Finding { message, ..Finding::plain(Severity::Warning, Kind::Logging, &target) };
    Clash {
        is_certain: fault == LoggingFault::Loop || is_meant(deployment, binding),
        ..Clash::new(deployment, finding, (Nature::Logging(fault), &target), Some(user), [supplier])
    }
}
