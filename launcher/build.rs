fn main() {
    pandora_java_build::compile_and_list_roots(
        "core",
        &["app", "boot", "tomcat", "host", "agent", "start"],
    );
}
