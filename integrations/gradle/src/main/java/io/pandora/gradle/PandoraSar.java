package io.pandora.gradle;

import java.io.IOException;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.TaskAction;

/** Packs a sar, for servers, of the container and the plugins that the project depends on. */
@CacheableTask
public abstract class PandoraSar extends ArchiveTask {
  @TaskAction
  void pack() throws IOException, InterruptedException {
    write("sar", facts());
  }
}
