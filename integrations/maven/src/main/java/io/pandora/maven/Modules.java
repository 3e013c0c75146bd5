package io.pandora.maven;

import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** What the modules of a build say about our goals in their POMs. */
final class Modules {
  private final MavenSession session;
  private final MojoExecution execution;

  Modules(MavenSession session, MojoExecution execution) {
    this.session = session;
    this.execution = execution;
  }

  /** Whether a goal for apps is meant for this module, of all those that it reaches. */
  boolean isMeant(MavenProject module) {
    if (execution.getSource() != MojoExecution.Source.CLI) {
      return isArchive(module);
    }
    if (declarationIn(module) == null) {
      return isArchive(module) && session.getProjects().size() == 1;
    }
    return mayBeApp(module) && (execution.getGoal().equals("prepare") || !isLibrary(module));
  }

  private static boolean isArchive(MavenProject module) {
    return module.getPackaging().equals("jar") || module.getPackaging().equals("war");
  }

  private boolean mayBeApp(MavenProject module) {
    return isArchive(module)
        && declarationIn(module) != null
        && binding(declarationIn(module), "sar") == null;
  }

  /** A module that another app uses, if it packs no app or is only here by --also-make. */
  private boolean isLibrary(MavenProject module) {
    List<MavenProject> users =
        session.getProjectDependencyGraph().getDownstreamProjects(module, /* transitive= */ true);
    boolean alsoMakes = session.getRequest().getMakeBehavior() != null;
    return users.stream().anyMatch(this::mayBeApp)
        && (alsoMakes || binding(declarationIn(module), "repackage") == null);
  }

  /** The first execution that runs this goal, or null. */
  static PluginExecution binding(Plugin plugin, String goal) {
    if (plugin == null) {
      return null;
    }
    return plugin.getExecutions().stream()
        .filter(each -> each.getGoals().contains(goal) && !"none".equals(each.getPhase()))
        .findFirst()
        .orElse(null);
  }

  private Plugin declarationIn(MavenProject module) {
    return module.getPlugin(execution.getPlugin().getKey());
  }
}
