package io.pandora.maven;

import java.io.File;
import java.io.IOException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Link-checks the packaged app, as it is or with another sar or JDK. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class CheckMojo extends PandoraMojo {
  /** The sar on the server: a path, or coordinates. */
  @Parameter(property = "pandora.location")
  String location;

  /** The home of the JDK to check against. By default, the build's. */
  @Parameter(property = "pandora.jdk")
  File jdk;

  /** A file of accepted findings. By default, a pandora.baseline beside the POM. */
  @Parameter(property = "pandora.baseline")
  File baseline;

  /** The classifier that the goal repackage was given. */
  @Parameter private String classifier;

  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    if (!isApp()) {
      return;
    }
    String suffix = (classifier == null ? "." : "-" + classifier + ".") + project.getPackaging();
    File jar = built(project.getBuild().getFinalName() + suffix);
    call("check", classes(), classifier == null && !isIsolated(jar) ? attachedOr(jar) : jar);
  }

  /** With a classifier in Spring Boot's plugin, the project's own jar stays plain. */
  private File attachedOr(File own) throws IOException {
    File[] beside = built("").listFiles();
    for (File jar : beside == null ? new File[0] : beside) {
      if (jar.getName().startsWith(project.getBuild().getFinalName() + "-") && isIsolated(jar)) {
        return jar;
      }
    }
    return own;
  }

  private static boolean isIsolated(File jar) throws IOException {
    return jar.getName().endsWith(".jar")
        && jar.isFile()
        && RepackageMojo.holds(jar, "PANDORA-INF/");
  }
}
