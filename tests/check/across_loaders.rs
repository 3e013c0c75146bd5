//! Findings about code that links, but that depends on being in one class loader.

use super::*;

/// `sheets.jar`, whose class implements and provides the interface of `book.jar`.
fn with_sheets() -> Sandbox {
    let sandbox = Sandbox::new();
    compile(&sandbox, "book", &[], &[("book.Book", "public interface @ { int pages(); }")]);
    let sheets =
        "public class @ implements book.Book { @Override public int pages() { return 3; } }";
    sandbox.write("sources/sheets/META-INF/services/book.Book", "sheets.Sheets\n");
    compile(&sandbox, "sheets", &["book"], &[("sheets.Sheets", sheets)]);
    sandbox
}

/// The app and the plugin each have `book.jar`.
const TWO_BOOKS: &str =
    "jars = ['book.jar']\n[plugins.sheets]\njars = ['sheets.jar', 'book.jar']\n";

/// Builds the config, whose last table is a plugin's, with the lines of one fix for that plugin.
fn build_with(sandbox: &Sandbox, config: &str, fix: &Value) {
    let lines: Vec<&str> = fix["config"].as_array().unwrap().iter().skip(1).map(text).collect();
    sandbox.pandora_on(&format!("{config}{}", lines.join("\n")), "build").ok();
}

/// Returns the report, and what the app does as it is. Each printed fix must make it print `mended`.
fn check_and_mend(sandbox: &Sandbox, config: &str, status: i32, mended: &str) -> (Value, Outcome) {
    sandbox.pandora_on(config, "build --no-check").ok();
    let report = json(sandbox.pandora("check app.jar --format json"), status);
    let outcome = sandbox.java("-jar app.jar");
    let fixes = report["findings"][0]["fixes"].as_array().expect("a finding");
    assert!(fixes[0]["config"][0].is_string(), "{report}");
    for fix in fixes.iter().filter(|fix| fix["config"][0].is_string()) {
        build_with(sandbox, config, fix);
        assert_eq!(sandbox.java("-jar app.jar").ok(), mended, "{fix}");
        assert_eq!(kinds(&json(sandbox.pandora("check app.jar --format json"), 0)), [""; 0]);
    }
    (report, outcome)
}

#[test]
fn a_supertype_with_a_copy_on_each_side_is_an_error_under_any_catch() {
    let sandbox = with_sheets();
    let body = "try { book.Book book = new sheets.Sheets(); System.out.println(book.pages()); }
        catch (Throwable hidden) { System.out.println(hidden); }";
    compile_main(&sandbox, "app", &["book", "sheets"], body);
    let (report, outcome) = check_and_mend(&sandbox, &format!("{APP}{TWO_BOOKS}"), 1, "3\n");
    assert_eq!(kinds(&report), ["error incompatible-change"]);
    let finding = &report["findings"][0];
    assert_eq!(
        finding["key"],
        "incompatible-change sheets.Sheets as book.Book from app.Main.main(java.lang.String[]) in app"
    );
    assert_has(&outcome.ok(), &[text(&finding["throws"]), text(&finding["message"])]);
}

#[test]
fn a_provider_of_another_copy_of_the_interface_is_an_error() {
    let sandbox = with_sheets();
    let body = "for (book.Book book : java.util.ServiceLoader.load(book.Book.class)) {
        System.out.println(book.pages()); }";
    compile_main(&sandbox, "app", &["book"], body);
    let config = format!("{APP}{TWO_BOOKS}");
    let (report, outcome) = check_and_mend(&sandbox, &config, 1, "3\n");
    assert_eq!(kinds(&report), ["error split-service"]);
    assert_eq!(outcome.ok(), "");

    // A provider that the plugin keeps to itself may be meant to stay there.
    let hidden = config + "export.jars = []\n";
    let (report, outcome) = check_and_mend(&sandbox, &hidden, 0, "3\n");
    assert_eq!(kinds(&report), ["warning split-service"]);
    assert_eq!(outcome.ok(), "");
}

#[test]
fn a_native_library_that_two_loaders_load_is_a_warning() {
    let sandbox = Sandbox::new();
    // Every JDK has this library, and does not load it by itself.
    let codec = "public class @ { static { System.loadLibrary(\"j2pkcs11\"); } public static void use() {} }";
    compile(&sandbox, "codec", &[], &[("codec.Codec", codec)]);
    let client = "public class @ { public static void send() { codec.Codec.use(); } }";
    compile(&sandbox, "client", &["codec"], &[("client.Client", client)]);
    let body = "codec.Codec.use(); client.Client.send(); System.out.println(\"sent\");";
    compile_main(&sandbox, "app", &["codec", "client"], body);
    let config =
        format!("{APP}jars = ['codec.jar']\n[plugins.p]\njars = ['client.jar', 'codec.jar']\n");
    let (report, outcome) = check_and_mend(&sandbox, &config, 0, "sent\n");
    assert_eq!(report["findings"][0]["key"], "native-in-two-loaders j2pkcs11");
    assert_has(&outcome.stderr, &["UnsatisfiedLinkError", "another classloader"]);
}

