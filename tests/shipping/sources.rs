//! The files that the Maven and the Gradle projects have in common.

use crate::support::menu;
use crate::support::sandbox::Sandbox;

pub const PAGE: &str = r#"<%@ page import="java.util.*, java.lang.ref.*, com.fasterxml.jackson.dataformat.yaml.*" %>
<% new org.yaml.snakeyaml.LoaderOptions().getTagInspector();
   Map<ClassLoader, String> loaders = (Map<ClassLoader, String>) System.getProperties()
       .computeIfAbsent(Boolean.TRUE, key -> Collections.synchronizedMap(new WeakHashMap<>()));
   loaders.put(YAMLMapper.class.getClassLoader(), "");
   loaders.put(application.getClassLoader(), "");
   System.gc(); %>
<%= new YAMLMapper().readTree("tea: 3") %> by <%= new YAMLFactory().version() %>, <%= loaders.size() %> loaders"#;

/// The app of `support::menu`.
pub fn write_app(sandbox: &Sandbox, folder: &str) {
    sandbox.write_all(&format!("{folder}/src"), &menu::sources());
}

/// It passes only where the conflict is isolated, and `java.lang` is open.
pub fn write_test(sandbox: &Sandbox, folder: &str, name: &str, annotation: &str) {
    let source = format!(
        "package menu;
        public class {name} {{ @{annotation} public void runs() throws Exception {{
          Main.main(null);
          String.class.getDeclaredField(\"value\").setAccessible(true);
          System.out.println(\"{name} has \" + System.getProperty(\"own\")); }} }}"
    );
    sandbox.write(&format!("{folder}/{name}.java"), source);
}

pub fn write_web_app(sandbox: &Sandbox, folder: &str) {
    write_app(sandbox, folder);
    sandbox.write(&format!("{folder}/src/main/webapp/index.jsp"), PAGE);
}
