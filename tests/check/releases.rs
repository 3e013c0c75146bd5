//! Breaks between published releases. Each program compiles against the old release and runs on it.
//! On the new one, `diff` must name what the JVM then throws, or nothing if it still runs.

use super::*;
use crate::support::libraries;

fn upgrade([old, new]: [&[&str]; 2], imports: &str, programs: &[(&str, Option<&str>)]) {
    let sandbox = Sandbox::new();
    let [old, new] = [old, new].map(libraries::fetch);
    for (jars, name) in [(&old, "old"), (&new, "new")] {
        let config = format!("[plugins.library]\njars = {jars:?}\nexport.jars = ['*.jar']");
        sandbox.pandora_on(&config, &format!("sar -o {name}.sar")).ok();
    }
    let mut command = "diff old.sar new.sar --format json".to_owned();
    for (index, (body, _)) in programs.iter().enumerate() {
        let main = format!(
            "{imports} public class Main {{ public static void main(String[] args) throws Exception {{ {body} }} }}"
        );
        sandbox.write(&format!("{index}/Main.java"), main);
        command += &format!(" {index}.jar");
        let (source, class_path) = (format!("{index}/Main.java"), crate::support::class_path(&old));
        crate::support::compiler::compile_unlinted(&sandbox.path(source), &class_path);
        let config = format!("[app]\nmain-class = 'Main'\nclasses = ['{index}']\nsar = 'old.sar'");
        sandbox.pandora_on(&config, &format!("build --thin -o {index}.jar")).ok();
    }
    let diff = json(sandbox.pandora(&command), 1);
    for (index, (body, expected)) in programs.iter().enumerate() {
        let launch =
            |sar: &str| sandbox.java(&format!("-Dpandora.location={sar}.sar -jar {index}.jar"));
        let verdict = &diff["apps"][index];
        let errors =
            verdict["findings"].as_array().unwrap().iter().filter(|it| it["severity"] == "error");
        let mut predicted: Vec<&str> = errors.map(|it| text(&it["throws"])).collect();
        predicted.dedup();
        assert_eq!(
            predicted,
            Vec::from_iter(expected.map(|it| format!("java.lang.{it}"))),
            "{body}"
        );
        launch("old").ok();
        match expected {
            Some(thrown) => assert_has(&launch("new").stderr, &[thrown]),
            None => drop(launch("new").ok()),
        }
    }
}

#[test]
fn guava() {
    upgrade(
        [&["com.google.guava:guava:16.0.1"], &["com.google.guava:guava:33.4.0-jre"]],
        "import com.google.common.base.*; import com.google.common.collect.*; import com.google.common.io.*;",
        &[
            ("Objects.toStringHelper(1);", Some("NoSuchMethodError")),
            ("InputSupplier.class.getName();", Some("NoClassDefFoundError")),
            ("new Stopwatch().start();", Some("IllegalAccessError")),
            ("Iterators.emptyIterator();", Some("IllegalAccessError")),
            ("CharMatcher.WHITESPACE.matches(' ');", Some("NoSuchFieldError")),
            ("Joiner.on(',').join(ImmutableList.of(1, 2));", None),
        ],
    );
}

#[test]
fn jackson() {
    let release = |version| {
        ["databind", "core", "annotations"]
            .map(|part| format!("com.fasterxml.jackson.core:jackson-{part}:{version}"))
    };
    let [old, new] = [release("2.12.7"), release("2.20.1")]
        .map(|jars| jars.map(|it| it.replace("annotations:2.20.1", "annotations:2.20")));
    upgrade(
        [&old.each_ref().map(String::as_str), &new.each_ref().map(String::as_str)],
        "import com.fasterxml.jackson.databind.*;",
        &[
            ("Object snake = PropertyNamingStrategy.SNAKE_CASE;", Some("NoSuchFieldError")),
            ("new PropertyNamingStrategy.KebabCaseStrategy();", Some("NoClassDefFoundError")),
            ("new ObjectMapper().writeValueAsString(new ObjectMapper().readTree(\"[1]\"));", None),
        ],
    );
}

#[test]
fn netty() {
    upgrade(
        [&["io.netty:netty-all:4.0.56.Final"], &["io.netty:netty-all:4.1.56.Final"]],
        "import io.netty.buffer.*; import io.netty.util.*;",
        &[
            ("Unpooled.buffer().writeInt(1).release();", None),
            (
                "ReferenceCounted own = new AbstractReferenceCounted() { protected void deallocate() {} };
                 new io.netty.channel.embedded.EmbeddedChannel(new io.netty.channel.ChannelInboundHandlerAdapter()).writeOutbound(own);",
                Some("AbstractMethodError"),
            ),
            ("io.netty.handler.codec.http.HttpHeaders.EMPTY_HEADERS.isEmpty();", None),
        ],
    );
}
