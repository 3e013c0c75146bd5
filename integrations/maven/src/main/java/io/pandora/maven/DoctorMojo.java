package io.pandora.maven;

import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.SessionData;

/** Finds the version conflicts that will break the app, and their cures. It needs no set-up. */
@Mojo(name = "doctor", threadSafe = true)
@Execute(phase = LifecyclePhase.COMPILE)
public final class DoctorMojo extends BuildMojo {
  private static final String ARRIVED = "io.pandora.doctor.arrived";

  /**
   * Writes the isolate lines into the POM, and adds this plugin if it is absent. The edit stays
   * only if it cures the app.
   */
  @Parameter(property = "pandora.fix")
  Boolean fix;

  /** A file with a stack trace, for which alone the goal then answers. */
  @Parameter(property = "pandora.error")
  File error;

  /** The classifier that the goal repackage was given. */
  @Parameter String classifier;

  /** Whether a conflict fails the build. It does by default. */
  @Parameter(property = "pandora.failOnConflict")
  Boolean failOnConflict;

  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    judge(modulesToJudge(/* isWanted= */ true));
  }

  /** A POM that skips our goals packs a flat app, which needs a verdict all the more. */
  @Override
  void skip() throws IOException, InterruptedException, MojoFailureException {
    boolean isAskedFor =
        execution.getSource() == MojoExecution.Source.CLI
            && !session.getUserProperties().containsKey("pandora.skip");
    if (!isAskedFor) {
      super.skip();
    }
    judge(modulesToJudge(isAskedFor));
  }

  /**
   * On the command line the goal runs in each module, and the last of them judges all. Only then is
   * it known which modules are apps, and every module is compiled.
   */
  @SuppressWarnings("unchecked") // This method has put it there.
  private List<MavenProject> modulesToJudge(boolean isWanted) {
    if (execution.getSource() != MojoExecution.Source.CLI) {
      return isWanted ? Collections.singletonList(project) : Collections.emptyList();
    }
    // Of JDK types, since each module may have a class loader of its own for this plugin.
    SessionData data = session.getRepositorySession().getData();
    data.set(ARRIVED, null, new HashMap<String, Boolean>());
    Map<String, Boolean> arrived = (Map<String, Boolean>) data.get(ARRIVED);
    synchronized (arrived) {
      arrived.put(project.getId(), isWanted);
      if (arrived.size() < session.getProjects().size()) {
        return Collections.emptyList();
      }
      data.set(ARRIVED, null);
      File only = fileOfCommand("folder");
      return session.getProjects().stream()
          .filter(it -> arrived.getOrDefault(it.getId(), true))
          .filter(it -> only == null || it.getBasedir().toPath().startsWith(only.toPath()))
          .collect(Collectors.toList());
    }
  }

  private void judge(List<MavenProject> modules)
      throws IOException, InterruptedException, MojoFailureException {
    if (modules.isEmpty()) {
      return;
    }
    Exchange exchange = call("doctor", modules, /* classes= */ null, fileOfCommand("report"));
    List<String> goals = session.getGoals();
    if (!exchange.events("edited").isEmpty() && !goals.get(goals.size() - 1).contains(":doctor")) {
      throw new MojoFailureException(
          "this build has read the POM before the doctor edited it, so it would not isolate."
              + " Run it again.");
    }
  }
}
