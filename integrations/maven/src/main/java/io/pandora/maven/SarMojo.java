package io.pandora.maven;

import java.io.File;
import java.io.IOException;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProjectHelper;

/** Attaches a sar, for servers, of the container and the plugins that the project depends on. */
@Mojo(
    name = "sar",
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
public final class SarMojo extends PandoraMojo {
  /** Coordinates whose version replaces any other of that artifact in every plugin. */
  @Parameter List<String> override;

  /** What to leave out of every plugin, as group:artifact. */
  @Parameter List<String> exclude;

  /** The name of this release, which a running JVM shows. */
  @Parameter(defaultValue = "${project.version}")
  String sarRelease;

  @Inject private MavenProjectHelper helper;

  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    File sar = built(project.getBuild().getFinalName() + ".sar");
    call("sar", classes(), sar);
    helper.attachArtifact(project, "sar", sar);
  }
}
