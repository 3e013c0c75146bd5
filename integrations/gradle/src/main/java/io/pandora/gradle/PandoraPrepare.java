package io.pandora.gradle;

import com.google.gson.JsonObject;
import io.pandora.protocol.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/**
 * Leaves in build/pandora what a launch from a plain class path needs. A launch rewrites those
 * notes, so they are no outputs. The options for its JVM lie beside them, and are.
 */
@DisableCachingByDefault(because = "Its notes name files of this machine")
public abstract class PandoraPrepare extends GoalTask {
  /** One on each line. */
  @OutputFile
  protected abstract RegularFileProperty getJvmOptions();

  @Input
  protected String getPaths() {
    return goal.getFacts().get() + goal.getBinary().get().getAsFile();
  }

  final boolean hasNotes() {
    return new File(getJvmOptions().get().getAsFile().getParent(), "classpath.properties").isFile();
  }

  @TaskAction
  void prepare() throws IOException, InterruptedException {
    List<String> options = new ArrayList<>();
    for (JsonObject event : call("prepare", facts()).of("isolation")) {
      options.addAll(Json.texts(event.getAsJsonObject("isolation"), "jvm-options"));
    }
    Files.write(getJvmOptions().get().getAsFile().toPath(), options);
  }
}
