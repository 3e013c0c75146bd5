//! The only libraries that are known by name: the logging APIs and Spring. They always count as
//! crossing, so that there is one log and one context.

use pandora_sar::names;

use crate::jar::Jar;

pub const SPRING: &str = "org.springframework.**";

/// A logging API, and the files by which its usual backends are configured.
pub struct LoggingApi {
    pub packages: &'static str,
    pub config_files: &'static [&'static str],
}

pub const LOGGING: [LoggingApi; 4] = [
    LoggingApi { packages: "org.slf4j.**", config_files: &["logback*.*"] },
    LoggingApi { packages: "org.apache.logging.**", config_files: &["log4j2*.*"] },
    LoggingApi { packages: "org.apache.log4j.**", config_files: &["log4j.*"] },
    LoggingApi {
        packages: "org.apache.commons.logging.**",
        config_files: &["commons-logging.properties"],
    },
];

/// How SLF4J 1 finds its backend, in place of a service file.
const STATIC_BINDER: &str = "org/slf4j/impl/StaticLoggerBinder";

/// What SLF4J 2 has and SLF4J 1 lacks.
const SERVICE_PROVIDER: &str = "org/slf4j/spi/SLF4JServiceProvider";

/// Whether it is the API of SLF4J 2, which a plugin can keep and still write to the app's log.
pub(crate) fn is_bridged(jar: &Jar) -> bool {
    jar.holds(SERVICE_PROVIDER)
}

/// Whether the jar is Spring's or is for logging, and so belongs to the whole app.
pub(crate) fn is_app_wide(jar: &Jar) -> bool {
    is_spring(jar) || is_logging(jar)
}

pub(crate) fn is_spring(jar: &Jar) -> bool {
    is_mostly(jar, SPRING)
}

pub(crate) fn is_spring_class(name: &str) -> bool {
    names::matches_package(SPRING, names::folder_of(name))
}

/// The API whose classes the jar is made of, be it the original or a bridge.
pub(crate) fn api_in(jar: &Jar) -> Option<&'static LoggingApi> {
    LOGGING.iter().find(|api| is_mostly(jar, api.packages))
}

/// The API for which the jar writes the log.
pub(crate) fn backend_of(jar: &Jar) -> Option<&'static LoggingApi> {
    let mut provided = jar.services().to_vec();
    provided.retain(|it| it.ends_with("Provider") || it.ends_with("LogFactory"));
    provided.extend(jar.holds(STATIC_BINDER).then(|| STATIC_BINDER.to_owned()));
    LOGGING.iter().find(|api| {
        provided.iter().any(|it| names::matches_package(api.packages, names::folder_of(it)))
    })
}

pub(crate) fn is_logging(jar: &Jar) -> bool {
    api_in(jar).is_some() || backend_of(jar).is_some()
}

/// A provider of such an interface displaces the JDK's own for the whole app.
pub(crate) fn is_xml_service(interface: &str) -> bool {
    ["javax/xml/", "org/xml/", "org/w3c/"].iter().any(|start| interface.starts_with(start))
}

fn is_mostly(jar: &Jar, pattern: &str) -> bool {
    let inside = jar.packages.iter().filter(|(folder, _)| names::matches_package(pattern, folder));
    2 * inside.map(|(_, classes)| classes.len()).sum::<usize>() > jar.class_ids().count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jar::tests::jar;

    #[test]
    fn a_library_that_carries_a_few_such_classes_is_not_one_of_them() {
        let aop = ["org.springframework.aop.A", "org.springframework.aop.B", "org.aopalliance.C"];
        assert!(is_spring(&jar("g:aop:1", &aop, &[])));
        assert!(!is_logging(&jar("g:all:1", &["a.A", "a.B", "org.slf4j.Logger"], &[])));
        let binding = ["a.A", "a.B", "org.slf4j.impl.StaticLoggerBinder"];
        assert!(is_logging(&jar("g:binding:1", &binding, &[])));
    }
}
