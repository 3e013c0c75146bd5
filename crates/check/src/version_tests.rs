//! Libraries that test each other's version as they run. All links hold, and yet they throw.

use pandora_linkage::classfile::{ClassFile, Constant, Op};
use pandora_linkage::{Call, Frame};
use pandora_sar::lookup::{Site, Source};
use pandora_sar::names;
use pandora_sar::versions::{self, VersionTest};

use crate::deployment::Deployment;

struct Test {
    rule: VersionTest,
    method: &'static str,
    throws: &'static str,
    /// Words of the exception's message, by which a stack trace is known.
    symptom: &'static str,
    failure: fn(&Deployment, &Call) -> Option<Failure>,
}

const TESTS: [Test; 5] = [
    Test {
        rule: VersionTest {
            class: "com/google/protobuf/RuntimeVersion",
            is_within_family: false,
            accepts: is_not_older,
        },
        method: "validateProtobufGencodeVersion",
        throws: "com.google.protobuf.RuntimeVersion$ProtobufRuntimeVersionException",
        symptom: "Protobuf Gencode/Runtime",
        failure: protobuf,
    },
    Test {
        rule: VersionTest {
            class: "org/antlr/v4/runtime/RuntimeMetaData",
            is_within_family: false,
            accepts: reads_the_same_tables,
        },
        method: "checkVersion",
        throws: "java.lang.UnsupportedOperationException",
        symptom: "Could not deserialize ATN with version",
        failure: antlr,
    },
    Test {
        rule: VersionTest {
            class: "com/fasterxml/jackson/module/scala/JacksonModule",
            is_within_family: true,
            accepts: is_same_line,
        },
        method: "setupModule",
        throws: "com.fasterxml.jackson.databind.JsonMappingException",
        symptom: "requires Jackson Databind version",
        failure: jackson_scala,
    },
    Test {
        rule: VersionTest {
            class: "akka/util/ManifestInfo",
            is_within_family: true,
            accepts: str::eq,
        },
        method: "checkSameVersion",
        throws: "java.lang.IllegalStateException",
        symptom: "you (perhaps indirectly) also depend on older versions",
        failure: akka,
    },
    Test {
        rule: VersionTest {
            class: "org/apache/pekko/util/ManifestInfo",
            is_within_family: true,
            accepts: str::eq,
        },
        method: "checkSameVersion",
        throws: "java.lang.IllegalStateException",
        symptom: "you (perhaps indirectly) also depend on older versions",
        failure: akka,
    },
];

/// The modules that an actor system compares with its own, by the start of the name after `akka-`.
const AKKA_MODULES: [&str; 10] = [
    "actor",
    "cluster",
    "coordination",
    "discovery",
    "distributed-data",
    "persistence_",
    "protobuf",
    "remote",
    "slf4j",
    "stream_",
];

struct Failure {
    user: Site,
    library: Site,
    /// What the user needs of the library, as the end of a sentence.
    needs: String,
}

/// A test that will fail.
pub struct Failed<'c> {
    pub call: &'c Call,
    pub throws: &'static str,
    pub symptom: &'static str,
    pub user: Site,
    pub library: Site,
    pub needs: String,
}

pub fn methods() -> Vec<(&'static str, &'static str)> {
    TESTS.iter().map(|test| (test.rule.class, test.method)).collect()
}

pub fn version_tests() -> Vec<VersionTest> {
    TESTS.iter().map(|test| test.rule).collect()
}

/// One for each pair of jars.
pub fn failed<'c>(deployment: &Deployment, calls: &'c [Call]) -> Vec<Failed<'c>> {
    let mut all: Vec<Failed> = Vec::new();
    for call in calls {
        let Test { throws, symptom, failure, .. } = TESTS[call.watched];
        let Some(Failure { user, library, needs }) = failure(deployment, call) else { continue };
        if all.iter().all(|known| (known.user, known.library) != (user, library)) {
            all.push(Failed { call, throws, symptom, user, library, needs });
        }
    }
    all
}

fn site_of(deployment: &Deployment, frame: &Frame) -> Option<Site> {
    deployment.site(frame.place.as_ref()?.site.jar)
}

fn version_at<'a>(deployment: &Deployment<'a>, site: Site) -> Option<&'a str> {
    deployment.jar(site)?.library().1
}

fn line_of(version: &str) -> String {
    Vec::from_iter(version.split('.').take(2)).join(".")
}

fn is_same_line(asked: &str, given: &str) -> bool {
    line_of(asked) == line_of(given)
}

fn is_not_older(asked: &str, given: &str) -> bool {
    versions::compare(given, asked).is_ge()
}

