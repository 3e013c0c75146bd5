//! The checksum of a training's class archive. The JVM maps an archive unchecked, and runs what it
//! finds there. Its own check is several times slower than this one.

use std::path::Path;

use pandora_sar::Result;
use pandora_sar::blob::Blob;

use super::class_archive::ARCHIVE;

/// The digit is the version of the file's format.
const CHECKSUM: &str = "checksum-1";

pub fn record(training: &Path) -> Result<()> {
    if training.join(ARCHIVE).exists() {
        fs_err::write(training.join(CHECKSUM), of_archive(training)?)?;
    }
    Ok(())
}

pub fn matches(training: &Path) -> bool {
    let Ok(recorded) = fs_err::read(training.join(CHECKSUM)) else { return false };
    of_archive(training).is_ok_and(|actual| actual.as_bytes() == recorded)
}

fn of_archive(training: &Path) -> Result<String> {
    let print = Blob::File(training.join(ARCHIVE)).fingerprint()?;
    Ok(format!("{:x}-{}", print.crc, print.size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_changed_bit_is_noticed() {
        let training = tempfile::tempdir().unwrap();
        let training = training.path();
        fs_err::write(training.join(ARCHIVE), "PAY-1000").unwrap();
        assert!(!matches(training));
        record(training).unwrap();
        assert!(matches(training));
        fs_err::write(training.join(ARCHIVE), "PAY-9000").unwrap();
        assert!(!matches(training));
    }
}
