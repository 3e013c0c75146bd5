//! Orders versions as `ComparableVersion` of Maven 3.9 does. `Versions.java` is the twin.

use std::cmp::Ordering;

/// A library that compares versions as it runs, and throws although all links hold.
#[derive(Clone, Copy)]
pub struct VersionTest {
    /// The class that compares, with slashes.
    pub class: &'static str,
    /// It compares the jars of its own family, and not itself with generated code.
    pub is_within_family: bool,
    /// Takes the version that was asked for, and the one that is given.
    pub accepts: fn(&str, &str) -> bool,
}

/// In rising order, with the release itself as the empty word. Any other word comes after them.
const QUALIFIERS: [&str; 7] = ["alpha", "beta", "milestone", "rc", "snapshot", "", "sp"];
const RELEASE: usize = 5;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Qualifier(usize),
    Word(String),
    /// Starts a group, as a dash does, and a change between digits and letters.
    Dash,
    /// The count of digits, then the digits, so that no number is too large.
    Number(usize, String),
}

impl Part {
    /// How a version with this part compares to one that has ended.
    fn against_the_end(&self) -> Ordering {
        match self {
            Self::Qualifier(rank) => rank.cmp(&RELEASE),
            Self::Dash | Self::Number(0, _) => Ordering::Equal,
            Self::Word(_) | Self::Number(..) => Ordering::Greater,
        }
    }
}

pub fn compare(left: &str, right: &str) -> Ordering {
    let (left, right) = (parts(left), parts(right));
    let order_at = |at| match (left.get(at), right.get(at)) {
        (Some(one), Some(other)) => Part::cmp(one, other),
        (Some(one), None) => one.against_the_end(),
        (None, other) => other.map_or(Ordering::Equal, Part::against_the_end).reverse(),
    };
    let mut orders = (0..left.len().max(right.len())).map(order_at);
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

/// `None` if the bound is not one of `<`, `<=`, `=`, `>=` and `>`, and then a version.
pub fn meets(version: &str, bound: &str) -> Option<bool> {
    let signs = ["<=", ">=", "<", "=", ">"].into_iter().find(|it| bound.starts_with(it))?;
    let other = Some(bound[signs.len()..].trim()).filter(|it| !it.is_empty())?;
    Some(signs.contains(match compare(version, other) {
        Ordering::Less => '<',
        Ordering::Equal => '=',
        Ordering::Greater => '>',
    }))
}

/// The bounds of `*`, of `>=3.3, <4`, or of an interval such as `[3.3,4)`.
pub fn bounds_of(range: &str) -> Option<Vec<String>> {
    let range = range.replace(' ', "");
    let inner = range.strip_prefix(['[', '(']).and_then(|it| it.strip_suffix([']', ')']));
    let bounds = match inner.map(|inner| (inner, inner.split_once(','))) {
        None if range == "*" => Vec::new(),
        None => range.split(',').map(str::to_owned).collect(),
        Some((exact, None)) => vec![format!("={exact}")],
        Some((_, Some((low, high)))) => {
            let above = if range.starts_with('[') { ">=" } else { ">" };
            let below = if range.ends_with(']') { "<=" } else { "<" };
            let given = [(above, low), (below, high)].into_iter().filter(|(_, it)| !it.is_empty());
            given.map(|(signs, version)| format!("{signs}{version}")).collect()
        }
    };
    let is_bound = |bound: &String| {
        let version = bound.strip_prefix(['<', '>']).unwrap_or(bound);
        let version = version.strip_prefix('=').unwrap_or(version);
        meets("0", bound).is_some()
            && version.chars().all(|c| c.is_ascii_alphanumeric() || "._-+".contains(c))
    };
    bounds.iter().all(is_bound).then_some(bounds)
}

fn parts(version: &str) -> Vec<Part> {
    let text = version.to_lowercase();
    let mut parts = Vec::new();
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
        let ends_run = |c: char| c == '.' || c == '-' || c.is_ascii_digit() != is_number;
        let (run, after) = rest.split_at(rest.find(ends_run).unwrap_or(rest.len()));
        let is_separated = after.starts_with(['.', '-']);
        if is_number || run.is_empty() {
            let digits = run.trim_start_matches('0');
            parts.push(Part::Number(digits.len(), digits.to_owned()));
        } else {
            // 1.RC1 is 1-RC1, and 1.Final is 1-Final.
            if !is_separated && parts.last().is_some_and(|last| *last != Part::Dash) {
                start_group(&mut parts);
            }
            parts.push(word(run, after));
        }
        if !after.is_empty() && !after.starts_with('.') {
            start_group(&mut parts);
        }
        rest = &after[usize::from(is_separated)..];
    }
    while parts.last().is_some_and(|last| last.against_the_end().is_eq()) {
        parts.pop();
    }
    parts
}

fn word(text: &str, after: &str) -> Part {
    let is_numbered = after.starts_with(|c: char| c.is_ascii_digit());
    let full = match text {
        "a" if is_numbered => "alpha",
        "b" if is_numbered => "beta",
        "m" if is_numbered => "milestone",
        "cr" => "rc",
        "final" | "ga" | "release" => "",
        other => other,
    };
    let rank = QUALIFIERS.iter().position(|known| *known == full);
    rank.map_or_else(|| Part::Word(text.to_owned()), Part::Qualifier)
}

/// What says nothing at the end of a group goes first, so 1.0.0-rc1 is 1-rc1.
fn start_group(parts: &mut Vec<Part>) {
    while matches!(parts.last(), Some(Part::Number(0, _) | Part::Qualifier(RELEASE))) {
        parts.pop();
    }
    parts.push(Part::Dash);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_the_usual_forms() {
        let rising = [
            "1.0-alpha1",
            "1.0.0-M2",
            "1-rc1",
            "1.0-SNAPSHOT",
            "1.0",
            "1.0-jre",
            "1.0.1",
            "1.9",
            "1.10",
        ];
        for pair in rising.windows(2) {
            assert_eq!(compare(pair[0], pair[1]), Ordering::Less, "{pair:?}");
        }
        assert_eq!(compare("4.1.0.Final", "4.1"), Ordering::Equal);
    }

    #[test]
    fn no_number_is_too_large() {
        assert!(compare("1.99999999999999999999", "1.100000000000000000000").is_lt());
    }

    #[test]
    fn a_bound_needs_a_sign_and_a_version() {
        assert_eq!(meets("3.3.0", ">=3.3"), Some(true));
        assert_eq!(meets("4.0", "<4"), Some(false));
        assert_eq!(meets("4.0", "4"), None);
        assert_eq!(meets("4.0", ">="), None);
    }

    #[test]
    fn a_range_is_bounds_or_an_interval() {
        let bounds = |range| bounds_of(range).map(|bounds| bounds.join(" "));
        assert_eq!(bounds(">=3.3, <4").as_deref(), Some(">=3.3 <4"));
        assert_eq!(bounds("[3.3,4)").as_deref(), Some(">=3.3 <4"));
        assert_eq!(bounds("(,2]").as_deref(), Some("<=2"));
        assert_eq!(bounds("[1.5]").as_deref(), Some("=1.5"));
        assert_eq!(bounds("*").as_deref(), Some(""));
        assert_eq!(bounds("^3"), None);
    }
}
