//! Lists of providers, in the JDK's format or Dubbo's. `ServiceFile.java` is the twin.

use crate::names;

const FOLDERS: [&str; 4] =
    ["META-INF/services", "META-INF/dubbo", "META-INF/dubbo/internal", "META-INF/dubbo/external"];

/// The interface that a resource is named after, if it is a service file.
pub fn interface_of(name: &str) -> Option<&str> {
    let folder = names::folder_of(name);
    (FOLDERS.contains(&folder) && !name.ends_with('/')).then(|| &name[folder.len() + 1..])
}

/// The class names in a file. Dubbo puts `key=` before each.
pub fn providers(content: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(content);
    let entries = text.split(['\n', '\r']).filter_map(|line| line.split('#').next());
    let classes =
        entries.map(|entry| entry.split_once('=').map_or(entry, |(_, class)| class).trim());
    classes.filter(|class| !class.is_empty()).map(str::to_owned).collect()
}
