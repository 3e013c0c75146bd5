package io.pandora.maven;

import java.io.IOException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/** Lists the project's class path for {@code pandora init}, which is the only one to run it. */
@Mojo(name = "dependencies", aggregator = true, threadSafe = true)
public final class DependenciesMojo extends PandoraMojo {
  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    call("dependencies", classes(), fileOfCommand("report"));
  }
}
