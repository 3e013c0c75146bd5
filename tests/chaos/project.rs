//! Two versions each of an app and a sar, whose every class and resource says which it is.

use crate::fixtures::{compile, stored_jar};
use crate::support::jars;
use crate::support::sandbox::Sandbox;

pub const VERSIONS: [u8; 2] = [1, 2];

/// Each has a class and a resource in the app and in the plugin, which are loaded when asked for.
pub const PARTS: usize = 12;

/// The digit of a version follows this in each of those files.
pub const MARK: &str = "VERSION=";

/// Prints the answer for the part in its argument, or with a port too, serves any part by HTTP.
const MAIN: &str = r#"
import com.sun.net.httpserver.HttpServer;
import java.net.InetSocketAddress;
import java.util.Scanner;

public class Main {
  static String answer(String part) {
    try {
      return Class.forName("own.Parts$P" + part).getField("text").get(null)
          + " " + new Scanner(Main.class.getResource("/own/" + part).openStream()).next()
          + " " + Class.forName("mw.Parts$P" + part).getField("text").get(null)
          + " " + new Scanner(Main.class.getResourceAsStream("/mw/" + part)).next();
    } catch (Throwable e) {
      return e.toString();
    }
  }

  public static void main(String[] args) throws Exception {
    if (args.length == 1) {
      System.out.print(answer(args[0]));
      return;
    }
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", Integer.parseInt(args[1])), 0);
    server.createContext("/", exchange -> {
      byte[] body = answer(exchange.getRequestURI().getPath().substring(1)).getBytes("UTF-8");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
      exchange.close();
    });
    server.start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> server.stop(0)));
  }
}"#;

pub fn answer(app: u8, plugin: u8) -> String {
    format!("{MARK}{app} {MARK}{app} {MARK}{plugin} {MARK}{plugin}")
}

/// `1.sar` and `2.sar`, and `1.jar` and `2.jar`, which both bundle the plugin's version 1.
pub fn build() -> Sandbox {
    let sandbox = Sandbox::new();
    let plugin =
        |version| format!("[plugins.mw]\nversion = '{version}'\njars = ['mw{version}/mw.jar']\n");
    for version in VERSIONS {
        let (own, shared) = (format!("own{version}"), format!("mw{version}"));
        write_parts(&sandbox, &shared, "mw", version);
        let classes = jars::from_folder(&sandbox.path(&shared));
        stored_jar(&sandbox, &format!("{shared}/mw.jar"), &classes);
        sandbox.pandora_on(&plugin(version), &format!("sar -o {version}.sar")).ok();

        write_parts(&sandbox, &own, "own", version);
        compile(&sandbox, &own, "Main", MAIN, &[]);
        let config = format!("[app]\nmain-class = 'Main'\nclasses = ['{own}']\n{}", plugin(1));
        sandbox.pandora_on(&config, &format!("build -o {version}.jar")).ok();
    }
    write_agent(&sandbox);
    sandbox
}

/// `agent.jar`, which loads its own version 9 of the plugin's classes.
fn write_agent(sandbox: &Sandbox) {
    write_parts(sandbox, "agent", "mw", 9);
    let source = format!(
        "public class Agent {{ public static void premain(String options) throws Exception {{
           for (int part = 0; part < {PARTS}; part++) Class.forName(\"mw.Parts$P\" + part); }} }}"
    );
    compile(sandbox, "agent", "Agent", &source, &[]);
    sandbox.write("agent/META-INF/MANIFEST.MF", "Premain-Class: Agent\n");
    sandbox.jar("agent.jar", &jars::from_folder(&sandbox.path("agent")));
}

fn write_parts(sandbox: &Sandbox, folder: &str, package: &str, version: u8) {
    let mut source = format!("package {package}; public class Parts {{");
    for part in 0..PARTS {
        let text = format!("{MARK}{version}");
        source +=
            &format!("public static class P{part} {{ public static String text = \"{text}\"; }}");
        sandbox.write(&format!("{folder}/{package}/{part}"), text);
    }
    compile(sandbox, folder, &format!("{package}.Parts"), &(source + "}"), &[]);
}
