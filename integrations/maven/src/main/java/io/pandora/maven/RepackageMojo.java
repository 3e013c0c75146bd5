package io.pandora.maven;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.Comparator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProjectHelper;

/** Turns the project's jar into a fat jar that runs with {@code java -jar}. */
@Mojo(
    name = "repackage",
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
public final class RepackageMojo extends BuildMojo {
  /** Attaches the fat jar under this classifier, and leaves the project's jar as it is. */
  @Parameter private String classifier;

  @Inject private MavenProjectHelper helper;

  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    if (!isApp()) {
      return;
    }
    String name = project.getBuild().getFinalName();
    File jar = built(name + ".jar");
    File original = built(name + ".jar.original");
    File plain = plainJar(jar, original);
    File classes = work("classes");
    extract(plain, classes.toPath());
    if (classifier != null) {
      File attached = built(name + "-" + classifier + ".jar");
      call("package", classes, attached);
      helper.attachArtifact(project, "jar", classifier, attached);
      return;
    }
    Files.copy(plain.toPath(), original.toPath(), StandardCopyOption.REPLACE_EXISTING);
    call("package", classes, jar);
    project.getArtifact().setFile(jar);
  }

  /**
   * The jar plugin leaves a jar that it finds up to date, so that may be the last build's fat jar.
   * Spring Boot's plugin then moves it over the original, so a copy is kept apart.
   */
  private File plainJar(File jar, File original) throws IOException, MojoFailureException {
    File packed = project.getArtifact().getFile();
    File kept = work("plain.jar");
    for (File each :
        new File[] {packed != null && packed.isFile() ? packed : jar, original, kept}) {
      if (each.isFile() && !isFat(each)) {
        Files.copy(each.toPath(), kept.toPath(), StandardCopyOption.REPLACE_EXISTING);
        return kept;
      }
    }
    throw new MojoFailureException("there is no plain " + jar + " yet. Run `mvn clean package`.");
  }

  private static boolean isFat(File jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar)) {
      return zip.getEntry("BOOT-INF/classes/") != null;
    }
  }

  /** From the jar and not from target/classes, so that the jar plugin's excludes hold. */
  private static void extract(File jar, Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> old = Files.walk(folder)) {
        for (Path path : old.sorted(Comparator.reverseOrder()).collect(Collectors.toList())) {
          Files.delete(path);
        }
      }
    }
    try (ZipFile zip = new ZipFile(jar)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        Path target = folder.resolve(entry.getName()).normalize();
        if (!target.startsWith(folder.normalize())) {
          throw new IOException(jar + ": the entry " + entry + " points outside its folder");
        }
        Files.createDirectories(entry.isDirectory() ? target : target.getParent());
        if (!entry.isDirectory()) {
          try (InputStream in = zip.getInputStream(entry)) {
            Files.copy(in, target, StandardCopyOption.REPLACE_EXISTING);
          }
        }
      }
    }
  }
}
