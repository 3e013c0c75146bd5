package io.pandora.maven;

import java.io.File;
import org.apache.maven.plugins.annotations.Parameter;

/** The goals that build the app's jar, and the doctor, which judges that jar. */
abstract class BuildMojo extends AppMojo {
  /** Leaves out the shared plugins, which a sar on the server supplies. */
  @Parameter(property = "pandora.thin")
  boolean thin;

  /** Skips the link check. */
  @Parameter(property = "pandora.noCheck")
  boolean noCheck;

  /** Also fails on a version conflict, as the goal doctor finds them. */
  @Parameter(property = "pandora.strict")
  boolean strict;

  /** A file of accepted findings. By default, a pandora.baseline beside the POM. */
  @Parameter(property = "pandora.baseline")
  File baseline;
}
