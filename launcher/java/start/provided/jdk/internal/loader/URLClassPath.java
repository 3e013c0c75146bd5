package jdk.internal.loader;

import java.net.URL;
import java.util.Enumeration;

/** What the start jar uses of the JDK's class. JDK 24 dropped the parameter {@code check}. */
public class URLClassPath {
  URLClassPath(String classPath, boolean skipCanonicalization) {}

  public void addURL(URL url) {}

  public URL[] getURLs() {
    return null;
  }

  public Resource getResource(String name) {
    return null;
  }

  public Resource getResource(String name, boolean check) {
    return null;
  }

  public URL findResource(String name) {
    return null;
  }

  public URL findResource(String name, boolean check) {
    return null;
  }

  public Enumeration<URL> findResources(String name) {
    return null;
  }

  public Enumeration<URL> findResources(String name, boolean check) {
    return null;
  }
}
