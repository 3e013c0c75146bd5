//! The limit on the cache's size, as `CachePruner.java` reads it.

use crate::Events;

pub const PROPERTY: &str = "pandora.cache.limit";
pub const VARIABLE: &str = "PANDORA_CACHE_LIMIT";

const DEFAULT: u64 = 10 << 30;

/// In bytes. A wrong setting must not stop a launch, so it only gets a warning.
pub fn of(setting: Option<&str>, events: &dyn Events) -> u64 {
    let Some(text) = setting else { return DEFAULT };
    parse(text).unwrap_or_else(|| {
        events.warning(&format!(
            "the cache's limit, {text}, is no size such as 500m or 4g; using 10g"
        ));
        DEFAULT
    })
}

/// Takes bytes, or a number and k, m or g, as the JVM's options do.
pub(super) fn parse(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    let units = [("k", 1 << 10), ("m", 1 << 20), ("g", 1 << 30), ("", 1)];
    let with_unit = |(suffix, unit): (&str, u64)| Some((text.strip_suffix(suffix)?, unit));
    let (number, unit) = units.into_iter().find_map(with_unit)?;
    number.parse::<u64>().ok()?.checked_mul(unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_a_whole_number_with_at_most_one_unit() {
        assert_eq!(["7", " 2k ", "3M", "1g"].map(parse), [7, 2 << 10, 3 << 20, 1 << 30].map(Some));
        assert_eq!(["", "g", "-1", "1.5g", "1gb", "99999999999999g"].map(parse), [None; 6]);
    }
}
