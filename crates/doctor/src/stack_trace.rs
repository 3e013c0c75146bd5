//! A pasted stack trace, in the words of any JVM, or Spring Boot's account of a failed start.

use std::io::{self, Read};
use std::path::Path;

use pandora_build::BuiltApp;
use pandora_check::{Clash, Nature};
use pandora_project::MAX_BYTES;
use pandora_sar::jar::NEWEST_JAVA;
use pandora_sar::lookup::ClassPath;
use pandora_sar::{Error, Result, names};

/// The frames further down only lead to these.
const CALLERS_OF_EACH_ERROR: usize = 3;

pub struct StackTrace {
    /// As it was read, since stdin can be read only once.
    pub text: String,
    /// The lines that are no frames, with dots for slashes.
    messages: String,
    /// The classes of the first frames below each message.
    callers: Vec<String>,
}

impl StackTrace {
    pub fn read(path: &Path) -> Result<Self> {
        let label = path.display();
        let source: Box<dyn Read> = match path == Path::new("-") {
            true => Box::new(io::stdin()),
            false => Box::new(fs_err::File::open(path)?),
        };
        let mut bytes = Vec::new();
        source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_BYTES {
            let message = format!("{label} is past the limit of 4 MiB");
            return Err(Error::new(message, "keep only the stack trace in it"));
        }
        Self::parse(&String::from_utf8_lossy(&bytes)).ok_or_else(|| {
            let hint = "paste the error with its frames and causes into it, and save it as UTF-8";
            Error::new(format!("{label} holds no stack trace"), hint)
        })
    }

    fn parse(text: &str) -> Option<Self> {
        let mut trace =
            Self { text: text.to_owned(), messages: String::new(), callers: Vec::new() };
        let mut frames = 0;
        for line in main_lines(text) {
            match class_of_frame(line) {
                Some(class) if is_jdks(class) => {}
                Some(class) => {
                    trace
                        .callers
                        .extend((frames < CALLERS_OF_EACH_ERROR).then(|| class.to_owned()));
                    frames += 1;
                }
                None => {
                    trace.messages += &(line.replace('/', ".") + "\n");
                    frames = 0;
                }
            }
        }
        let has_error = ["Error", "Exception"].iter().any(|word| trace.messages.contains(word));
        (has_error || !trace.callers.is_empty()).then_some(trace)
    }

    /// Those of the frames' classes that the app's own jars hold.
    pub fn callers(&self, built: &BuiltApp) -> Vec<String> {
        let jars = Vec::from_iter(built.app.jars.iter().cloned());
        let exported = built.plugins.iter().flat_map(|plugin| {
            plugin.jars.iter().filter(|jar| plugin.exports.jars.contains(&jar.name)).cloned()
        });
        let jars = [jars, exported.collect()].concat();
        let Ok(path) = ClassPath::new(None, &jars, NEWEST_JAVA) else { return Vec::new() };
        let is_held = |class: &&String| path.first(&names::class_file(class)).is_some();
        self.callers.iter().filter(is_held).cloned().collect()
    }

    pub fn shows(&self, clash: &Clash) -> bool {
        let caller = clash.finding.caller.as_ref().map_or("", |frame| &frame.class);
        match &clash.nature {
            Nature::VersionTest(symptom) => self.messages.contains(&symptom.replace('/', ".")),
            Nature::Absent(class) => self.names(class),
            Nature::Mismatch => self.shows_member(&clash.target, caller),
        }
    }

    /// `target` is a class, `type class.field` or `type class.method(types)`, and may go on after that.
    fn shows_member(&self, target: &str, caller: &str) -> bool {
        let before_parameters = target.split('(').next().unwrap_or(target);
        let Some(member) = before_parameters.split(' ').nth(1) else { return self.names(target) };
        let (class, name) = member.rsplit_once('.').unwrap_or_default();
        let receiver = target.rsplit_once(" in ").map_or(class, |(_, receiver)| receiver);
        // Older JVMs name only the field, or only the receiver and the method, or nothing at all.
        let is_placed =
            self.names(class) || self.names(receiver) || self.callers.iter().any(|it| it == caller);
        let is_bare =
            self.messages.lines().any(|it| it.trim_end().ends_with("AbstractMethodError"));
        is_placed && (self.names(name) || (is_bare && receiver != class))
    }

