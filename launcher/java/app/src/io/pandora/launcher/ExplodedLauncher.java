package io.pandora.launcher;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.TreeMap;

/**
 * Starts an app whose jar lies exploded on the class path. Dockerfiles name a launcher of Spring
 * Boot's for that, so an extraction has empty classes of those names that inherit this {@code
 * main}. Not API.
 */
public class ExplodedLauncher {
  private static final int MAGIC = 0xcafebabe;
  private static final int JAVA_8 = 52;
  private static final int TEXT_TAG = 1;
  private static final int CLASS_TAG = 7;

  /** Before Spring Boot 3.2, and since. */
  private static final String[] PACKAGES = {
    "org/springframework/boot/loader/", "org/springframework/boot/loader/launch/"
  };

  protected ExplodedLauncher() {}

  /** Launches the app. */
  public static void main(String[] args) throws Throwable {
    SarLauncher.main(args);
  }

  /** The same, with {@code loader.path}. */
  public static class WithLoaderPath {
    protected WithLoaderPath() {}

    /** Launches the app. */
    public static void main(String[] args) throws Throwable {
      System.setProperty(SarLauncher.READS_LOADER_PATH, "true");
      SarLauncher.main(args);
    }
  }

  /** The class files, by their paths. */
  static Map<String, byte[]> aliases() throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    for (String folder : PACKAGES) {
      addSubclass(files, folder + "JarLauncher", ExplodedLauncher.class);
      addSubclass(files, folder + "PropertiesLauncher", WithLoaderPath.class);
    }
    return files;
  }

  private static void addSubclass(Map<String, byte[]> files, String name, Class<?> parent)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(MAGIC);
    out.writeInt(JAVA_8);
    // The pool counts from 1: this class's name, this class, the parent's name, the parent.
    out.writeShort(5);
    int index = 1;
    for (String each : new String[] {name, parent.getName().replace('.', '/')}) {
      out.writeByte(TEXT_TAG);
      out.writeUTF(each);
      out.writeByte(CLASS_TAG);
      out.writeShort(index);
      index += 2;
    }
    out.writeShort(Modifier.PUBLIC);
    out.writeShort(2);
    out.writeShort(4);
    // Four counts of nothing: interfaces, fields, methods and attributes.
    out.writeLong(0);
    files.put(name + ".class", bytes.toByteArray());
  }
}
