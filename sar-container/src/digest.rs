//! The SHA-256 of each file, and a sar's digest over them. `SarPin.java` and `RunningSar.java` are
//! the twins.

use std::collections::BTreeMap;
use std::fmt;

use rayon::prelude::*;

use crate::archive::Tree;
use crate::blob::Blob;
use crate::{Error, Result};

/// The folders of a sar that a launch reads.
pub const SAR_FOLDERS: [&str; 2] = ["lib/", "plugins/"];

/// What the build records, among an app's descriptors and in a sar's `lib/`.
pub const RECORD: &str = "files-1.sha256";

const PREFIX: &str = "sha256:";
const HEX_DIGITS: usize = 64;

/// Prints as `sha256:HEX`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Digest(String);

impl Digest {
    pub fn of_sar(sar: &Tree) -> Result<Self> {
        Hashes::of_sar(sar)?.digest()
    }

    /// `setting` is where the user wrote it.
    pub fn parse(text: &str, setting: &str) -> Result<Self> {
        let lower = text.trim().to_ascii_lowercase();
        match lower.strip_prefix(PREFIX).filter(|hex| is_hash(hex)) {
            Some(hex) => Ok(Self(hex.to_owned())),
            None => Err(Error::new(
                format!("{setting} is {text:?}, which is no digest"),
                "write sha256:HEX, as `pandora verify` prints it",
            )),
        }
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}{}", self.0)
    }
}

fn is_hash(text: &str) -> bool {
    text.len() == HEX_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Each file's SHA-256, by its name. As text, it is what `sha256sum` prints.
#[derive(Debug, Default, PartialEq)]
pub struct Hashes(pub BTreeMap<String, String>);

impl Hashes {
    pub fn of(tree: &Tree, is_wanted: impl Fn(&str) -> bool + Sync) -> Result<Self> {
        let files = tree.files.par_iter().filter(|(name, _)| !name.ends_with('/'));
        let wanted = files.filter(|(name, _)| is_wanted(name));
        let hashes = wanted.map(|(name, blob)| Ok((name.clone(), blob.sha256()?)));
        hashes.collect::<Result<_>>().map(Self)
    }

    pub fn of_sar(sar: &Tree) -> Result<Self> {
        Self::of(sar, |name| SAR_FOLDERS.iter().any(|folder| name.starts_with(folder)))
    }

    pub fn digest(&self) -> Result<Digest> {
        self.to_blob().sha256().map(Digest)
    }

    /// A line break in a name is escaped, or one name could pose as the lines of several files.
    pub fn to_blob(&self) -> Blob {
        let line = |(name, hash): (&String, &String)| {
            let escaped = name.replace('\n', "\\n").replace('\r', "\\r");
            format!("{}{hash}  {escaped}\n", if escaped == *name { "" } else { "\\" })
        };
        Blob::of(String::from_iter(self.0.iter().map(line)))
    }

    /// `None` if it is no such list.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let text = str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}');
        let file = |line: &str| {
            let (hash, name) = line.trim_start_matches('\\').split_once("  ")?;
            let name = name.replace("\\n", "\n").replace("\\r", "\r");
            is_hash(hash).then(|| (name, hash.to_owned()))
        };
        text.lines().filter(|line| !line.is_empty()).map(file).collect::<Option<_>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first example of FIPS 180.
    const OF_ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    fn sar(names: &[&str]) -> Tree {
        let mut tree = Tree::default();
        names.iter().for_each(|name| tree.add(*name, Blob::of("abc")));
        tree
    }

    #[test]
    fn only_the_files_that_a_launch_reads_are_listed() {
        let hashes = Hashes::of_sar(&sar(&["README", "lib/", "lib/a.jar", "logs/x"])).unwrap();
        assert_eq!(
            *hashes.to_blob().bytes().unwrap(),
            *format!("{OF_ABC}  lib/a.jar\n").as_bytes()
        );
    }

    #[test]
    fn one_name_cannot_pose_as_two_files() {
        let posing = Hashes::of_sar(&sar(&[&format!("lib/a\n{OF_ABC}  lib/b")])).unwrap();
        assert_ne!(posing.digest().unwrap(), Digest::of_sar(&sar(&["lib/a", "lib/b"])).unwrap());
        assert_eq!(Hashes::parse(&posing.to_blob().bytes().unwrap()), Some(posing));
    }

    #[test]
    fn a_digest_is_read_in_any_case_and_only_whole() {
        let digest = Digest::parse(&format!(" SHA256:{} ", OF_ABC.to_uppercase()), "it").unwrap();
        assert_eq!(digest.to_string(), format!("sha256:{OF_ABC}"));
        for text in [OF_ABC, "sha256:", &format!("sha256:{}", &OF_ABC[1..])] {
            assert!(Digest::parse(text, "it").is_err(), "{text}");
        }
    }
}
