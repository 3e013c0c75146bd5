//! A log as people paste it, in the words of any JVM, or with Spring Boot's account of a failed start.

use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;

use pandora_check::witness::Symbol;
use pandora_project::MAX_BYTES;
use pandora_sar::{Error, Result};
use regex_lite::Regex;

use super::log_text::{self, pattern};

/// Spring Boot's headings, each with the error of what stands below it.
const REPORTED: [(&str, &str); 3] = [
    ("The following method did not exist:", "NoSuchMethodError"),
    ("The following field did not exist:", "NoSuchFieldError"),
    ("The following class did not exist:", "NoClassDefFoundError"),
];

pub struct StackTrace {
    /// As it was read, since stdin can be read only once.
    pub text: String,
    /// The linkage errors that nothing has handled.
    pub(crate) errors: Vec<LinkError>,
    /// The classes of all frames outside the JDK, and those that a message names, each once.
    pub(crate) classes: Vec<String>,
    /// The last line that names a throwable.
    pub(crate) cause: Option<String>,
}

#[derive(Debug)]
pub struct LinkError {
    /// The throwable's class, without its package.
    pub kind: String,
    /// With dots for slashes.
    pub message: String,
    /// Of its frames outside the JDK, from the top.
    pub callers: Vec<String>,
    weight: Weight,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Weight {
    /// A library has looked for a class, and logged the miss for debugging.
    Handled,
    /// It is suppressed, or logged below the level of an error.
    Aside,
    Fatal,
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
        let trace = Self::parse(&String::from_utf8_lossy(&bytes));
        if trace.cause.is_none() && trace.classes.is_empty() && !trace.text.contains("SLF4J") {
            let hint = "paste the error with its frames and causes into it, and save it as UTF-8";
            return Err(Error::new(format!("{label} holds no stack trace"), hint));
        }
        Ok(trace)
    }

    pub(crate) fn parse(text: &str) -> Self {
        let mut reader = Reader::default();
        text.lines().for_each(|line| reader.read_entry(line));
        let Reader { mut errors, classes, cause, .. } = reader;
        let gravest = if errors.iter().any(|it| it.weight == Weight::Fatal) {
            Weight::Fatal
        } else {
            Weight::Aside
        };
        errors.retain(|it| it.weight == gravest);
        Self { text: text.to_owned(), errors, classes, cause }
    }
}

#[derive(Default)]
struct Reader {
    errors: Vec<LinkError>,
    classes: Vec<String>,
    cause: Option<String>,
    /// The errors from this position on get the frames that follow.
    open_from: usize,
    has_frames: bool,
    /// That of the log entry that the line belongs to, if it is below an error's.
    level: Option<Weight>,
    /// The indentation of the suppressed throwable that is being read.
    suppressed_at: Option<usize>,
    /// In Spring Boot's report: the error whose heading came last, and the last frame above it.
    heading: Option<&'static str>,
    last_caller: Option<String>,
}

