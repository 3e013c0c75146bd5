package io.pandora.gradle;

import com.google.gson.JsonObject;
import io.pandora.protocol.Json;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.gradle.api.Project;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.DuplicatesStrategy;
import org.gradle.api.plugins.BasePlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.Sync;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.jvm.tasks.Jar;
import org.gradle.language.jvm.tasks.ProcessResources;

/** The tasks of an app, or of a library that apps use. */
final class AppTasks {
  private static final String RESOLVES_LATE =
      "The doctor learns from the compiled classes which versions to resolve";

  private final Project project;
  private final PandoraExtension extension;
  private final Planner planner;
  private final OtherPlugins others;
  private final TaskProvider<PandoraJar> jar;
  private final TaskProvider<PandoraPrepare> prepare;
  private final TaskProvider<PandoraResources> resources;
  private final TaskProvider<Sync> classes;

  AppTasks(Project project, PandoraExtension extension, Planner planner) {
    this.project = project;
    this.extension = extension;
    this.planner = planner;
    this.others = new OtherPlugins(project);
    TaskContainer tasks = project.getTasks();
    resources = tasks.register("pandoraResources", PandoraResources.class, this::setUpResources);
    prepare = tasks.register("pandoraPrepare", PandoraPrepare.class, this::setUpPrepare);
    classes = tasks.register("pandoraClasses", Sync.class, this::setUpClasses);
    jar = tasks.register("pandoraJar", PandoraJar.class, this::setUpJar);
    tasks.register("pandoraRun", PandoraRun.class, this::setUpRun);
    tasks.register("pandoraCheck", PandoraCheck.class, this::setUpCheck);
    tasks.register("pandoraDoctor", PandoraDoctor.class, this::setUpDoctor);
  }

  /** Hooks the tasks into those of other plugins, once the build file has had its say. */
  void joinBuild() {
    TaskContainer tasks = project.getTasks();
    SourceSet main = planner.main();
    new ClassPaths(project, planner).replace();
    tasks
        .named(main.getProcessResourcesTaskName(), ProcessResources.class)
        .configure(task -> task.from(resources));
    // It needs the jars of other projects, and one of those may need this project's classes.
    tasks.named(main.getClassesTaskName()).configure(task -> task.finalizedBy(prepare));
    if (others.hasSpringBoot()) {
      tasks.named(main.getClassesTaskName()).configure(task -> task.finalizedBy(classes));
    }
    Launches.wire(project, extension, planner, prepare);
    FlatGuard.wire(project, extension, planner);
    Distribution.wire(project, extension, planner, jar);
    if (others.hasSpringBoot()) {
      isolateOutputOf("bootJar");
      joinBootJar();
    } else {
      jar.configure(
          task -> task.getContents().from((Callable<Object>) () -> others.contents(main)));
    }
    if (others.makeAWar()) {
      isolateOutputOf("war");
    } else if (project.getPluginManager().hasPlugin(PandoraImage.JIB)) {
      joinJib();
    }
    if (others.makeAnApp() || extension.getMainClass().isPresent()) {
      tasks.named(BasePlugin.ASSEMBLE_TASK_NAME).configure(task -> task.dependsOn(jar));
    }
    jar.configure(task -> task.getMainClass().set(mainClass()));
    tasks.withType(PandoraRun.class).configureEach(task -> task.getMainClass().set(mainClass()));
    tasks
        .withType(PandoraDoctor.class)
        // Spring Boot's task fails in a project with no main class.
        .configureEach(
            task ->
                task.getMainClass()
                    .set(others.hasSpringBoot() ? extension.getMainClass() : mainClass()));
    if (extension.getStrict().getOrElse(false)) {
      jar.configure(task -> task.notCompatibleWithConfigurationCache(RESOLVES_LATE));
      tasks
          .withType(PandoraRun.class)
          .configureEach(task -> task.notCompatibleWithConfigurationCache(RESOLVES_LATE));
    }
  }

  private void isolateOutputOf(String name) {
    if (extension.allowsFlat(name)) {
      return;
    }
    project
        .getTasks()
        .named(name)
        .configure(
            task -> {
              Goal goal = project.getObjects().newInstance(Goal.class);
              goal.plan(
                  task,
                  planner,
                  () -> {
                    Facts facts = withClasses(forPacking(planner.facts()));
                    CommonSettings.addIfSet(facts.given(), "mainClass", extension.getMainClass());
                    return facts;
                  });
              goal.getBaseline().set(extension.getBaseline());
              goal.getOtherFiles().from((Callable<Object>) this::filesCompiledAgainst);
              task.doLast(new IsolateArchive(goal));
              if (extension.getStrict().getOrElse(false)) {
                task.notCompatibleWithConfigurationCache(RESOLVES_LATE);
              }
            });
  }

  /** Our jar is made from that of bootJar. So one that is disabled runs, but outside build/libs. */
  private void joinBootJar() {
    Jar boot = others.model();
    if (!boot.getEnabled() && jar.get().getEnabled()) {
      boot.setEnabled(true);
      boot.getDestinationDirectory().set(buildFolder().dir("pandora/boot"));
    }
    jar.get().getBootJar().set(boot.getArchiveFile());
    jar.get().getIsBootJarFlat().set(extension.allowsFlat(boot.getName()));
  }

