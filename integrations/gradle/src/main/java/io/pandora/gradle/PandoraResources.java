package io.pandora.gradle;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** Writes the resource by which a project's isolate lines reach the apps that depend on it. */
@DisableCachingByDefault(because = "Writing it is quicker than fetching it")
@SuppressWarnings("JavaxInjectOnAbstractMethod") // Gradle implements it.
public abstract class PandoraResources extends DefaultTask {
  /** Each file's text, by its name. */
  @Input
  protected abstract MapProperty<String, String> getTexts();

  @OutputDirectory
  protected abstract DirectoryProperty getFolder();

  @Inject
  protected abstract FileSystemOperations getFiles();

  @TaskAction
  void write() throws IOException {
    getFiles().delete(spec -> spec.delete(getFolder()));
    for (Map.Entry<String, String> each : getTexts().get().entrySet()) {
      Path file = getFolder().file(each.getKey()).get().getAsFile().toPath();
      Files.createDirectories(file.getParent());
      Files.write(file, each.getValue().getBytes(StandardCharsets.UTF_8));
    }
  }
}