    /// As a whole word, though a member may follow a class.
    fn names(&self, word: &str) -> bool {
        let is_in_word = |it: char| it.is_alphanumeric() || "_$".contains(it);
        self.messages.match_indices(word).any(|(at, _)| {
            let (before, after) = (&self.messages[..at], &self.messages[at + word.len()..]);
            !before.ends_with(is_in_word) && !after.starts_with(is_in_word)
        })
    }
}

/// What closing a resource threw after an error is another question. It counts if it is the only error.
fn main_lines(text: &str) -> impl Iterator<Item = &str> {
    let is_aside = |line: &str| line.contains("Suppressed: ");
    let has_own_error = text.lines().any(|line| line.contains("Error") && !is_aside(line));
    let mut aside_at = None;
    text.lines().filter(move |line| {
        let indent = line.len() - line.trim_start().len();
        aside_at.take_if(|at| indent < *at || indent == 0);
        if has_own_error && is_aside(line) {
            aside_at.get_or_insert(indent);
        }
        aside_at.is_none()
    })
}

/// Reads `at [loader/module/]a.B.run(B.java:1)`, behind whatever a log put first. Spring Boot
/// leaves the `at` out.
fn class_of_frame(line: &str) -> Option<&str> {
    let (call, place) = line.split_once('(')?;
    let place = place.split_once(')')?.0;
    let is_place = place.rsplit_once(':').is_some_and(|(_, line)| line.parse::<u32>().is_ok())
        || ["Unknown Source", "Native Method", "<generated>"].contains(&place);
    let mut words = call.split_whitespace().rev();
    let method = words.next()?.rsplit('/').next()?;
    let is_frame = words.next().map_or(is_place, |word| word == "at");
    Some(method.rsplit_once('.')?.0).filter(|_| is_frame)
}

fn is_jdks(class: &str) -> bool {
    ["java.", "jdk.", "sun."].iter().any(|start| class.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    const METHOD: &str = "void io.Stream.builder(int)";

    fn shows(text: &str, target: &str) -> bool {
        StackTrace::parse(text).unwrap().shows_member(target, "poi.Zip")
    }

    #[test]
    fn a_method_is_known_in_the_words_of_any_jvm() {
        assert!(shows("java.lang.NoSuchMethodError: 'void io.Stream.builder(int)'", METHOD));
        assert!(shows(
            "\u{feff}Caused by: java.lang.NoSuchMethodError: io/Stream.builder(I)V\r\n",
            METHOD
        ));
        let boot = "The attempt was made from:\n\n  poi.Zip.open(Zip.java:3)\n\nThe following method did not exist:\n\n  io.Stream.builder(I)V";
        assert!(shows(boot, METHOD));
        assert!(!shows("java.lang.NoSuchMethodError: 'void io.Stream.builders(int)'", METHOD));
        assert!(!shows("java.lang.NoSuchMethodError: 'void io.Streams.builder(int)'", METHOD));
    }

    #[test]
    fn a_bare_field_is_known_by_its_caller() {
        let field = "int io.Stream.SIZE";
        assert!(shows(
            "java.lang.NoSuchFieldError: SIZE\n[web] \tat app//poi.Zip.open(Zip.java:3)",
            field
        ));
        assert!(!shows("java.lang.NoSuchFieldError: SIZE\n\tat other.Zip.open(Zip.java:3)", field));
    }

    #[test]
    fn a_suppressed_error_counts_only_if_it_is_the_only_one() {
        let aside = "\tSuppressed: java.lang.NoClassDefFoundError: b/B\n\t\tat c.C.close(C.java:1)\n\
                     \tCaused by: java.lang.ClassNotFoundException: b.B\nCaused by: d.D";
        let trace =
            StackTrace::parse(&format!("java.lang.NoClassDefFoundError: a/A\n{aside}")).unwrap();
        assert!(trace.names("a.A") && trace.names("d.D") && !trace.names("b.B"));
        assert!(StackTrace::parse(&format!("java.io.IOException\n{aside}")).unwrap().names("b.B"));
    }

    #[test]
    fn prose_is_no_trace() {
        assert!(StackTrace::parse("it fails (again)\n").is_none());
    }
}
