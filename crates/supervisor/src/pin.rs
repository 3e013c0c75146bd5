//! The digest that the user has pinned a launch to. `SarPin.java` does the same in the JVM, but the
//! launcher of release 0.1.0 lacks it, and a host's JVM sees only copies.

use std::env;
use std::ffi::OsString;

use pandora_sar::archive::Tree;
use pandora_sar::digest::Digest;
use pandora_sar::{Error, Result};

use crate::environment;

const PROPERTY: &str = "pandora.digest";
const VARIABLE: &str = "PANDORA_DIGEST";

pub struct Pin {
    digest: Digest,
    setting: String,
}

impl Pin {
    /// The one that a JVM with these options would see.
    pub fn of(jvm_options: &[OsString]) -> Result<Option<Self>> {
        let property = environment::jvm_property(PROPERTY, jvm_options);
        let setting = if property.is_some() { format!("-D{PROPERTY}") } else { VARIABLE.into() };
        let Some(text) = property.or_else(|| environment::path_in(VARIABLE)) else {
            let options = environment::with_those_of_environment(jvm_options);
            if environment::value_in(PROPERTY, &options).is_none()
                && env::var_os(VARIABLE).is_none()
            {
                return Ok(None);
            }
            return Err(Error::new(
                format!("-D{PROPERTY} or {VARIABLE} is empty, so nothing would be pinned"),
                "set it to the digest that `pandora verify` prints, or remove it",
            ));
        };
        Ok(Some(Self { digest: Digest::parse(&text.to_string_lossy(), &setting)?, setting }))
    }

    pub fn check(&self, sar: &Tree) -> Result<()> {
        let (Self { digest, setting }, actual) = (self, Digest::of_sar(sar)?);
        if actual == *digest {
            return Ok(());
        }
        Err(Error::new(
            format!("{} has the digest {actual},\n  but {setting} pins {digest}", sar.origin),
            "use the pinned sar, or change the pin; `pandora verify` names any patched file",
        ))
    }
}
