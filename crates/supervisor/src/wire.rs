//! Messages to and from our Java code: a count, and then that many words, each a length and UTF-8.

use std::io::{self, Read, Write};

const MAX_LENGTH: u32 = 16 << 20;

pub fn write(to: &mut impl Write, words: &[impl AsRef<str>]) -> io::Result<()> {
    let mut message = (words.len() as u32).to_be_bytes().to_vec();
    for word in words.iter().map(AsRef::as_ref) {
        message.extend((word.len() as u32).to_be_bytes());
        message.extend(word.as_bytes());
    }
    to.write_all(&message)
}

pub fn read(from: &mut impl Read) -> io::Result<Vec<String>> {
    (0..length(from)?)
        .map(|_| {
            let mut word = vec![0; length(from)?];
            from.read_exact(&mut word)?;
            Ok(String::from_utf8_lossy(&word).into_owned())
        })
        .collect()
}

fn length(from: &mut impl Read) -> io::Result<usize> {
    let mut bytes = [0; 4];
    from.read_exact(&mut bytes)?;
    match u32::from_be_bytes(bytes) {
        length @ ..=MAX_LENGTH => Ok(length as usize),
        _ => Err(io::ErrorKind::InvalidData.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MESSAGE: &[u8] = b"\0\0\0\x02\0\0\0\x02\xc3\xa9\0\0\0\0";

    #[test]
    fn lengths_are_big_endian_and_count_bytes() {
        let mut written = Vec::new();
        write(&mut written, &["é", ""]).unwrap();
        assert_eq!(written, MESSAGE);
        assert_eq!(read(&mut { MESSAGE }).unwrap(), ["é", ""]);
    }

    #[test]
    fn a_message_that_is_cut_short_is_an_error() {
        for length in 0..MESSAGE.len() {
            let error = read(&mut &MESSAGE[..length]).unwrap_err();
            assert_eq!(error.kind(), io::ErrorKind::UnexpectedEof);
        }
    }

    #[test]
    fn a_huge_length_is_refused_before_it_is_allocated() {
        let error = read(&mut &b"\0\0\0\x01\xff\xff\xff\xff"[..]).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::InvalidData);
    }
}
