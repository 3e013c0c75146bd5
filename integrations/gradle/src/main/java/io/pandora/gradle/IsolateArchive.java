package io.pandora.gradle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.gradle.api.Action;
import org.gradle.api.GradleException;
import org.gradle.api.Task;
import org.gradle.api.tasks.bundling.AbstractArchiveTask;
import org.gradle.api.tasks.bundling.War;

/** The last action of bootJar and of war. It puts the isolated archive in place of theirs. */
final class IsolateArchive implements Action<Task> {
  private final Goal goal;

  IsolateArchive(Goal goal) {
    this.goal = goal;
  }

  @Override
  public void execute(Task task) {
    Path archive = ((AbstractArchiveTask) task).getArchiveFile().get().getAsFile().toPath();
    Path flat = task.getTemporaryDir().toPath().resolve("packed");
    Facts facts = goal.facts();
    facts.json.addProperty("packed", flat.toString());
    facts.json.addProperty("archive", archive.toString());
    facts.project().addProperty("packaging", task instanceof War ? "war" : "jar");
    try {
      // A failure then leaves no flat archive to deploy.
      Files.move(archive, flat, StandardCopyOption.REPLACE_EXISTING);
      goal.call(task, "package", facts);
      Files.delete(flat);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new GradleException("interrupted", e);
    }
  }
}