fn has_new_tables(antlr: &str) -> bool {
    is_not_older("4.10", &line_of(antlr))
}

fn reads_the_same_tables(asked: &str, given: &str) -> bool {
    has_new_tables(asked) == has_new_tables(given)
}

/// The constants that the caller pushes last before it calls the test, as text.
fn arguments(deployment: &Deployment, call: &Call, count: usize) -> Option<Vec<String>> {
    let caller = call.path.last()?;
    let bytes = deployment.seen_by(site_of(deployment, caller)?.loader, &caller.class)?;
    let file = ClassFile::parse(&bytes).ok()?;
    let is_test = |op: &Op| {
        let Op::Member(_, index) = *op else { return false };
        file.pool.member(index).is_ok_and(|it| it.name == TESTS[call.watched].method)
    };
    let mut bodies = file.methods().filter_map(|method| file.code(&method).ok()?);
    bodies.find_map(|code| {
        let instructions = code.instructions().ok()?;
        let before = &instructions[..instructions.iter().position(|it| is_test(&it.op))?];
        let pushed = before.iter().rev().filter_map(|it| match it.op {
            Op::Constant(index) => match file.pool.constant(index).ok()? {
                Constant::String(text) if text.0.first()?.is_ascii_digit() => {
                    Some(text.to_string())
                }
                _ => None,
            },
            _ => code.integer_at(it.offset).map(|number| number.to_string()),
        });
        let mut last = Vec::from_iter(pushed.take(count));
        last.reverse();
        (last.len() == count).then_some(last)
    })
}

/// Generated code refuses a runtime that is older than its generator.
fn protobuf(deployment: &Deployment, call: &Call) -> Option<Failure> {
    let (user, library) =
        (site_of(deployment, call.path.last()?)?, site_of(deployment, &call.callee)?);
    let runtime = version_at(deployment, library).filter(|_| user != library)?;
    let generator = arguments(deployment, call, 3)?.join(".");
    let is_too_old = runtime.starts_with("4.") && versions::compare(runtime, &generator).is_lt();
    is_too_old.then(|| Failure { user, library, needs: format!("{generator} or later") })
}

/// The format of a parser's tables changed in 4.10, and neither side reads the other's.
fn antlr(deployment: &Deployment, call: &Call) -> Option<Failure> {
    let (user, library) =
        (site_of(deployment, call.path.last()?)?, site_of(deployment, &call.callee)?);
    let bytes = deployment.seen_by(library.loader, &call.callee.class)?;
    let file = ClassFile::parse(&bytes).ok()?;
    let runtime = file.pool.texts().find(|text| text.0.starts_with(b"4."))?.to_string();
    let generator = arguments(deployment, call, 2)?.swap_remove(0);
    let needs =
        if has_new_tables(&generator) { "4.10 or later" } else { "4.9 or earlier" }.to_owned();
    (!reads_the_same_tables(&generator, &runtime)).then_some(Failure { user, library, needs })
}

fn jackson_scala(deployment: &Deployment, call: &Call) -> Option<Failure> {
    let user = site_of(deployment, &call.callee)?;
    let mapper = names::class_file("com.fasterxml.jackson.databind.ObjectMapper");
    let library = deployment.lookup.locate(user.loader, &mapper)?;
    let is_plain =
        |site| deployment.jar(site).is_some_and(|it| it.file_name().starts_with("jackson-"));
    let needed = line_of(version_at(deployment, user)?);
    let differs = needed != line_of(version_at(deployment, library)?);
    (is_plain(user) && is_plain(library) && differs).then(|| Failure {
        user,
        library,
        needs: format!("{needed}.x"),
    })
}

/// Before 2.6, Akka only logs the difference.
fn akka(deployment: &Deployment, call: &Call) -> Option<Failure> {
    let library = site_of(deployment, &call.callee)?;
    let (actor, Some(version)) = deployment.jar(library)?.library() else { return None };
    let project = actor.split_inclusive('-').next()?;
    let is_strict = project != "akka-" || versions::compare(version, "2.6").is_ge();
    let mut jars = deployment.lookup.class_path(library.loader).jars.iter().enumerate();
    jars.find_map(|(index, (jar, _))| {
        let (artifact, theirs) = jar.library();
        let module = artifact.strip_prefix(project)?;
        let is_compared = AKKA_MODULES.iter().any(|start| module.starts_with(start));
        let theirs = theirs.filter(|it| is_strict && is_compared && *it != version)?;
        let user = Site { loader: library.loader, source: Source::Jar(index) };
        Some(Failure { user, library, needs: format!("exactly {theirs}") })
    })
}