impl Reader {
    /// A line of the file, which in JSON may hold a whole trace.
    fn read_entry(&mut self, entry: &str) {
        static LEVEL: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r#"\b(?:(DEBUG|TRACE|FINE|FINER|FINEST)|(INFO|WARN|WARNING)|ERROR|SEVERE|FATAL)\b"#,
            )
        });
        let text = log_text::unwrap(entry);
        let lines = Vec::from_iter(text.lines());
        if let Some(found) = LEVEL.captures(&text) {
            let level =
                found.get(1).map(|_| Weight::Handled).or(found.get(2).map(|_| Weight::Aside));
            // On a frame's own line it is only a prefix, such as Maven's or a server's for stderr.
            if lines.len() > 1 || class_of_frame(&text).is_none() {
                self.level = level;
                self.end_frames();
            }
        } else if self.has_frames && starts_a_trace(&text) || text.contains("Exception in thread") {
            self.level = None;
        }
        lines.into_iter().for_each(|line| self.read_line(line));
    }

    fn read_line(&mut self, line: &str) {
        let indent = line.len() - line.trim_start().len();
        self.suppressed_at.take_if(|at| indent < *at || indent == 0);
        if let Some(class) = class_of_frame(line) {
            self.has_frames = true;
            if !["java.", "jdk.", "sun."].iter().any(|start| class.starts_with(start)) {
                self.errors[self.open_from..]
                    .iter_mut()
                    .for_each(|it| it.callers.push(class.to_owned()));
                self.note_class(class);
                self.last_caller = Some(class.to_owned());
            }
        } else if let Some((_, kind)) = REPORTED.iter().find(|(words, _)| line.contains(words)) {
            self.heading = Some(kind);
        } else if let Some(kind) = self.heading.filter(|_| symbol_in_report(line).is_some()) {
            let message = symbol_in_report(line).unwrap_or_default().replace('/', ".");
            self.cause = Some(format!("java.lang.{kind}: {message}"));
            let callers = Vec::from_iter(self.last_caller.take());
            self.errors.push(LinkError {
                kind: kind.to_owned(),
                message,
                callers,
                weight: Weight::Fatal,
            });
            (self.heading, self.open_from) = (None, self.errors.len());
        } else {
            self.read_message(line, indent);
        }
    }

    fn read_message(&mut self, line: &str, indent: usize) {
        static THROWABLE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"[\w.$]*\w(?:Error|Exception)\b(?::.*|\s*$)"));
        static LINKAGE: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"\b((?:NoSuchMethod|NoSuchField|NoClassDefFound|AbstractMethod|IllegalAccess|Instantiation|IncompatibleClassChange|UnsupportedClassVersion|Verify|Linkage|ClassFormat|ClassCircularity)Error|(?:ClassNotFound|TypeNotPresent)Exception)\b[:\s]*",
            )
        });
        static CLASS: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"\b(?:[a-z]\w*\.){2,}[A-Z][\w$]*"));
        let Some(thrown) = THROWABLE.find(line).or_else(|| LINKAGE.find(line)) else { return };
        if line.contains("Suppressed: ") {
            self.suppressed_at.get_or_insert(indent);
        }
        self.end_frames();
        let weight =
            self.level.or(self.suppressed_at.map(|_| Weight::Aside)).unwrap_or(Weight::Fatal);
        if weight > Weight::Handled || self.cause.is_none() {
            self.cause = Some(thrown.as_str().trim_end().to_owned());
        }
        let line = line.replace('/', ".");
        CLASS.find_iter(&line).for_each(|class| self.note_class(class.as_str()));
        // In `A: B: message`, the last is the cause of the others.
        let Some(found) = LINKAGE.captures_iter(&line).last() else { return };
        let (kind, end) = (found[1].to_owned(), found.get(0).map_or(0, |it| it.end()));
        let is_probe = kind.starts_with("ClassNotFound") || kind.starts_with("NoClassDefFound");
        let weight = if weight == Weight::Handled && !is_probe { Weight::Aside } else { weight };
        let message = line[end..].trim().to_owned();
        self.errors.push(LinkError { kind, message, callers: Vec::new(), weight });
    }

    fn end_frames(&mut self) {
        if std::mem::take(&mut self.has_frames) {
            self.open_from = self.errors.len();
        }
    }

    fn note_class(&mut self, class: &str) {
        const MOST: usize = 2000;
        if self.classes.len() < MOST && !self.classes.iter().any(|it| it == class) {
            self.classes.push(class.to_owned());
        }
    }
}

/// Whether the line is the head of a throwable that is not the cause of the one before.
fn starts_a_trace(line: &str) -> bool {
    let first = line.split([':', ' ']).next().unwrap_or_default();
    first.ends_with("Error") || first.ends_with("Exception")
}

/// Reads `at [loader/module/]a.B.run(B.java:1)`, behind whatever a log put first. Spring Boot
/// leaves the `at` out.
fn class_of_frame(line: &str) -> Option<&str> {
    static FRAME: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"([\w.$]+)\.[\w$<>-]+ ?\((?:[\w$-]+\.(?:java|kt|scala|groovy|clj)(?::\d+)?|Unknown Source(?::\d+)?|Native Method|<generated>)[)(]",
        )
    });
    Some(FRAME.captures(line.contains('(').then_some(line)?)?.get(1)?.as_str())
}

/// The rest of a line below one of [`REPORTED`], if it has more than a log's prefix.
fn symbol_in_report(line: &str) -> Option<&str> {
    static SYMBOL: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?:^|\s{3})\s*('?(?:[\w.$\[\]]+ )?[A-Za-z][\w$/]*[./][\w.$/<>]+(?:\(.*)?)")
    });
    Some(SYMBOL.captures(line)?.get(1)?.as_str())
}

