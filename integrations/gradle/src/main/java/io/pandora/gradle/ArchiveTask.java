package io.pandora.gradle;

import java.io.IOException;
import org.gradle.api.Project;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.plugins.BasePluginExtension;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.OutputFile;
import org.gradle.work.DisableCachingByDefault;

/** A task that writes one archive into build/libs. */
@DisableCachingByDefault(because = "Each task says so itself")
public abstract class ArchiveTask extends GoalTask {
  /** The archive's name in build/libs. */
  @Internal
  public abstract Property<String> getArchiveFileName();

  /** The archive. */
  @OutputFile
  public abstract RegularFileProperty getArchiveFile();

  /** Names it as Gradle names a jar, with this ending after the version. */
  final void nameWith(String ending) {
    Project project = getProject();
    BasePluginExtension base = project.getExtensions().getByType(BasePluginExtension.class);
    getArchiveFileName()
        .convention(
            project.provider(
                () -> {
                  String version = project.getVersion().toString();
                  boolean hasVersion = !version.equals(Project.DEFAULT_VERSION);
                  return base.getArchivesName().get() + (hasVersion ? "-" + version : "") + ending;
                }));
    getArchiveFile().convention(base.getLibsDirectory().file(getArchiveFileName()));
  }

  final void write(String goal, Facts facts) throws IOException, InterruptedException {
    facts.json.addProperty("archive", getArchiveFile().get().getAsFile().getPath());
    // The last build's archive must not pass for this one's, if this one fails.
    getFiles().delete(spec -> spec.delete(getArchiveFile()));
    call(goal, facts);
  }
}
