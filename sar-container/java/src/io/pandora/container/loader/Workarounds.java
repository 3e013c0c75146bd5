package io.pandora.container.loader;

import io.pandora.container.source.Hits;
import java.io.File;

/** The points at which a lookup depends on a particular library. Any thread may call them. */
public interface Workarounds {
  /** The pattern of the packages that every plugin imports without saying so. */
  String defaultImport();

  /** Called, with no lock of the lookup held, when a plugin is about to get an app's class. */
  void beforePluginUses(String className, AppClassLoader app);

  /** The class beside which a library generates a class of this name, or null. */
  String originOfGenerated(String className);

  /** Whether code that tests generate into a plugin's loader links to this package of the app. */
  boolean isTestTool(String folder);

  /** Whether a library keeps lists of providers in this folder, each named after an interface. */
  boolean holdsProviderLists(String folder);

  /** The provider's class, in a line of such a list that has no comment. */
  String providerIn(String line);

  /** Adds the part of a library's own list of classes that a plugin shows to the receiver. */
  void offerClassList(String name, ModuleClassLoader plugin, IsolatedLoader receiver, Hits hits);

  /** A class of the library that reads this resource as a list of classes, or null. */
  String readerOfClassList(String name);

  /** Whether the resource configures logging, which each side must do by its own file. */
  boolean isLoggingConfig(String name);

  /**
   * Whether this class of a test runner takes types of a language's runtime, which is the app's.
   */
  boolean linksToAppsRuntime(String className);

  /** Tells a library that asks where the app lies of its jar. No class is defined yet. */
  void showHome(AppClassLoader app, File jar);

  /** Why a library of this app would act differently in the JVM's own loader, or null. */
  String objectionToJvmLoader(AppClassLoader app);

  /** Whether the code that asks for a loader's URLs lists their files, and takes a jar: URL. */
  boolean isScanningRoots();
}
