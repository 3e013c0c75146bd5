package io.pandora.gradle;

import com.google.gson.JsonObject;
import io.pandora.protocol.Binary;
import io.pandora.protocol.Json;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.stream.Stream;
import org.gradle.api.GradleException;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.ValueSource;
import org.gradle.api.provider.ValueSourceParameters;

/**
 * One run of the goal plan, which gives its events. As a value source it may start a process while
 * the build is configured, and the configuration cache repeats it to see that nothing has changed.
 */
public abstract class PlanRun implements ValueSource<String, PlanRun.Parameters> {
  /** What the run needs. */
  public interface Parameters extends ValueSourceParameters {
    Property<File> getBinary();

    Property<String> getFacts();
  }

  @Override
  public String obtain() {
    try {
      // Not the build folder, which is for tasks to write in and to clean.
      Path work = Files.createTempDirectory("pandora-plan");
      try {
        return eventsIn(work);
      } finally {
        try (Stream<Path> files = Files.walk(work)) {
          files.sorted(Comparator.reverseOrder()).forEach(each -> each.toFile().delete());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new GradleException("interrupted", e);
    }
  }

  private String eventsIn(Path work) throws IOException, InterruptedException {
    JsonObject facts = Json.parse(getParameters().getFacts().get());
    facts.getAsJsonObject("project").addProperty("work", work.toString());
    File binary = OwnArtifacts.executable(getParameters().getBinary().get());
    // Without the folder, which is new each time. JSON doubles its backslashes.
    return new Binary(binary, work.toFile(), Collections.emptyMap(), line -> {})
        .eventsFor(facts, work.resolve("facts.json").toFile())
        .text()
        .replace(work.toString().replace("\\", "\\\\"), "");
  }
}
