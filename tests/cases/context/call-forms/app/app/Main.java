package app;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;

public final class Main {
  public static void main(String[] args) throws Exception {
    Thread thread = Thread.currentThread();
    plugin.Calls.report();
    thread.setContextClassLoader(new URLClassLoader(new URL[0], null));
    System.out.println(
        "foreign loader as it is: "
            + plugin.Calls.saveAndRestore().equals(thread.getContextClassLoader()));
    thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
    plugin.Calls.saveAndRestore().loadClass("app.Main");
    System.out.println(
        "system loader restored: "
            + ClassLoader.getSystemClassLoader().equals(thread.getContextClassLoader()));
    Package own = plugin.Calls.class.getPackage();
    System.out.println(
        "signers: "
            + plugin.Calls.class.getSigners().length
            + ", sealed: "
            + own.isSealed()
            + ", version: "
            + own.getImplementationVersion());
    thread.setContextClassLoader(new URLClassLoader(new URL[0], Main.class.getClassLoader()));
    WeakReference<ClassLoader> child = new WeakReference<>(thread.getContextClassLoader());
    plugin.Calls.saveAndRestore();
    thread.setContextClassLoader(Main.class.getClassLoader());
    System.gc();
    System.out.println("view collected: " + (child.get() == null));
    System.out.println("switched off: " + plain.Plain.loader().equals(Main.class.getClassLoader()));
  }
}
