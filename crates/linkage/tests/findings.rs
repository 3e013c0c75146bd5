//! Roots, and what a finding says. The accuracy test covers which errors are predicted.

mod support;
#[path = "support/world.rs"]
mod world;

use std::sync::LazyLock;

use fastrand::Rng;
use pandora_linkage::jimage::JImage;
use pandora_linkage::{
    Finding, FixInputs, Kind, LoaderId, Program, Reason, Root, RootKind, check, check_series,
};
use world::{APP, Classes, PLUGIN, World, compile, read_classes};

const SOURCES: [(&str, &str); 18] = [
    ("x/hid/H", "public class H { public static void m() {} }"),
    ("x/lib/Api", "public interface Api { void call(); }"),
    (
        "x/hid/Provider",
        "public class Provider implements x.lib.Api { public void call() { x.app.Only.m(); } }",
    ),
    (
        "x/hid/Start",
        "public class Start implements x.lib.Api { public void call() { x.app.Only.m(); } }",
    ),
    ("x/app/Only", "public class Only { public static void m() {} }"),
    ("x/app/Idle", "public class Idle { public static void main(String[] a) {} }"),
    (
        "x/app/Serve",
        "public class Serve { void go() { java.util.ServiceLoader.load(x.lib.Api.class).forEach(x.lib.Api::call); } }",
    ),
    (
        "x/app/Leak",
        "public class Leak { void a() { b(); } void b() { Runnable r = () -> { x.hid.H.m(); x.hid.H.m(); }; } }",
    ),
    ("x/app/Cycle", "public class Cycle { void a() { b(); } void b() { a(); x.hid.H.m(); } }"),
    (
        "x/app/Swallow",
        "public class Swallow { void a() { try { b(); } catch (Throwable t) {} } void b() { x.hid.H.m(); } }",
    ),
    (
        "x/lib/Loop",
        "public class Loop { public static void main(String[] a) { try { step(); } catch (Throwable t) {} } static void step() { Future.m(); } }",
    ),
    ("x/lib/Future", "public class Future { public static void m() {} }"),
    (
        "x/app/ConditionalOnClass",
        "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) public @interface ConditionalOnClass { Class<?>[] value(); }",
    ),
    (
        "x/app/Auto",
        "@ConditionalOnClass(x.hid.H.class) public class Auto { void bean() { x.hid.H.m(); } static class Inner extends x.hid.H {} }",
    ),
    (
        "x/lib/Probe",
        "public class Probe { static final boolean HAS = has(); static boolean has() { try { Class.forName(\"x.hid.H\"); return true; } catch (ClassNotFoundException e) { return false; } } }",
    ),
    (
        "x/lib/Optional",
        "public class Optional extends Future { public static void go() { if (Probe.HAS) x.app.Only.m(); } }",
    ),
    ("x/app/Opts", "public class Opts extends x.lib.Optional { void run() { go(); } }"),
    ("x/app/Internal", "public class Internal { void go() { jdk.internal.misc.VM.isBooted(); } }"),
];

static JDK: LazyLock<JImage<'static>> = LazyLock::new(|| JImage::parse(&support::MODULES).unwrap());

/// The app's classes and the plugin's.
static CLASSES: LazyLock<(Classes, Classes)> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let sources = SOURCES.map(|(class, text)| {
        let package = class.rsplit_once('/').unwrap().0.replace('/', ".");
        (class, format!("package {package}; {text}"))
    });
    let options = ["--add-exports", "java.base/jdk.internal.misc=ALL-UNNAMED"];
    let classes =
        compile(folder.path(), &options, sources.iter().map(|(class, text)| (*class, &**text)));
    read_classes(&classes).into_iter().partition(|(class, _)| class.starts_with("x/app/"))
});

fn root(loader: LoaderId, class: &str, kind: RootKind) -> Root {
    Root { loader, class: class.into(), kind }
}

fn own(class: &str) -> Root {
    root(APP, class, RootKind::OwnClass)
}

fn findings(roots: &[Root]) -> Vec<Finding> {
    let (app, plugin) = &*CLASSES;
    check(&World { jdk: &JDK, app, plugin, plugin_loader: PLUGIN, roots: roots.to_vec() }).findings
}

fn reasons(roots: &[Root]) -> Vec<Reason> {
    findings(roots).iter().map(|finding| finding.reason).collect()
}

#[test]
fn a_hidden_class_is_reported_once_with_its_path_and_holder() {
    let [finding] = &findings(&[own("x/app/Leak")])[..] else { panic!("one finding") };
    assert_eq!(finding.key, "missing-class x.hid.H from x.app.Leak.lambda$b$() in app");
    assert_eq!((finding.reason, &*finding.message), (Reason::OwnCode, "x/hid/H"));
    let path: Vec<_> = finding.path.iter().map(ToString::to_string).collect();
    assert_eq!(path, ["x.app.Leak.a()", "x.app.Leak.b()", "x.app.Leak.lambda$b$0()"]);
    let FixInputs::MissingClass { asked: APP, holders, .. } = &finding.facts else {
        panic!("{finding:?}")
    };
    assert_eq!((&*holders[0].loader, &*holders[0].jar), ("plugin", "plugin-1.0.jar"));
}

