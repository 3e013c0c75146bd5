//! The limit on the cache's size. `CacheLimit.java` is the twin.

use pandora_sar::{Error, Result};

pub const PROPERTY: &str = "pandora.cache.limit";
pub const VARIABLE: &str = "PANDORA_CACHE_LIMIT";

const DEFAULT: u64 = 10 << 30;

/// In bytes.
pub fn of(setting: Option<&str>) -> Result<u64> {
    let Some(text) = setting else { return Ok(DEFAULT) };
    parse(text).ok_or_else(|| {
        let message = format!("-D{PROPERTY} or {VARIABLE} is \"{text}\", which is no size");
        Error::new(message, "write a size such as 500m, 1.5g or 10Gi")
    })
}

/// A number, then perhaps k, m, g or t, which are powers of 1024, and then perhaps i, b or ib.
fn parse(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    let digits = text.find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(text.len());
    let (number, unit) = text.split_at(digits);
    let unit = unit.trim_start();
    let unit = unit.strip_suffix('b').unwrap_or(unit);
    let names = [["", ""], ["k", "ki"], ["m", "mi"], ["g", "gi"], ["t", "ti"]];
    let power = names.iter().position(|it| it.contains(&unit))?;
    Some((number.parse::<f64>().ok()? * (1u64 << (10 * power)) as f64) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_read_as_the_jvm_kubernetes_and_docker_write_it() {
        let sizes = [7, 2 << 10, 500 << 20, 10 << 30, 3 << 29, 1 << 40].map(Some);
        assert_eq!(["7", " 2k ", "500MB", "10Gi", "1.5g", "1 TiB"].map(parse), sizes);
        assert_eq!(["", "g", "-1", "1,5g", "1.2.3", "1e3", "5ib", "ten"].map(parse), [None; 8]);
    }
}
