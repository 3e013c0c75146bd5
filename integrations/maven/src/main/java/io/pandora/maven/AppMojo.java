package io.pandora.maven;

import java.io.File;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugins.annotations.Parameter;
import org.codehaus.plexus.configuration.PlexusConfiguration;

/** The goals that describe the project as an app. */
abstract class AppMojo extends PandoraMojo {
  /** The main class. By default the property start-class, or else the one that is found. */
  @Parameter(property = "pandora.mainClass", defaultValue = "${start-class}")
  String mainClass;

  /**
   * The dependencies that each get a private plugin: group:artifact, or an element with an {@code
   * artifact} and that plugin's own lists.
   */
  @Parameter PlexusConfiguration isolate;

  /** Packages that the isolated dependencies export, beyond those that are derived. */
  @Parameter List<String> exportPackages;

  /** Packages that each isolated dependency takes from the app, beyond those that are derived. */
  @Parameter List<String> importPackages;

  /** Coordinates whose version replaces any other of that artifact in every plugin. */
  @Parameter List<String> override;

  /** What to leave out of every plugin, as group:artifact. */
  @Parameter List<String> exclude;

  /** Whether the app has its provided dependencies, as with Spring Boot's plugin. */
  @Parameter(defaultValue = "true")
  boolean includeProvided;

  /** Whether it has its optional dependencies. By default it does, unless it is on Boot 4. */
  @Parameter Boolean includeOptional;

  /** The home of the JDK that the app will run on. By default, the one that compiles it. */
  @Parameter(property = "pandora.jdk")
  File jdk;

  /** Plugin names, each with its minimum version. */
  @Parameter Map<String, String> uses;

  /**
   * The steps that may test or pack the app with no isolation, each by its plugin's prefix or its
   * execution's id.
   */
  @Parameter List<String> allowFlat;

  /** What to open to the app, as module/package. */
  @Parameter List<String> addOpens;

  /** Whether the app uses JNI or the foreign function API. */
  @Parameter Boolean enableNativeAccess;
}