#[test]
fn own_methods_that_only_call_each_other_are_judged() {
    assert_eq!(reasons(&[own("x/app/Cycle")]), [Reason::OwnCode]);
}

#[test]
fn a_catch_of_throwable_does_not_excuse_what_isolation_breaks() {
    assert_eq!(reasons(&[own("x/app/Swallow")]), [Reason::OwnCode]);
}

#[test]
fn a_callers_catch_of_throwable_leaves_a_warning() {
    let (app, mut plugin) = CLASSES.clone();
    let high_byte_of_version = 6;
    plugin.get_mut("x/lib/Future").unwrap()[high_byte_of_version] = 1;
    let roots = vec![root(PLUGIN, "x/lib/Loop", RootKind::Main)];
    let world = World { jdk: &JDK, app: &app, plugin: &plugin, plugin_loader: PLUGIN, roots };
    let reasons: Vec<_> = check(&world).findings.iter().map(|it| it.reason).collect();
    assert_eq!(reasons, [Reason::CaughtByCaller]);
}

#[test]
fn conditional_configuration_is_optional() {
    assert_eq!(reasons(&[own("x/app/Auto"), own("x/app/Auto$Inner")]), []);
}

#[test]
fn a_provider_runs_only_if_its_interface_is_used() {
    let kind = RootKind::ServiceProvider { interface: "x/lib/Api".into() };
    let provider = root(PLUGIN, "x/hid/Provider", kind);
    assert_eq!(reasons(&[root(APP, "x/app/Idle", RootKind::Main), provider.clone()]), []);
    assert_eq!(reasons(&[own("x/app/Serve"), provider]), [Reason::PossiblyOptional]);
}

#[test]
fn an_activator_is_certain_to_run() {
    for class in ["x/hid/Start", "x/hid/Absent"] {
        assert_eq!(reasons(&[root(PLUGIN, class, RootKind::Activator)]), [Reason::LoaderBoundary]);
    }
}

#[test]
fn jdk_internals_name_the_package_to_open() {
    let [finding] = &findings(&[own("x/app/Internal")])[..] else { panic!("one finding") };
    assert_eq!(finding.kind, Kind::IllegalAccess);
    assert_eq!(finding.facts, FixInputs::JdkInternal { package: "jdk.internal.misc".into() });
}

#[test]
fn mutated_programs_give_the_same_report_on_any_number_of_threads() {
    let pools = [1, 4].map(|it| rayon::ThreadPoolBuilder::new().num_threads(it).build().unwrap());
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let (mut app, mut plugin) = CLASSES.clone();
        for bytes in app.values_mut().chain(plugin.values_mut()) {
            let position = rng.usize(..bytes.len());
            bytes[position] = rng.u8(..32);
        }
        let roots = app.keys().map(|class| own(class)).collect();
        let world = World { jdk: &JDK, app: &app, plugin: &plugin, plugin_loader: PLUGIN, roots };
        let [serial, parallel] = pools.each_ref().map(|pool| pool.install(|| check(&world)));
        assert_eq!(serial, parallel);
    }
}

#[test]
fn a_series_finds_in_each_program_what_its_own_check_does() {
    let mut rng = Rng::with_seed(5);
    let mut some_of = |classes: &Classes| {
        Classes::from_iter(classes.clone().into_iter().filter(|_| rng.u8(..5) > 0))
    };
    let classes = Vec::from_iter((0..300).map(|_| (some_of(&CLASSES.0), some_of(&CLASSES.1))));
    let worlds = Vec::from_iter(classes.iter().map(|(app, plugin)| {
        let plugin_loader = if rng.u8(..4) > 0 { PLUGIN } else { APP };
        let provider = RootKind::ServiceProvider { interface: "x/lib/Api".into() };
        let mut roots = Vec::from_iter(app.keys().map(|class| own(class)));
        roots.extend([
            root(plugin_loader, "x/hid/Provider", provider),
            root(plugin_loader, "x/lib/Loop", RootKind::Main),
            root(plugin_loader, "x/lib/Optional", RootKind::OwnClass),
        ]);
        roots.retain(|_| rng.bool());
        World { jdk: &JDK, app, plugin, plugin_loader, roots }
    }));
    let programs = Vec::from_iter(worlds.iter().map(|world| world as &dyn Program));
    let mut checked = 0;
    check_series(&programs, |at, report| {
        let alone = check(programs[at]);
        assert_eq!(report.findings, alone.findings, "program {at}");
        assert_eq!(report.methods_reached, alone.methods_reached, "program {at}");
        checked += 1;
    });
    assert_eq!(checked, programs.len());
}
