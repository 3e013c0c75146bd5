package io.pandora.maven;

import com.google.gson.JsonObject;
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

/** Finds version conflicts, and their cures. It needs no set-up. */
@Mojo(name = "doctor", threadSafe = true)
@Execute(phase = LifecyclePhase.COMPILE)
public final class DoctorMojo extends BuildMojo {
  private static final String ARRIVED = "io.pandora.doctor.arrived";

  /**
   * With true, writes the recommended cure into the POMs. With isolate, writes only isolate lines.
   * The edit stays only if it cures the app.
   */
  @Parameter(property = "pandora.fix")
  String fix;

  /** Adds the conflicts that are found to the baseline, as false alarms. */
  @Parameter(property = "pandora.accept")
  Boolean accept;

  /** A file with the stack trace or the log of a failed run. */
  @Parameter(property = "pandora.error")
  File error;

  /** A shell command that passes if the app works. It runs in a copy of the project. */
  @Parameter(property = "pandora.run")
  String run;

  /** A file that holds the command, in which Maven then evaluates no expression. */
  @Parameter(property = "pandora.runFile")
  File runFile;

  /** The most times that the command is run. */
  @Parameter(property = "pandora.maxRuns")
  Integer maxRuns;

  /** The seconds after which a run is ended. */
  @Parameter(property = "pandora.runTimeout")
  Integer runTimeout;

  /** Also shows the notes, and every call on the way to a conflict. */
  @Parameter(property = "pandora.verbose")
  Boolean verbose;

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
    Exchange exchange =
        call("doctor", modules, /* classes= */ null, fileOfCommand("report"), new JsonObject());
    List<String> goals = session.getGoals();
    if (!exchange.events("edited").isEmpty() && !goals.get(goals.size() - 1).contains(":doctor")) {
      throw new MojoFailureException(
          "this build read the POM before the doctor edited it, so it lacks the cure."
              + " Run it again.");
    }
  }
}
