package io.pandora.maven;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.pandora.protocol.Json;
import java.util.Set;
import java.util.TreeSet;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.PluginManagement;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * A goal's configuration as the user wrote it. It is read from the POM and not from the goal's
 * fields, since Maven drops an unknown element in silence, and all but the last of a repeated one.
 */
final class Settings {
  static final String SPRING_BOOT = "org.springframework.boot:spring-boot-maven-plugin";

  /** Each stands in for the setting of Spring Boot's plugin that its last word names. */
  private static final String[] SPRING_BOOT_PROPERTIES = {
    "spring-boot.excludeGroupIds",
    "spring-boot.excludes",
    "spring-boot.includes",
    "spring-boot.repackage.excludeDevtools",
    "spring-boot.repackage.excludeDockerCompose",
    "spring-boot.repackage.layout"
  };

  private final MojoExecution execution;
  private final PluginParameterExpressionEvaluator evaluator;
  private final Xpp3Dom declared;
  private final Plugin springBoot;

  Settings(MavenSession session, MavenProject project, MojoExecution execution) {
    this.execution = execution;
    this.evaluator = new PluginParameterExpressionEvaluator(session, execution);
    this.declared = declaredIn(project, execution);
    this.springBoot = project.getPlugin(SPRING_BOOT);
  }

  private static Xpp3Dom declaredIn(MavenProject project, MojoExecution execution) {
    String key = execution.getPlugin().getKey();
    Plugin plugin = project.getPlugin(key);
    PluginManagement management = project.getPluginManagement();
    if (plugin == null && management != null) {
      plugin = management.getPluginsAsMap().get(key);
    }
    Object configuration = null;
    if (plugin != null) {
      PluginExecution own = plugin.getExecutionsAsMap().get(execution.getExecutionId());
      configuration = own == null ? plugin.getConfiguration() : own.getConfiguration();
    }
    return configuration == null ? new Xpp3Dom("configuration") : (Xpp3Dom) configuration;
  }

  JsonObject toJson() throws MojoFailureException {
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
  private JsonArray ofSpringBoot() throws MojoFailureException {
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

  private JsonArray given() throws MojoFailureException {
    JsonArray given = new JsonArray();
    for (String name : parametersOf(execution.getMojoDescriptor())) {
      Xpp3Dom[] repeats = declared.getChildren(name);
      for (int i = 0; i < repeats.length - 1; i++) {
        given.add(toJson(repeats[i]));
      }
      // Maven has merged the last one with the parameter's property and its default.
      Xpp3Dom last = execution.getConfiguration().getChild(name);
      if (last != null) {
        given.add(toJson(last));
      }
    }
    return given;
  }

  private JsonObject toJson(Xpp3Dom element) throws MojoFailureException {
    String text = evaluate(element.getValue());
    JsonArray children = new JsonArray();
    for (Xpp3Dom child : element.getChildren()) {
      children.add(toJson(child));
    }
    JsonObject setting = new JsonObject();
    setting.addProperty("name", element.getName());
    setting.addProperty(
        "text", text != null ? text : evaluate(element.getAttribute("default-value")));
    setting.add("children", children);
    return setting;
  }

  private String evaluate(String expression) throws MojoFailureException {
    try {
      Object value = evaluator.evaluate(expression);
      return value == null ? null : value.toString();
    } catch (ExpressionEvaluationException e) {
      throw new MojoFailureException(e.getMessage(), e);
    }
  }
}
