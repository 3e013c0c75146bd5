package io.pandora.maven;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.pandora.protocol.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * A goal's configuration as the user wrote it. It is read from the POM and not from the goal's
 * fields, since Maven drops an unknown element in silence, and all but the last of a repeated one.
 */
final class Settings {
  private static final String SPRING_BOOT = "org.springframework.boot:spring-boot-maven-plugin";

  /** Each stands in for the setting of Spring Boot's plugin that its last word names. */
  private static final String[] SPRING_BOOT_PROPERTIES = {
    "spring-boot.excludeGroupIds",
    "spring-boot.excludes",
    "spring-boot.includes",
    "spring-boot.repackage.excludeDevtools",
    "spring-boot.repackage.excludeDockerCompose",
    "spring-boot.repackage.layout",
    "spring-boot.repackage.skip"
  };

  /** From the command line, these must see the app that the build packages. */
  private static final List<String> ABOUT_THE_PACKAGED_APP =
      Arrays.asList("doctor", "run", "prepare", "check");

  private final MojoExecution execution;
  private final PluginParameterExpressionEvaluator evaluator;
  private final Xpp3Dom declared;
  private final Plugin springBoot;

  /** Of the session's current project. */
  Settings(MavenSession session, MojoExecution execution) {
    MavenProject project = session.getCurrentProject();
    this.execution = execution;
    this.evaluator = new PluginParameterExpressionEvaluator(session, execution);
    this.declared = declaredIn(project, execution);
    this.springBoot = project.getPlugin(SPRING_BOOT);
  }

  private static Xpp3Dom declaredIn(MavenProject project, MojoExecution execution) {
    Plugin plugin = project.getPlugin(ProjectFacts.OURS);
    plugin = plugin == null ? ProjectFacts.managedIn(project) : plugin;
    if (plugin == null) {
      return new Xpp3Dom("configuration");
    }
    ConfigurationContainer own = plugin.getExecutionsAsMap().get(execution.getExecutionId());
    PluginExecution packaging = Modules.binding(plugin, "repackage");
    packaging = packaging == null ? Modules.binding(plugin, "prepare") : packaging;
    if (packaging == null
        || !ABOUT_THE_PACKAGED_APP.contains(execution.getGoal())
        || (!execution.getExecutionId().equals("default-cli")
            && !execution.getGoal().equals("doctor"))) {
      return copyOf(own == null ? plugin : own);
    }
    // The goal's own execution adds only the settings that the packaging one lacks.
    return own == null ? copyOf(packaging) : Xpp3Dom.mergeXpp3Dom(copyOf(packaging), copyOf(own));
  }

  private static Xpp3Dom copyOf(ConfigurationContainer owner) {
    Object configuration = owner.getConfiguration();
    return configuration == null
        ? new Xpp3Dom("configuration")
        : new Xpp3Dom((Xpp3Dom) configuration);
  }

  JsonObject toJson() {
    Set<String> known = new TreeSet<>();
    for (MojoDescriptor goal : execution.getMojoDescriptor().getPluginDescriptor().getMojos()) {
      known.addAll(parametersOf(goal));
    }
    Set<String> written = new TreeSet<>();
    for (Xpp3Dom element : declared.getChildren()) {
      written.add(element.getName());
    }
    JsonObject settings = new JsonObject();
    settings.add("given", given());
    settings.add("written", Json.arrayOf(written));
    settings.add("known", Json.arrayOf(known));
    settings.add("spring-boot", ofSpringBoot());
    return settings;
  }

  /** Maven has merged a plugin's configuration into that of each execution. */
  private JsonArray ofSpringBoot() {
    Object configuration = null;
    if (springBoot != null) {
      configuration = springBoot.getConfiguration();
      for (PluginExecution each : springBoot.getExecutions()) {
        if (each.getGoals().contains("repackage") && each.getConfiguration() != null) {
          configuration = each.getConfiguration();
        }
      }
    }
    Xpp3Dom all = configuration == null ? new Xpp3Dom("all") : new Xpp3Dom((Xpp3Dom) configuration);
    for (String property : SPRING_BOOT_PROPERTIES) {
      Xpp3Dom setting = new Xpp3Dom(property.substring(property.lastIndexOf('.') + 1));
      setting.setValue("${" + property + "}");
      if (all.getChild(setting.getName()) == null && evaluate(setting.getValue()) != null) {
        all.addChild(setting);
      }
    }
    return toJson(all).getAsJsonArray("children");
  }

  private static Set<String> parametersOf(MojoDescriptor goal) {
    Set<String> names = new TreeSet<>();
    for (Parameter parameter : goal.getParameters()) {
      if (parameter.isEditable()) {
        names.add(parameter.getName());
      }
    }
    return names;
  }

  private JsonArray given() {
    JsonArray given = new JsonArray();
    for (String name : parametersOf(execution.getMojoDescriptor())) {
      boolean isWritten = false;
      for (Xpp3Dom element : declared.getChildren(name)) {
        JsonObject setting = toJson(element);
        given.add(setting);
        isWritten |= Json.text(setting, "text") != null || element.getChildCount() > 0;
      }
      // As in Maven, the parameter's property comes next, and then its default.
      PlexusConfiguration usual =
          execution.getMojoDescriptor().getMojoConfiguration().getChild(name, false);
      if (!isWritten && usual != null) {
        String text = evaluate(usual.getValue(null));
        given.add(
            setting(
                name,
                text != null ? text : evaluate(usual.getAttribute("default-value", null)),
                new JsonArray()));
      }
    }
    return given;
  }

  /** Of another plugin's goal, which is about to run. */
  static JsonArray evaluated(MavenSession session, MojoExecution other) {
    return new Settings(session, other).toJson(other.getConfiguration()).getAsJsonArray("children");
  }

  private JsonObject toJson(Xpp3Dom element) {
    JsonArray children = new JsonArray();
    for (Xpp3Dom child : element.getChildren()) {
      children.add(toJson(child));
    }
    return setting(element.getName(), evaluate(element.getValue()), children);
  }

  private static JsonObject setting(String name, String text, JsonArray children) {
    JsonObject setting = new JsonObject();
    setting.addProperty("name", name);
    setting.addProperty("text", text);
    setting.add("children", children);
    return setting;
  }

  private String evaluate(String expression) {
    try {
      Object value = evaluator.evaluate(expression);
      return value == null ? null : value.toString();
    } catch (ExpressionEvaluationException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }
}
