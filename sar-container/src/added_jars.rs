//! Refuses a jar that was put into a `lib/` by hand, if an earlier jar hides its code. That is what
//! is left when someone adds a patched jar and keeps the old one. `AddedJars.java` is the twin.

use crate::jar::{Jar, Listing};
use crate::{Error, Result, library, names};

/// `jars` are in class path order.
pub fn refuse_hidden(jars: &[Jar]) -> Result<()> {
    for (at, added) in jars.iter().enumerate() {
        let name = |jar| library::from_file_name(Jar::file_name(jar)).0;
        let is_rival = |earlier| match added.listing {
            Listing::Listed => false,
            Listing::Added => true,
            Listing::NoList => name(earlier) == name(added),
        };
        for earlier in jars[..at].iter().filter(|it| is_rival(it)) {
            if let Some(class) = hidden_class(earlier, added)? {
                return Err(Error::new(
                    format!(
                        "{} would not run: {} comes first, and has another {class}",
                        added.label, earlier.name
                    ),
                    "remove the jar that should not run",
                ));
            }
        }
    }
    Ok(())
}

fn hidden_class(earlier: &Jar, added: &Jar) -> Result<Option<String>> {
    if earlier.packages().is_disjoint(added.packages()) {
        return Ok(None);
    }
    let (earlier, added) = (earlier.contents()?, added.contents()?);
    let classes = added.zip.entries.iter().filter(|it| names::is_plain_class(&it.name));
    let mut classes = classes.filter(|it| !it.name.ends_with("package-info.class"));
    let hidden = classes.find(|class| {
        earlier.find(&class.name, 8).is_some_and(|at| earlier.zip.entries[at].crc != class.crc)
    });
    Ok(hidden.map(|it| names::class_name(&it.name)))
}
