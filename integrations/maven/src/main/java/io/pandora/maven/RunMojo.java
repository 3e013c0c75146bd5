package io.pandora.maven;

import com.google.gson.JsonObject;
import io.pandora.protocol.Binary;
import io.pandora.protocol.Json;
import java.io.IOException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Compiles the app, and runs it isolated in a JVM of its own. */
@Mojo(name = "run", requiresDependencyResolution = ResolutionScope.RUNTIME, threadSafe = true)
@Execute(phase = LifecyclePhase.PROCESS_CLASSES)
public final class RunMojo extends BuildMojo {
  /** The sar on the server: a path, or coordinates. */
  @Parameter(property = "pandora.location")
  String location;

  /** Options for the JVM, separated by spaces. Quotes keep a word together. */
  @Parameter(property = "pandora.jvmArguments")
  String jvmArguments;

  /** The app's arguments, written in the same way. */
  @Parameter(property = "pandora.arguments")
  String arguments;

  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    if (!isApp()) {
      return;
    }
    for (JsonObject launch : call("run", classes(), work("run.jar")).events("launch")) {
      int status = binary().attach(Json.texts(launch, "arguments"), project.getBasedir());
      if (Binary.isFailure(status)) {
        throw new MojoFailureException("the app ended with status " + status);
      }
    }
  }
}