impl LinkError {
    /// What is missing, if the error is of such a kind.
    pub fn symbol(&self) -> Option<Symbol> {
        static METHOD: LazyLock<Regex> = LazyLock::new(|| pattern(r"([\w.$]+)\.([\w$<>]+)\("));
        // Since Java 21.
        static FIELD: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"Class ([\w.$]+) does not have member field '\S+ ([\w$]+)'"));
        static NAME: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^(?:Type |\[*L(?:([\w.$]+);))?([\w.$]*)"));
        let member = |pattern: &Regex| {
            let found = pattern.captures(&self.message)?;
            Some(Symbol::Member { class: Some(found[1].to_owned()), name: found[2].to_owned() })
        };
        let found = NAME.captures(&self.message)?;
        let name = found.get(1).or(found.get(2))?.as_str().trim_end_matches('.');
        match self.kind.as_str() {
            "NoSuchMethodError" => member(&METHOD),
            "NoSuchFieldError" => member(&FIELD).or_else(|| {
                // OpenJ9 puts the class in front.
                let (class, name) =
                    name.rsplit_once('.').map_or((None, name), |(a, b)| (Some(a.to_owned()), b));
                Some(Symbol::Member { class, name: name.to_owned() })
            }),
            _ if self.message.starts_with("Could not initialize") || name.is_empty() => None,
            "NoClassDefFoundError" | "ClassNotFoundException" | "TypeNotPresentException" => {
                Some(Symbol::Class(name.to_owned()))
            }
            _ => None,
        }
    }

    /// As a whole word, though a member may follow a class.
    pub fn names(&self, word: &str) -> bool {
        let is_in_word = |it: char| it.is_alphanumeric() || "_$".contains(it);
        self.message.match_indices(word).any(|(at, _)| {
            let (before, after) = (&self.message[..at], &self.message[at + word.len()..]);
            !before.ends_with(is_in_word) && !after.starts_with(is_in_word)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAMES: &str =
        "\n\tat app//u.U.run(U.java:1) ~[u-1.jar:1]\n\tat Main.main(Main.java:1)\n";

    /// Each error's symbol and its first caller.
    fn read(text: &str) -> Vec<(Option<Symbol>, String)> {
        let errors = StackTrace::parse(text).errors.into_iter();
        errors.map(|it| (it.symbol(), it.callers.first().cloned().unwrap_or_default())).collect()
    }

    fn member(class: Option<&str>, name: &str) -> Option<Symbol> {
        Some(Symbol::Member { class: class.map(str::to_owned), name: name.to_owned() })
    }

    #[test]
    fn a_symbol_is_known_in_the_words_of_any_jvm() {
        let class = || Some(Symbol::Class("x.X".to_owned()));
        for (line, symbol) in [
            ("NoSuchMethodError: 'void x.X.<init>(int)'", member(Some("x.X"), "<init>")),
            ("NoSuchMethodError: x/X.go(I)V (loaded from x.jar)", member(Some("x.X"), "go")),
            ("NoSuchFieldError: SIZE", member(None, "SIZE")),
            ("NoSuchFieldError: x/X.SIZE", member(Some("x.X"), "SIZE")),
            (
                "NoSuchFieldError: Class x.X does not have member field 'int SIZE'",
                member(Some("x.X"), "SIZE"),
            ),
            ("NoClassDefFoundError: x/X", class()),
            ("NoClassDefFoundError: [Lx/X;", class()),
            ("TypeNotPresentException: Type x.X not present", class()),
            (
                "RuntimeException: failed; nested exception is java.lang.NoClassDefFoundError: x/X",
                class(),
            ),
            ("NoClassDefFoundError: Could not initialize class x.X", None),
        ] {
            assert_eq!(
                read(&format!("java.lang.{line}{FRAMES}")),
                [(symbol, "u.U".to_owned())],
                "{line}"
            );
        }
    }

    #[test]
    fn a_trace_is_the_same_in_any_wrapping() {
        let plain = format!("java.lang.NoSuchMethodError: 'void x.X.<init>(int)'{FRAMES}");
        let boot = "The attempt was made from:\n\n    u.U.run(U.java:1)\n\n\
                    The following method did not exist:\n\n    'void x.X.<init>(int)'\n";
        let json = |text: &str| serde_json::to_string(text).unwrap().replace('<', "\\u003c");
        let each = |text: &str, wrap: &dyn Fn(&str) -> String| {
            String::from_iter(text.lines().map(|it| wrap(it) + "\r\n"))
        };
        for text in [&plain, boot] {
            let logstash = format!(r#"{{"level":"ERROR","stack_trace":{}}}"#, json(text));
            for wrapped in [
                each(text, &|it| format!("\u{feff}web-1  | {it}")),
                each(text, &|it| format!("08:00:01,123 INFO  [stderr] (task-1) {it}")),
                each(text, &|it| {
                    format!(r#"{{"log":{},"stream":"stderr"}}"#, json(&format!("{it}\n")))
                }),
                format!(r#"{{"log":{}}}"#, json(&logstash)),
                logstash,
                format!("<pre>{}</pre>", html_escape::encode_safe(text).replace('\n', "<br/>")),
                text.replace("at ", "\x1b[1mat\x1b[m ").replace("java.lang", "\x1b[1;31mjava.lang"),
                text.replace('\n', "#012").replace('\t', "#011"),
            ] {
                assert_eq!(read(&wrapped), read(&plain), "{wrapped}");
            }
        }
    }

    #[test]
    fn what_was_handled_is_not_the_error() {
        let probe = format!(
            "SLF4J: Failed to load class \"org.slf4j.impl.StaticLoggerBinder\".\n\
             10:00 DEBUG a.Probe - none\njava.lang.ClassNotFoundException: b.B{FRAMES}"
        );
        assert_eq!(read(&probe), []);
        let real = format!("java.lang.NoClassDefFoundError: a/A{FRAMES}");
        let suppressed =
            "\tSuppressed: java.lang.NoClassDefFoundError: c/C\n\t\tat c.D.close(D.java:1)\n";
        for text in [
            format!("{probe}{real}"),
            format!("{real}{probe}"),
            format!("10:00 DEBUG a.Probe - done\nException in thread \"main\" {real}"),
            format!("{real}{suppressed}"),
        ] {
            assert_eq!(read(&text), read(&real), "{text}");
        }
        assert_eq!(read(&format!("java.io.IOException\n{suppressed}")).len(), 1);
    }
}
