package io.pandora.gradle;

import io.pandora.protocol.Events;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.function.Supplier;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.work.DisableCachingByDefault;

/** A task that has the binary carry out a goal on the planned facts. */
@DisableCachingByDefault(because = "Each task says so itself")
@SuppressWarnings("JavaxInjectOnAbstractMethod") // Gradle implements it.
public abstract class GoalTask extends DefaultTask {
  final Goal goal = getProject().getObjects().newInstance(Goal.class);

  @Inject
  protected abstract FileSystemOperations getFiles();

  final void plannedBy(Planner planner, Supplier<Facts> facts) {
    setGroup("pandora");
    goal.plan(this, planner, facts);
  }

  final Facts facts() {
    return goal.facts();
  }

  /** Fails if the binary reports an error. */
  final Events call(String name, Facts facts) throws IOException, InterruptedException {
    return goal.call(this, name, facts);
  }

  /** Copies the files into one folder. */
  final File gather(FileCollection files) throws IOException {
    File folder = new File(getTemporaryDir(), "classes");
    getFiles().delete(spec -> spec.delete(folder));
    getFiles().copy(spec -> spec.from(files).into(folder));
    Files.createDirectories(folder.toPath());
    return folder;
  }
}
