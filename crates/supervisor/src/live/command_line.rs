//! Tells from a JVM's command line what it runs.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum JvmKind {
    App,
    Host,
    Tomcat,
}

impl fmt::Display for JvmKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::App => "app",
            Self::Host => "host",
            Self::Tomcat => "tomcat",
        })
    }
}

/// The words of a `java` command, the program first.
pub struct CommandLine(pub Vec<String>);

impl CommandLine {
    /// The name is the jar, the main class or Tomcat's base folder. For a host, it is the sar.
    pub fn kind_and_name(&self) -> (JvmKind, &str) {
        if let Some(sar) = self.property("io.pandora.host") {
            return (JvmKind::Host, sar);
        }
        if let Some(base) = self.property("catalina.base") {
            return (JvmKind::Tomcat, base);
        }
        // A trained app starts from a copy of its launcher, and names its own jar in this property.
        let name = self.property("io.pandora.app").or_else(|| self.jar_or_main_class());
        (JvmKind::App, name.unwrap_or_default())
    }

    pub fn property(&self, name: &str) -> Option<&str> {
        let prefix = format!("-D{name}=");
        self.0.iter().rev().find_map(|word| word.strip_prefix(&prefix))
    }

    /// The first word that is neither an option nor an option's value.
    fn jar_or_main_class(&self) -> Option<&str> {
        let mut pairs = self.0.windows(2);
        let pair = pairs.find(|pair| !takes_value(&pair[0]) && !pair[1].starts_with('-'))?;
        Some(&pair[1])
    }
}

fn takes_value(option: &str) -> bool {
    match option {
        "-cp" | "-classpath" | "-p" => true,
        "--enable-preview" => false,
        _ => option.starts_with("--") && !option.contains('='),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_start_is_named() {
        for (text, kind, name) in [
            ("java -Xmx1g -jar shop.jar other.jar", JvmKind::App, "shop.jar"),
            ("java -cp a.jar shop.Main word", JvmKind::App, "shop.Main"),
            ("java --add-opens a/b=c --enable-preview shop.Main", JvmKind::App, "shop.Main"),
            ("java --add-opens=a/b=c shop.Main", JvmKind::App, "shop.Main"),
            ("java -Dio.pandora.app=/shop.jar -jar /cache/app.jar", JvmKind::App, "/shop.jar"),
            ("java -Dcatalina.base=/old -Dcatalina.base=/new Boot", JvmKind::Tomcat, "/new"),
            ("java -Dcatalina.base=/x -Dio.pandora.host=a.sar Main", JvmKind::Host, "a.sar"),
            ("java", JvmKind::App, ""),
        ] {
            let line = CommandLine(text.split(' ').map(str::to_owned).collect());
            assert_eq!(line.kind_and_name(), (kind, name), "{text}");
        }
    }
}
