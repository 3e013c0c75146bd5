fn main() {
    // The binary carries the Maven plugin's sources.
    println!("cargo::rerun-if-changed=../../integrations");
}
