package runner;

import java.io.PrintWriter;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the test classes in a jar. Arguments: the jar, a pattern of classes, the results' file. */
public final class Runner implements TestExecutionListener {
  private final Set<String> results = new ConcurrentSkipListSet<>();

  private Runner() {}

  public static void main(String[] args) throws Exception {
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    try (JarFile jar = new JarFile(args[0])) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName().replace('/', '.');
        if (name.matches("(" + args[1] + ")\\.class")) {
          request.selectors(DiscoverySelectors.selectClass(name.replaceFirst("\\.class$", "")));
        }
      }
    }
    Runner runner = new Runner();
    LauncherFactory.create().execute(request.build(), runner);
    try (PrintWriter out = new PrintWriter(args[2], "UTF-8")) {
      runner.results.forEach(out::println);
    }
    // Some suites leave threads running.
    System.exit(0);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (test.isTest() || result.getThrowable().isPresent()) {
      results.add(result.getStatus() + " " + test.getUniqueId());
      result
          .getThrowable()
          .ifPresent(error -> System.err.println(test.getUniqueId() + ": " + error));
    }
  }
}
