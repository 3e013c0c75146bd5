package io.pandora.gradle;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;

/** Packs the app as a jar for {@code java -jar}, if it passes the link check. */
@CacheableTask
public abstract class PandoraJar extends ArchiveTask {
  /** The app's classes and resources. */
  @InputFiles
  @PathSensitive(PathSensitivity.RELATIVE)
  protected abstract ConfigurableFileCollection getContents();

  /** Entries for the manifest, if the contents are not those of a jar. */
  @Input
  protected abstract MapProperty<String, String> getManifestEntries();

  @Input
  @Optional
  protected abstract Property<String> getMainClass();

  @Input
  protected abstract Property<Boolean> getIsBootJarFlat();

  /** In place of the contents. */
  @InputFile
  @Optional
  @PathSensitive(PathSensitivity.NONE)
  protected abstract RegularFileProperty getBootJar();

  @TaskAction
  void pack() throws IOException, InterruptedException {
    if (getBootJar().isPresent() && !getIsBootJarFlat().get()) {
      Files.copy(
          getBootJar().get().getAsFile().toPath(),
          getArchiveFile().get().getAsFile().toPath(),
          StandardCopyOption.REPLACE_EXISTING);
      return;
    }
    File classes = gather(getContents());
    if (!getManifestEntries().get().isEmpty()) {
      writeManifest(classes.toPath().resolve(JarFile.MANIFEST_NAME));
    }
    Facts facts = facts();
    facts.setFolders("classes", Collections.singleton(classes));
    facts.json.addProperty("packed", getBootJar().getAsFile().map(File::getPath).getOrNull());
    CommonSettings.addIfSet(facts.given(), "mainClass", getMainClass());
    write("package", facts);
  }

  private void writeManifest(Path file) throws IOException {
    Manifest manifest = new Manifest();
    getManifestEntries().get().forEach(manifest.getMainAttributes()::putValue);
    Files.createDirectories(file.getParent());
    try (OutputStream out = Files.newOutputStream(file)) {
      manifest.write(out);
    }
  }
}
