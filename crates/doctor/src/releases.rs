//! What version numbers say, and the search among a library's releases.

use std::cmp::Ordering;

use pandora_sar::{Result, versions};

fn numbers(version: &str) -> Vec<u64> {
    let digits = version.split(|it: char| it != '.' && !it.is_ascii_digit()).next();
    digits.unwrap_or_default().split('.').map_while(|it| it.parse().ok()).collect()
}

/// 0 for a version that starts with a name, as a release train's may.
pub fn major(version: &str) -> u64 {
    line(version).0
}

/// The major and the minor version.
pub fn line(version: &str) -> (u64, u64) {
    let mut numbers = numbers(version).into_iter();
    (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0))
}

pub fn is_older(one: &str, other: &str) -> bool {
    versions::compare(one, other).is_lt()
}

/// What follows the numbers, such as `jre` or `rc1`. Empty for words that only mark a release.
fn qualifier(version: &str) -> String {
    let rest = match numbers(version).is_empty() {
        true => version.split_once('.').unwrap_or_default().1,
        false => version.trim_start_matches(|it: char| it == '.' || it.is_ascii_digit()),
    };
    let rest = rest.trim_start_matches(['-', '_', '+']).to_lowercase();
    let word = rest.split(|it: char| !it.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_release = ["", "final", "ga", "release", "sp", "sr", "v"].contains(&word);
    if is_release && !rest.contains("snapshot") { String::new() } else { rest }
}

/// Those on one side of `current`, in rising order, without pre-releases and other flavours.
pub fn stable(all: &[String], current: &str, side: Ordering) -> Vec<String> {
    let own = qualifier(current);
    let starts = ["alpha", "beta", "cr", "ea", "m", "pre", "rc", "snapshot"];
    let is_flavour = !starts.iter().any(|it| own.starts_with(it));
    // Some old libraries have a release that is named after its date.
    let is_date = |version: &str| major(version) > 9999;
    let is_alike = |it: &&String| {
        qualifier(it) == if is_flavour { &*own } else { "" } && is_date(it) == is_date(current)
    };
    let mut found = Vec::from_iter(all.iter().filter(is_alike).cloned());
    found.retain(|it| versions::compare(it, current) == side);
    found.sort_by(|one, other| versions::compare(one, other));
    found
}

/// The last release of each line. `rising` is in rising order.
pub fn last_of_each_line(rising: &[String]) -> Vec<String> {
    let lines = rising.chunk_by(|one, other| line(one) == line(other));
    lines.filter_map(|it| it.last().cloned()).collect()
}

/// The first, the second, the fourth and the last: a few trials when nothing says which is right.
pub fn spread(ordered: &[String]) -> Vec<String> {
    let places = [0, 1, 3, ordered.len().saturating_sub(1)];
    let picked = ordered.iter().enumerate().filter(|(at, _)| places.contains(at));
    picked.map(|(_, it)| it.clone()).collect()
}

/// The position from which on `test` holds. Each round gives it this many `probes`.
pub fn first_passing(
    rising: &[String],
    probes: usize,
    test: &mut dyn FnMut(&[&String]) -> Result<Vec<bool>>,
) -> Result<usize> {
    let (mut low, mut high) = (0, rising.len());
    while low < high {
        let step = |probe| low + (high - low) * probe / (probes + 1);
        let mut places = Vec::from_iter((1..=probes).map(step));
        places.dedup();
        let results = test(&Vec::from_iter(places.iter().map(|&at| &rising[at])))?;
        for (at, passes) in places.into_iter().zip(results) {
            if passes {
                high = at;
                break;
            }
            low = at + 1;
        }
    }
    Ok(low)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(text: &str) -> Vec<String> {
        text.split(' ').map(str::to_owned).collect()
    }

    #[test]
    fn pre_releases_and_other_flavours_are_skipped() {
        let newer = |all, current| stable(&list(all), current, Ordering::Greater).join(" ");
        assert_eq!(
            newer("2.10.0 2.7.0-RC1 2.7.0 2.8-M1 3-SNAPSHOT 20040616 2.5", "2.6.0"),
            "2.7.0 2.10.0"
        );
        assert_eq!(newer("32.0-android 32.0-jre", "31.1-jre"), "32.0-jre");
        assert_eq!(
            newer("5.2.9.RELEASE 5.3.0 6.0.0.Beta1", "5.2.1.RELEASE"),
            "5.2.9.RELEASE 5.3.0"
        );
        assert_eq!(newer("2020.0.0 Hoxton.SR12 Hoxton.M1", "Hoxton.SR1"), "Hoxton.SR12 2020.0.0");
        assert_eq!(newer("1.0-rc2 1.0", "1.0-rc1"), "1.0");
    }

    #[test]
    fn the_search_finds_each_border_in_few_rounds() {
        let all = Vec::from_iter((0..60).map(|it| format!("{it:02}")));
        for border in 0..=all.len() {
            let mut rounds = 0;
            let found = first_passing(&all, 3, &mut |probes| {
                rounds += 1;
                Ok(probes.iter().map(|it| **it >= format!("{border:02}")).collect())
            });
            assert_eq!((found.unwrap(), rounds <= 3), (border, true));
        }
    }

    #[test]
    fn a_line_is_the_major_and_the_minor_version() {
        assert_eq!(
            ["6.2.0", "31.1-jre", "7", "Hoxton.SR1"].map(line),
            [(6, 2), (31, 1), (7, 0), (0, 0)]
        );
        assert_eq!(last_of_each_line(&list("1.0 1.0.1 1.1 2.0")), list("1.0.1 1.1 2.0"));
    }
}
