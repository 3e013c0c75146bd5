package io.pandora.container.context;

import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.IsolatedLoader;
import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.model.Platform;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Objects;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * A plugin's calls to {@code DriverManager}, which shows a caller only the drivers that its own
 * loader resolves. Made from a class in the view, they reach both sides' drivers. Not API.
 */
public abstract class DriverRedirects {
  /** A driver may call DriverManager while it is being loaded. */
  private static final ThreadLocal<Boolean> LOADING = new ThreadLocal<>();

  protected abstract Connection connect(String url, Properties info) throws SQLException;

  protected abstract Driver driverFor(String url) throws SQLException;

  protected abstract Enumeration<Driver> allDrivers();

  protected abstract void deregister(Driver driver) throws SQLException;

  public static Connection getConnection(String url, Class<?> stub) throws SQLException {
    return inView(stub).connect(url, new Properties());
  }

  public static Connection getConnection(String url, Properties info, Class<?> stub)
      throws SQLException {
    return inView(stub).connect(url, info);
  }

  public static Connection getConnection(String url, String user, String password, Class<?> stub)
      throws SQLException {
    Properties info = new Properties();
    if (user != null) {
      info.setProperty("user", user);
    }
    if (password != null) {
      info.setProperty("password", password);
    }
    return inView(stub).connect(url, info);
  }

  public static Driver getDriver(String url, Class<?> stub) throws SQLException {
    return inView(stub).driverFor(url);
  }

  public static Enumeration<Driver> getDrivers(Class<?> stub) {
    return inView(stub).allDrivers();
  }

  public static Stream<Driver> drivers(Class<?> stub) {
    return Collections.list(getDrivers(stub)).stream();
  }

  public static void deregisterDriver(Driver driver, Class<?> stub) throws SQLException {
    inView(stub).deregister(driver);
  }

  private static DriverRedirects inView(Class<?> stub) {
    ModuleClassLoader plugin = Redirects.pluginOf(stub);
    ContextView view =
        ContextViews.of(plugin).viewFor(Thread.currentThread().getContextClassLoader());
    if (view.drivers != null) {
      return (DriverRedirects) view.drivers;
    }
    DriverRedirects calls;
    try {
      calls = (DriverRedirects) view.adopt(DriverCalls.class).getConstructor().newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException("the container's jar is damaged", e);
    }
    if (LOADING.get() == null) {
      LOADING.set(true);
      ClassLoader saved =
          Redirects.putOnThread(Redirects.forThreads(plugin, plugin.app.visibleLoader));
      try {
        // The JDK scans once per JVM, and that one scan must find the app's drivers.
        calls.allDrivers();
        Redirects.putOnThread(view);
        loadDrivers(view);
        view.drivers = calls;
      } finally {
        Redirects.leave(saved);
        LOADING.remove();
      }
    }
    return calls;
  }

  /** The JDK scans for drivers once, and so finds only those of a host's first guest. */
  public static void loadFor(AppClassLoader guest) {
    ClassLoader saved = Redirects.putOnThread(guest);
    try {
      loadDrivers(guest);
    } finally {
      Redirects.leave(saved);
    }
  }

  public static void deregisterAllOf(IsolatedLoader loader) {
    try {
      String name = DriverCalls.class.getName();
      Class<?> adopted = loader.defineOnce(name, Platform.bytesOf(name), null);
      DriverRedirects calls =
          adopted.asSubclass(DriverRedirects.class).getConstructor().newInstance();
      // Listing drivers loads this loader's classes of the same names, which then register too.
      calls.allDrivers();
      for (Driver driver : Collections.list(calls.allDrivers())) {
        if (driver.getClass().getClassLoader() == loader) {
          calls.deregister(driver);
        }
      }
    } catch (IOException | ReflectiveOperationException | SQLException e) {
      System.err.println("pandora: warning: cannot deregister the drivers of " + loader + ": " + e);
    }
  }

  /** A driver registers itself when it is loaded. */
  private static void loadDrivers(ClassLoader view) {
    try {
      for (Driver driver : ServiceLoader.load(Driver.class, view)) {
        Objects.requireNonNull(driver);
      }
    } catch (ServiceConfigurationError | LinkageError ignored) {
      // The JDK's own scan also stops at a broken driver without a word.
    }
  }
}
