package org.apache.catalina.loader;

import java.net.URL;
import java.net.URLClassLoader;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.WebResourceRoot;

public class ParallelWebappClassLoader extends URLClassLoader {
  protected WebResourceRoot resources;

  public ParallelWebappClassLoader(ClassLoader parent) {
    super(new URL[0], parent);
  }

  public native void start() throws LifecycleException;

  public native void stop() throws LifecycleException;

  public native String getContextName();

  protected native boolean filter(String name, boolean isClassName);
}
