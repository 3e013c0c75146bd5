package io.pandora.gradle;

import java.io.IOException;
import java.util.Collections;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;

/** Builds a plugin from the project's classes and its inPlugin dependencies. */
@CacheableTask
public abstract class PandoraPluginJar extends ArchiveTask {
  @InputFiles
  @PathSensitive(PathSensitivity.RELATIVE)
  protected abstract ConfigurableFileCollection getContents();

  @TaskAction
  void pack() throws IOException, InterruptedException {
    Facts facts = facts();
    facts.setFolders("classes", Collections.singleton(gather(getContents())));
    // Its notes are for an IDE that has the plugin by its class folder. Gradle gives the jar.
    facts.project().addProperty("work", getTemporaryDir().getPath());
    write("plugin", facts);
  }
}
