package io.pandora.gradle;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.pandora.protocol.Binary;
import io.pandora.protocol.Tool;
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

  /**
   * A value source cannot reach the project, so a question ends this run and the planner starts the
   * next with the answer. The tasks repeat the warnings, and know better, with the projects' jars.
   */
  private static final class NoAnswers implements Tool {
    @Override
    public void note(String line) {}

    @Override
    public void warn(String line) {}

    @Override
    public JsonElement reply(JsonObject question) {
      return JsonNull.INSTANCE;
    }
  }

  private String eventsIn(Path work) throws IOException, InterruptedException {
    JsonArray facts = JsonParser.parseString(getParameters().getFacts().get()).getAsJsonArray();
    facts.get(0).getAsJsonObject().getAsJsonObject("project").addProperty("work", work.toString());
    File binary = OwnArtifacts.executable(getParameters().getBinary().get());
    // Without the folder, which is new each time. JSON doubles its backslashes.
    return new Binary(binary, work.toFile(), Collections.emptyMap())
        .run(facts, work.resolve("facts.json").toFile(), new NoAnswers())
        .text()
        .replace(work.toString().replace("\\", "\\\\"), "");
  }
}
