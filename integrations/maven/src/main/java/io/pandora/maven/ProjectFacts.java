package io.pandora.maven;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.pandora.protocol.Json;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.PluginManagement;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** What Maven has made of a module's POM, after parents, profiles and plugin management. */
final class ProjectFacts {
  static final String OURS = "io.pandora:pandora-maven-plugin";

  private ProjectFacts() {}

  /** The file that the user edits. The flatten plugin points the project at one of its own. */
  static File pomOf(MavenProject project) {
    File original = project.getModel().getPomFile();
    return original == null ? project.getFile() : original;
  }

  static JsonObject of(MavenProject project, MavenSession session, File classes, File jdk) {
    JsonObject facts = new JsonObject();
    facts.addProperty("file", pomOf(project).getPath());
    facts.addProperty("folder", project.getBasedir().getPath());
    facts.addProperty("root", rootOf(project, session).getPath());
    facts.addProperty("web-sources", new File(project.getBasedir(), "src/main/webapp").getPath());
    facts.addProperty("key", project.getGroupId() + ":" + project.getArtifactId());
    facts.addProperty("packaging", project.getPackaging());
    facts.addProperty("classes", classes.getPath());
    facts.addProperty("test-classes", project.getBuild().getTestOutputDirectory());
    facts.addProperty("test-sources", project.getBuild().getTestSourceDirectory());
    facts.addProperty("work", new File(project.getBuild().getDirectory(), "pandora").getPath());
    facts.addProperty("jdk", jdk.getPath());
    JsonArray plugins = new JsonArray();
    project.getBuildPlugins().forEach(plugin -> plugins.add(describe(plugin)));
    facts.add("plugins", plugins);
    Plugin managed = managedIn(project);
    facts.add("managed-plugin", managed == null ? null : describe(managed));
    JsonArray profiles = new JsonArray();
    project.getActiveProfiles().forEach(profile -> profiles.add(profile.getId()));
    facts.add("active-profiles", profiles);
    return facts;
  }

  /** The highest folder of the module, its parents on disk, and the build that has it. */
  private static File rootOf(MavenProject project, MavenSession session) {
    List<File> folders = new ArrayList<>();
    for (MavenProject each = project; each != null; each = each.getParent()) {
      folders.add(each.getBasedir());
    }
    session.getAllProjects().forEach(each -> folders.add(each.getBasedir()));
    folders.add(session.getRequest().getMultiModuleProjectDirectory());
    File root = project.getBasedir();
    for (File each : folders) {
      root = each != null && root.toPath().startsWith(each.toPath()) ? each : root;
    }
    return root;
  }

  /** Our plugin's entry in pluginManagement, or null. */
  static Plugin managedIn(MavenProject project) {
    PluginManagement management = project.getPluginManagement();
    return management == null ? null : management.getPluginsAsMap().get(OURS);
  }

  /** The JDK that compiles the session's current project: a toolchain, or else Maven's own. */
  static File javaHome(MavenSession session, ToolchainManager toolchains) {
    Map<String, String> wanted = compilersToolchain(session.getCurrentProject());
    List<Toolchain> own =
        wanted.isEmpty() ? null : toolchains.getToolchains(session, "jdk", wanted);
    Toolchain jdk =
        own == null || own.isEmpty()
            ? toolchains.getToolchainFromBuildContext("jdk", session)
            : own.get(0);
    String java = jdk == null ? null : jdk.findTool("java");
    return java == null
        ? new File(System.getProperty("java.home"))
        : new File(java).getParentFile().getParentFile();
  }

  private static Map<String, String> compilersToolchain(MavenProject project) {
    Xpp3Dom settings =
        project.getGoalConfiguration(
            "org.apache.maven.plugins", "maven-compiler-plugin", "default-compile", "compile");
    Xpp3Dom toolchain = settings == null ? null : settings.getChild("jdkToolchain");
    Map<String, String> requirements = new HashMap<>();
    for (Xpp3Dom each : toolchain == null ? new Xpp3Dom[0] : toolchain.getChildren()) {
      requirements.put(each.getName(), each.getValue());
    }
    return requirements;
  }

  private static JsonObject describe(Plugin plugin) {
    JsonArray executions = new JsonArray();
    for (PluginExecution each : plugin.getExecutions()) {
      JsonObject execution = new JsonObject();
      execution.addProperty("id", each.getId());
      execution.addProperty("phase", each.getPhase());
      execution.add("goals", Json.arrayOf(each.getGoals()));
      execution.add("settings", asWritten(each.getConfiguration()));
      executions.add(execution);
    }
    JsonObject facts = new JsonObject();
    facts.addProperty("key", plugin.getKey());
    facts.addProperty("version", plugin.getVersion());
    facts.addProperty("extensions", plugin.isExtensions());
    facts.add("settings", asWritten(plugin.getConfiguration()));
    facts.add("executions", executions);
    return facts;
  }

  /** Maven has put in the POM's properties. Any other expression is for that plugin to evaluate. */
  private static JsonArray asWritten(Object configuration) {
    JsonArray settings = new JsonArray();
    for (Xpp3Dom each :
        configuration == null ? new Xpp3Dom[0] : ((Xpp3Dom) configuration).getChildren()) {
      JsonObject setting = new JsonObject();
      setting.addProperty("name", each.getName());
      setting.addProperty("text", each.getValue());
      setting.add("children", asWritten(each));
      settings.add(setting);
    }
    return settings;
  }
}
