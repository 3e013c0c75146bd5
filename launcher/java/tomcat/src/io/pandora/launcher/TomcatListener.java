package io.pandora.launcher;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.catalina.Container;
import org.apache.catalina.ContainerEvent;
import org.apache.catalina.ContainerListener;
import org.apache.catalina.LifecycleEvent;
import org.apache.catalina.LifecycleListener;
import org.apache.catalina.Server;
import org.apache.catalina.Service;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.loader.WebappLoader;

/**
 * In Tomcat's {@code <Server>}, starts the sar before any web app, and stops it after the last. Not
 * API, but for its name and its attribute.
 */
public final class TomcatListener implements LifecycleListener, ContainerListener {
  private static final List<String> STOCK_LOADERS =
      Arrays.asList(
          "org.apache.catalina.loader.ParallelWebappClassLoader",
          "org.apache.catalina.loader.WebappClassLoader");

  /** Tomcat makes each web app's loader by reflection, so that must find the sar here. */
  static volatile SharedSar sar;

  /** The jars and folders of Tomcat's lib/. */
  static volatile List<File> libraries;

  /** Where the user has named the sar, for messages. */
  private String settingInUse = Installation.LOCATION_OPTION;

  /** The optional attribute {@code location}, which {@code pandora.location} overrides. */
  public void setLocation(String location) {
    File base = new File(System.getProperty("catalina.base", "."));
    File file = new File(location).isAbsolute() ? new File(location) : new File(base, location);
    if (Installation.offerLocation(file.getPath())) {
      settingInUse = "the Listener's location in server.xml";
    }
  }

  @Override
  public void lifecycleEvent(LifecycleEvent event) {
    Object source = event.getSource();
    boolean starts = event.getType().equals("before_start");
    if (starts && source instanceof Server) {
      start();
      for (Service service : ((Server) source).findServices()) {
        watch(service.getContainer());
      }
    } else if (starts && source instanceof StandardContext && sar != null) {
      giveLoader((StandardContext) source);
    } else if (starts) {
      new Refusal(
              "the TomcatListener is misplaced.\nPut it directly inside <Server>, in server.xml.")
          .showAndExit();
    } else if (source instanceof Server && event.getType().equals("after_stop") && sar != null) {
      sar.stopAll();
    }
  }

  private void start() {
    ClassLoader common = TomcatListener.class.getClassLoader();
    URL[] urls =
        common instanceof URLClassLoader ? ((URLClassLoader) common).getURLs() : new URL[0];
    try {
      URL own = TomcatListener.class.getProtectionDomain().getCodeSource().getLocation();
      Installation installed = Installation.ofSharedSar(settingInUse, files(new URL[] {own}));
      libraries = files(urls);
      ContainerCall call = ContainerCall.forManyApps(installed, Collections.emptyList(), libraries);
      call.defineAppClassesWith(name -> load(common, name));
      sar = SharedSar.start(call);
    } catch (Refusal refusal) {
      refusal.showAndExit();
    }
  }

  private static Class<?> load(ClassLoader loader, String name) {
    try {
      return loader.loadClass(name);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  /** Leaves out what is no file, such as the jars of a WAR that Tomcat has not unpacked. */
  static List<File> files(URL[] urls) {
    List<File> files = new ArrayList<>();
    for (URL url : urls) {
      try {
        if (url.getProtocol().equals("file")) {
          files.add(new File(url.toURI()));
        }
      } catch (URISyntaxException unescaped) {
        files.add(new File(url.getPath()));
      }
    }
    files.removeIf(file -> !file.exists());
    return files;
  }

  @Override
  public void containerEvent(ContainerEvent event) {
    if (event.getType().equals("addChild")) {
      watch((Container) event.getData());
    }
  }

  private void watch(Container container) {
    if (container instanceof StandardContext) {
      container.addLifecycleListener(this);
    } else {
      container.addContainerListener(this);
      for (Container child : container.findChildren()) {
        watch(child);
      }
    }
  }

  private static void giveLoader(StandardContext context) {
    if (context.getLoader() == null) {
      WebappLoader loader = new WebappLoader();
      loader.setDelegate(context.getDelegate());
      context.setLoader(loader);
    }
    Object loader = context.getLoader();
    String kind = loader instanceof WebappLoader ? ((WebappLoader) loader).getLoaderClass() : "";
    if (STOCK_LOADERS.contains(kind)) {
      ((WebappLoader) loader).setLoaderClass(TomcatLoader.class.getName());
    } else if (!kind.equals(TomcatLoader.class.getName())) {
      System.err.println(
          "pandora: warning: " + context + " has a <Loader> of its own, and so sees no plugin");
    }
  }
}
