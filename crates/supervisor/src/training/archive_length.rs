//! Whether a class archive with no checksum is long enough for the JVM to check it. JDK 17 measures
//! only a static archive. It maps a dynamic one that is cut short, and dies reading past its end.

use std::io::Read;
use std::path::Path;

const FIRST_TO_MEASURE_ALL: u16 = 21;

/// From HotSpot's `cds.h`. Numbers are in the machine's byte order.
const DYNAMIC_MAGIC: u32 = 0xf00b_aba8;
const VERSION_AT: usize = 8;
const VERSION_OF_JDK_17: u32 = 11;

/// In that version, the header's entry for the third region, which is the last in the file.
const LAST_REGION_AT: usize = 16 + 2 * 72;
const START_AT: usize = LAST_REGION_AT + 24;
const SIZE_AT: usize = LAST_REGION_AT + 40;

type Header = [u8; SIZE_AT + 8];

pub fn is_safe_to_check(archive: &Path, release: u16) -> bool {
    release >= FIRST_TO_MEASURE_ALL
        || header_and_length(archive).is_ok_and(|(header, length)| is_safe(&header, length))
}

fn header_and_length(archive: &Path) -> std::io::Result<(Header, u64)> {
    let mut file = fs_err::File::open(archive)?;
    let mut header = [0; size_of::<Header>()];
    file.read_exact(&mut header)?;
    Ok((header, file.metadata()?.len()))
}

/// A dynamic archive of another version is not safe, since its header has another layout.
fn is_safe(header: &Header, length: u64) -> bool {
    let int = |at: usize| u32::from_ne_bytes(std::array::from_fn(|byte| header[at + byte]));
    let long = |at: usize| u64::from_ne_bytes(std::array::from_fn(|byte| header[at + byte]));
    let end = long(START_AT).saturating_add(long(SIZE_AT));
    int(0) != DYNAMIC_MAGIC || (int(VERSION_AT) == VERSION_OF_JDK_17 && end <= length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dynamic(version: u32, start: u64, size: u64) -> Header {
        let mut header = [0; size_of::<Header>()];
        let mut put = |at: usize, bytes: &[u8]| header[at..][..bytes.len()].copy_from_slice(bytes);
        put(0, &DYNAMIC_MAGIC.to_ne_bytes());
        put(VERSION_AT, &version.to_ne_bytes());
        put(START_AT, &start.to_ne_bytes());
        put(SIZE_AT, &size.to_ne_bytes());
        header
    }

    #[test]
    fn the_last_region_must_end_within_the_file() {
        let header = dynamic(VERSION_OF_JDK_17, 8192, 100);
        assert_eq!([8291, 8292].map(|length| is_safe(&header, length)), [false, true]);
        assert!(!is_safe(&dynamic(VERSION_OF_JDK_17, u64::MAX, 100), 8292));
    }

    #[test]
    fn an_unknown_layout_is_not_trusted() {
        assert!(!is_safe(&dynamic(VERSION_OF_JDK_17 + 1, 8192, 100), 1 << 20));
    }
}