  private void joinJib() {
    project.getConfigurations().create(PandoraImage.NO_DEPENDENCIES).setCanBeConsumed(false);
    TaskProvider<PandoraImage> image =
        project
            .getTasks()
            .register(
                "pandoraImage",
                PandoraImage.class,
                task -> {
                  setUpForClasses(task, () -> forPacking(planner.facts()));
                  task.jib = project.getExtensions().getByName("jib");
                  task.getMainClass().set(mainClass());
                  task.notCompatibleWithConfigurationCache("It changes Jib's settings");
                });
    Callable<Object> ifIsolated = () -> planner.hasPlugins() ? image : Collections.emptyList();
    for (String name : Arrays.asList("jib", "jibDockerBuild", "jibBuildTar")) {
      if (!extension.allowsFlat(name) && !extension.allowsFlat("jib")) {
        project.getTasks().named(name).configure(task -> task.dependsOn(ifIsolated));
      }
    }
  }

  private void setUpResources(PandoraResources task) {
    task.getFolder().set(buildFolder().dir("generated/pandora"));
    task.getTexts().set(project.provider(this::resourceTexts));
  }

  private Map<String, String> resourceTexts() {
    Map<String, String> texts = new TreeMap<>();
    for (JsonObject event : planner.events("resource")) {
      texts.put(Json.text(event, "name"), Json.text(event, "text"));
    }
    return texts;
  }

  private void setUpPrepare(PandoraPrepare task) {
    task.setDescription("Leaves the notes by which tests and an IDE's runs are isolated.");
    task.plannedBy(planner, () -> withTests(withClasses(planner.facts())));
    task.getJvmOptions().set(buildFolder().file("pandora/jvm-options"));
    task.getOutputs().upToDateWhen(it -> ((PandoraPrepare) it).hasNotes());
    task.mustRunAfter(planner.main().getClassesTaskName());
  }

  /** A run has one folder of classes and resources, which DevTools watches. */
  private void setUpClasses(Sync task) {
    task.from(planner.main().getOutput());
    task.into(buildFolder().dir("pandora/classes"));
    task.setDuplicatesStrategy(DuplicatesStrategy.EXCLUDE);
  }

  private void setUpJar(PandoraJar task) {
    task.setDescription("Packs the app with its isolation, as a jar for java -jar.");
    setUpForClasses(task, () -> forPacking(planner.facts()));
    task.nameWith("-pandora.jar");
    task.getIsBootJarFlat().convention(false);
    task.getManifestEntries().set(project.provider(others::manifestEntries));
  }

  private void setUpRun(PandoraRun task) {
    task.setDescription("Runs the app with its isolation.");
    setUpForClasses(task, () -> forPacking(planner.factsWithServer()));
    task.dependsOn(classes);
    task.getClassFolder().fileProvider(classes.map(Sync::getDestinationDir));
  }

  private void setUpCheck(PandoraCheck task) {
    task.setDescription("Link-checks the app's jar, and explains each finding.");
    task.plannedBy(planner, planner::factsWithServer);
    task.goal.getBaseline().set(extension.getBaseline());
    task.getArchiveFile().convention(jar.flatMap(PandoraJar::getArchiveFile));
  }

  private void setUpDoctor(PandoraDoctor task) {
    task.setDescription("Finds version conflicts, and their cures.");
    setUpForClasses(
        task, () -> others.withDeployables(forPacking(planner.factsWithServer()), extension));
    task.getCommand().set(project.provider(() -> PandoraDoctor.commandFor(project)));
    task.goal.getOtherFiles().from(project.getConfigurations().named(Configurations.COMPILE));
    task.notCompatibleWithConfigurationCache(RESOLVES_LATE);
  }

  private void setUpForClasses(GoalTask task, Supplier<Facts> facts) {
    task.plannedBy(planner, () -> withClasses(facts.get()));
    task.dependsOn(planner.main().getOutput());
    task.goal.getBaseline().set(extension.getBaseline());
    task.goal.getOtherFiles().from((Callable<Object>) this::filesCompiledAgainst);
  }

  private List<Object> filesCompiledAgainst() {
    List<Object> files = new ArrayList<>();
    if (planner.isolates()) {
      files.add(project.getConfigurations().getByName(Configurations.COMPILE));
    }
    return files;
  }

  private Facts withClasses(Facts facts) {
    facts.setFolders("classes", planner.main().getOutput());
    facts.setFolders("test-classes", new ArrayList<>());
    return facts;
  }

  /** A test may be shown more of a plugin's jars than the app is. */
  private Facts withTests(Facts facts) {
    List<File> tests = new ArrayList<>();
    if (planner.isolates()) {
      Graphs.testsOf(project).forEach(each -> tests.addAll(each.getOutput().getFiles()));
    }
    facts.setFolders("test-classes", tests);
    return facts;
  }

  private Facts forPacking(Facts facts) {
    CommonSettings.addIfSet(facts.given(), "thin", extension.getThin());
    CommonSettings.addIfSet(facts.given(), "strict", extension.getStrict());
    CommonSettings.addIfSet(facts.given(), "noCheck", extension.getNoCheck());
    facts.json.getAsJsonObject("settings").add("spring-boot", others.springBootSettings());
    return facts;
  }

  private Provider<String> mainClass() {
    return extension.getMainClass().isPresent() ? extension.getMainClass() : others.mainClass();
  }

  private DirectoryProperty buildFolder() {
    return project.getLayout().getBuildDirectory();
  }
}