#[test]
fn a_packed_native_library_is_a_warning_unless_it_is_unpacked_under_a_fresh_name() {
    let sandbox = Sandbox::new();
    compile_main(&sandbox, "app", &[], "");
    sandbox.jar("client.jar", &[jars::class("client.Client")]);
    for (name, file, expected) in [
        ("fixed", "new java.io.File(\"libcodec.so\")", &["warning native-in-two-loaders"][..]),
        ("fresh", "java.io.File.createTempFile(\"codec\", \".so\")", &[]),
    ] {
        let codec = format!(
            "public class @ {{ static void open() throws Exception {{ System.load({file}.getAbsolutePath()); }} }}"
        );
        sandbox.write(&format!("sources/{name}/linux/libcodec.so"), "code");
        compile(&sandbox, name, &[], &[("codec.Codec", &codec)]);
        let config = format!(
            "{APP}jars = ['{name}.jar']\n[plugins.p]\njars = ['client.jar', '{name}.jar']\n"
        );
        assert_eq!(kinds(&json(sandbox.pandora_on(&config, "check --format json"), 0)), expected);
        let exported = format!("{config}export.packages = ['codec']");
        assert_eq!(kinds(&json(sandbox.pandora_on(&exported, "check --format json"), 0)), [""; 0]);
    }
}

#[test]
fn a_provider_that_the_jdk_will_not_find_is_a_warning() {
    let sandbox = Sandbox::new();
    let source = "package memory;
        public class Handlers extends java.net.spi.URLStreamHandlerProvider {
          @Override public java.net.URLStreamHandler createURLStreamHandler(String protocol) {
            return !protocol.equals(\"memory\") ? null : new java.net.URLStreamHandler() {
              @Override protected java.net.URLConnection openConnection(java.net.URL url) { return null; } }; } }";
    sandbox.write("sources/memory/memory/Handlers.java", source);
    let folder = sandbox.path("sources/memory");
    Module { folder: &folder, neighbours: &[], libraries: &[], release: 11 }
        .build(&sandbox.path("memory"));
    let mut entries = jars::from_folder(&sandbox.path("memory"));
    entries.push(jars::text(
        "META-INF/services/java.net.spi.URLStreamHandlerProvider",
        "memory.Handlers",
    ));
    sandbox.jar("memory.jar", &entries);
    sandbox.jar("client.jar", &[jars::class("client.Client")]);
    compile_main(
        &sandbox,
        "app",
        &[],
        "System.out.println(java.net.URI.create(\"memory:a\").toURL());",
    );

    let config = format!("{APP}[plugins.p]\njars = ['client.jar', 'memory.jar']\n");
    sandbox.pandora_on(&config, "build").ok();
    let report = json(sandbox.pandora("check app.jar --format json"), 0);
    let finding = &report["findings"][0];
    assert_eq!(finding["key"], "jdk-provider-in-plugin memory.Handlers in plugin p");
    assert_has(&sandbox.java("-jar app.jar").stderr, &["unknown protocol: memory"]);

    build_with(&sandbox, &config, &finding["fixes"][0]);
    let flag = text(&finding["fixes"][0]["advice"]).rsplit(' ').next().unwrap();
    assert_has(&sandbox.java(&format!("{flag} -jar app.jar")).ok(), &["memory:a"]);
}

#[test]
fn add_opens_in_the_manifest_of_a_plugins_jar_is_a_warning() {
    let sandbox = Sandbox::new();
    let peek = "public class @ { public static void go() throws Exception {
        java.nio.Buffer.class.getDeclaredField(\"address\").setAccessible(true); } }";
    compile(&sandbox, "peek", &[], &[("peek.Peek", peek)]);
    let mut entries = jars::from_folder(&sandbox.path("peek"));
    entries.push(jars::text("META-INF/MANIFEST.MF", "Add-Opens: java.base/java.nio\n"));
    sandbox.jar("peek.jar", &entries);
    compile_main(&sandbox, "app", &["peek"], "peek.Peek.go(); System.out.println(\"open\");");
    let config = format!("{APP}[plugins.p]\njars = ['peek.jar']\n");
    let (report, outcome) = check_and_mend(&sandbox, &config, 0, "open\n");
    assert_eq!(report["findings"][0]["key"], "ignored-add-opens java.base/java.nio for plugin p");
    assert_has(&outcome.stderr, &["InaccessibleObjectException"]);
}
