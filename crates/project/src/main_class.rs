//! Finds the app's main class among its own classes.

use pandora_linkage::classfile::ClassFile;
use pandora_sar::archive::Tree;
use pandora_sar::{Result, names};

use crate::origin::{Origin, Text};

/// As the name of a main class: whichever of the app's own classes has a `main`.
pub const ANY_MAIN: &str = "*";

const SPRING_BOOT_APP: &str = "Lorg/springframework/boot/autoconfigure/SpringBootApplication;";

/// The classes that have a `main` method. If any is a Spring Boot application, only those.
#[derive(Default)]
pub struct MainClasses {
    pub names: Vec<String>,
    pub is_spring_boot: bool,
}

impl MainClasses {
    pub fn among(classes: &Tree) -> Result<Self> {
        let (mut mains, mut annotated) = (Vec::new(), Vec::new());
        for (name, blob) in classes.files.iter().filter(|(name, _)| names::is_plain_class(name)) {
            let bytes = blob.bytes()?;
            // A class that cannot be read is for the link check to report.
            let Some(class) = ClassFile::parse(&bytes).ok().filter(declares_main) else { continue };
            let annotations = class.annotations(class.attributes).unwrap_or_default();
            if annotations.iter().any(|annotation| *annotation == SPRING_BOOT_APP) {
                annotated.push(names::class_name(name));
            }
            mains.push(names::class_name(name));
        }
        let is_spring_boot = !annotated.is_empty();
        Ok(Self { names: if is_spring_boot { annotated } else { mains }, is_spring_boot })
    }

    /// `origin` is the setting that would name the class.
    pub fn only(&self, origin: &Origin) -> Result<Text> {
        let problem = match &self.names[..] {
            [only] => return Ok(origin.of(only.clone())),
            [] => "none of the app's classes has a main method".to_owned(),
            several => format!("several classes have a main method: {}", several.join(", ")),
        };
        Err(origin.error(&problem, "name the main class"))
    }
}

/// Also in the forms that Java 25 added.
fn declares_main(class: &ClassFile) -> bool {
    const FLEXIBLE_SINCE: u16 = 25;
    let is_flexible_main = |method: pandora_linkage::classfile::Member| {
        method.name == "main"
            && (method.descriptor == "()V" || method.descriptor == "([Ljava/lang/String;)V")
            && !method.access.is_private()
    };
    class.declares_main()
        || class.version.java_release() >= FLEXIBLE_SINCE && class.methods().any(is_flexible_main)
}
