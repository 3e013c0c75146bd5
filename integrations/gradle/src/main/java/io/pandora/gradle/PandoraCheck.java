package io.pandora.gradle;

import java.io.IOException;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/** Link-checks the packed app, as it is or with another sar or JDK. */
@UntrackedTask(because = "Its result is what it prints")
public abstract class PandoraCheck extends GoalTask {
  /** The jar to check. By default, that of pandoraJar. */
  @InputFile
  public abstract RegularFileProperty getArchiveFile();

  @TaskAction
  void check() throws IOException, InterruptedException {
    Facts facts = facts();
    facts.json.addProperty("archive", getArchiveFile().get().getAsFile().getPath());
    call("check", facts);
  }
}
