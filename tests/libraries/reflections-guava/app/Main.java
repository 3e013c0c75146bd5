package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.reflections.Reflections;
import org.reflections.scanners.ResourcesScanner;
import org.reflections.scanners.SubTypesScanner;
import org.reflections.scanners.TypeAnnotationsScanner;

/** Scans the app's classes and resources. The app's Guava is too old for it. */
public class Main {
  @Retention(RetentionPolicy.RUNTIME)
  public @interface Task {}

  public interface Step {}

  @Task
  public static class Pack implements Step {}

  public static void main(String[] args) throws Exception {
    start();
    Reflections index =
        new Reflections(
            "app", new SubTypesScanner(), new TypeAnnotationsScanner(), new ResourcesScanner());
    say("steps", index.getSubTypesOf(Step.class));
    say("tasks", index.getTypesAnnotatedWith(Task.class));
    say("resources", index.getResources(java.util.regex.Pattern.compile(".*\\.step")));
    end();
  }
}
