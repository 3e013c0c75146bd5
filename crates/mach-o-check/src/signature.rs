//! An ad hoc signature is a hash of each page before it. Its numbers are big-endian.

use sha2::{Digest, Sha256};

use crate::{Result, require};

const EMBEDDED_SIGNATURE: usize = 0xfade_0cc0;
const CODE_DIRECTORY: usize = 0xfade_0c02;
const SHA_256: u8 = 2;

/// Offsets in the signature, and in its code directory.
const FIRST_BLOB: usize = 16;
const HASHES: usize = 16;
const PAGE_COUNT: usize = 28;
const SIGNED_BYTES: usize = 32;
const HASH_TYPE: usize = 37;
const PAGE_BITS: usize = 39;

fn number(bytes: &[u8], at: usize) -> Result<usize> {
    let field = bytes.get(at..at + 4).ok_or("its signature is cut short")?;
    Ok(u32::from_be_bytes(field.try_into()?) as usize)
}

/// Returns the number of pages. The signature starts at `start`.
pub fn verify(file: &[u8], start: usize) -> Result<usize> {
    require(number(file, start)? == EMBEDDED_SIGNATURE, "its signature is damaged")?;
    let directory = file.get(start + number(file, start + FIRST_BLOB)?..).unwrap_or_default();
    require(number(directory, 0)? == CODE_DIRECTORY, "its signature has no code directory")?;
    require(number(directory, SIGNED_BYTES)? == start, "its signature covers another length")?;
    require(directory.get(HASH_TYPE) == Some(&SHA_256), "its signature has an unknown hash")?;
    let bits = directory.get(PAGE_BITS).filter(|it| **it < 32).ok_or("its pages have no size")?;
    let pages = file[..start].chunks(1 << bits);
    let (count, hashes) = (pages.len(), Vec::from_iter(pages.flat_map(Sha256::digest)));
    let stored = directory.get(number(directory, HASHES)?..).unwrap_or_default();
    let is_whole = count == number(directory, PAGE_COUNT)? && stored.starts_with(&hashes);
    require(is_whole, "it was changed after it was signed")?;
    Ok(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_page_is_found() {
        let words =
            |all: &[usize]| Vec::from_iter(all.iter().flat_map(|it| (*it as u32).to_be_bytes()));
        let mut file = b"two pages".to_vec();
        let hashes = Vec::from_iter(file.chunks(8).flat_map(Sha256::digest));
        file.extend(words(&[EMBEDDED_SIGNATURE, 0, 1, 0, 20]));
        file.extend(words(&[CODE_DIRECTORY, 0, 0, 0, 40, 0, 0, 2, 9, 0x2002_0003]));
        file.extend(hashes);
        assert_eq!(verify(&file, 9).unwrap(), 2);
        file[8] ^= 1;
        assert!(verify(&file, 9).is_err());
    }
}
