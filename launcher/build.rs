fn main() {
    pandora_java_build::compile_and_list_roots(
        "core",
        &["app", "boot", "tomcat", "war", "host", "agent", "start"],
    );
    // Windows gives the main thread an eighth of what Linux does.
    const STACK_BYTES: u32 = 8 << 20;
    match std::env::var("TARGET").unwrap_or_default().rsplit_once("-windows-") {
        Some((_, "msvc")) => println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}"),
        Some(_) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}"),
        None => {}
    }
}
