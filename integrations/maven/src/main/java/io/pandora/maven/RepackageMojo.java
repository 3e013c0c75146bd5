package io.pandora.maven;

import com.google.gson.JsonObject;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.inject.Inject;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProjectHelper;

/** Turns the project's jar into a fat jar that runs with {@code java -jar}, or isolates its WAR. */
@Mojo(
    name = "repackage",
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
public final class RepackageMojo extends BuildMojo {
  private static final String SPRING_BOOT = "org.springframework.boot:spring-boot-maven-plugin";

  /** Attaches the fat jar under this classifier, and leaves the project's jar as it is. */
  @Parameter private String classifier;

  @Inject private MavenProjectHelper helper;

  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    if (!isApp()) {
      return;
    }
    if (!isSpringBootNext()) {
      pack();
      return;
    }
    getLog().info("waiting for the jar of spring-boot-maven-plugin");
    new BuildListener(project) {
      @Override
      void after(ExecutionEvent step)
          throws IOException, InterruptedException, MojoFailureException {
        MojoExecution done = step.getMojoExecution();
        if (done.getPlugin().getKey().equals(SPRING_BOOT)
            && done.getGoal().equals("repackage")
            && done.getSource() != MojoExecution.Source.CLI) {
          pack();
        }
      }
    }.join(session);
  }

  private boolean isSpringBootNext() {
    Plugin boot = project.getPlugin(SPRING_BOOT);
    PluginExecution bound = Modules.binding(boot, "repackage");
    List<Plugin> all = project.getBuildPlugins();
    return bound != null
        && "package".equals(execution.getLifecyclePhase())
        && (bound.getPhase() == null || bound.getPhase().equals("package"))
        && all.indexOf(boot) > all.indexOf(project.getPlugin(ProjectFacts.OURS));
  }

  private void pack() throws IOException, InterruptedException, MojoFailureException {
    String name = project.getBuild().getFinalName();
    String type = project.getPackaging();
    File main = built(name + "." + type);
    File own = project.getArtifact().getFile();
    own = own != null && own.isFile() ? own : main;
    File target = classifier == null ? main : built(name + "-" + classifier + "." + type);
    File packed = type.equals("war") ? own : jarOfSpringBoot(own);
    File original = built(name + ".jar.original");
    File plain = type.equals("jar") && isPlain(own) ? own : original;
    if (classifier == null && plain.equals(own) && packed == null) {
      Files.copy(own.toPath(), original.toPath(), StandardCopyOption.REPLACE_EXISTING);
    }
    if (packed != null && packed.isFile()) {
      isolateInPlace(packed);
      if (classifier == null && !packed.equals(own)) {
        // Spring Boot's classifier keeps the plain jar for other modules to depend on.
        return;
      }
      if (!packed.getCanonicalFile().equals(target.getCanonicalFile())) {
        Files.copy(packed.toPath(), target.toPath(), StandardCopyOption.REPLACE_EXISTING);
      }
    } else if (isPlain(plain)) {
      extract(plain, work("classes").toPath());
      LaterSteps.watch(this, call("package", work("classes"), target));
    } else {
      throw new MojoFailureException(
          "there is no plain " + main + " yet. Run `mvn clean package`.");
    }
    if (classifier == null) {
      project.getArtifact().setFile(target);
    } else {
      helper.attachArtifact(project, type, classifier, target);
    }
  }

  /** The flat archive is moved away first, so that a failure leaves none to deploy. */
  private void isolateInPlace(File archive)
      throws IOException, InterruptedException, MojoFailureException {
    File flat = work("packed");
    Files.move(archive.toPath(), flat.toPath(), StandardCopyOption.REPLACE_EXISTING);
    JsonObject more = new JsonObject();
    more.addProperty("packed", flat.getPath());
    try {
      LaterSteps.watch(this, call("package", classes(), archive, more));
    } finally {
      Files.deleteIfExists(flat.toPath());
    }
  }

  /** Null if its plugin has made none. It need not be one of the project's artifacts. */
  private File jarOfSpringBoot(File own) throws IOException {
    List<File> jars = new ArrayList<>(Collections.singleton(own));
    project.getAttachedArtifacts().forEach(it -> jars.add(it.getFile()));
    if (Modules.binding(project.getPlugin(SPRING_BOOT), "repackage") != null) {
      File[] beside = built("").listFiles();
      Arrays.stream(beside == null ? new File[0] : beside)
          .filter(it -> it.getName().startsWith(project.getBuild().getFinalName()))
          .sorted(Comparator.comparing(File::lastModified).reversed())
          .forEach(jars::add);
    }
    for (File jar : jars) {
      if (jar.getName().endsWith(".jar")
          && jar.isFile()
          && !isPlain(jar)
          && !holds(jar, "PANDORA-INF/")) {
        return jar;
      }
    }
    return null;
  }

  private static boolean isPlain(File jar) throws IOException {
    return jar.isFile() && !holds(jar, "BOOT-INF/classes/");
  }

  static boolean holds(File jar, String folder) throws IOException {
    try (ZipFile zip = new ZipFile(jar)) {
      return zip.getEntry(folder) != null;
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
