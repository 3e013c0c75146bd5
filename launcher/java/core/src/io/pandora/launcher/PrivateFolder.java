package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** The cache holds code that will run, so only this user and root may be able to change it. */
final class PrivateFolder {
  static final boolean UNIX = File.separatorChar == '/';

  /** Whether the system's usual disks take two names that differ only in case for one. */
  static final boolean IGNORES_CASE = !UNIX || System.getProperty("os.name").startsWith("Mac");

  private static final int WRITABLE_BY_OTHERS = 0022;
  private static final String FOLDER_INSIDE = "rwxr-xr-x";

  private static final String USER = findUser();

  private PrivateFolder() {}

  /** Where programs keep this user's caches. Null if there is no such place. */
  static File usersCaches() {
    String named = System.getenv(UNIX ? "XDG_CACHE_HOME" : "LOCALAPPDATA");
    if (named != null && new File(named).isAbsolute()) {
      return new File(named);
    }
    String variable = System.getenv("HOME");
    File home = new File(variable != null ? variable : System.getProperty("user.home"));
    return UNIX && home.isAbsolute() && home.isDirectory() ? new File(home, ".cache") : null;
  }

  /** The numeric user id where /proc gives it, since a container's user may have no name. */
  static String user() {
    return USER;
  }

  private static String findUser() {
    try {
      return Files.getAttribute(Paths.get("/proc/self"), "unix:uid").toString();
    } catch (IOException | UnsupportedOperationException noProc) {
      return System.getProperty("user.name");
    }
  }

  /** Makes a folder that only this user can enter. */
  static void create(File folder) throws IOException {
    create(folder, "rwx------");
    if (!UNIX) {
      WindowsAccess.close(folder.toPath());
    }
  }

  /** Makes a folder inside the cache. Whatever the umask, no other user can change it. */
  static void createInside(File folder) throws IOException {
    if (folder.isDirectory()) {
      return;
    }
    if (canSpell(folder.getPath())) {
      create(folder, FOLDER_INSIDE);
    } else if (!folder.mkdirs() && !folder.isDirectory()) {
      throw new IOException("cannot create " + folder);
    }
  }

  /** As {@link #createInside}, but true only for the one launch that makes it. */
  static boolean claim(File folder) {
    try {
      Files.createDirectory(folder.toPath(), atMost(FOLDER_INSIDE));
      return true;
    } catch (IOException takenOrUnwritable) {
      return false;
    }
  }

  /** Makes a file that no other user can change. Returns false if there is one already. */
  static boolean createFile(File file) throws IOException {
    try {
      Files.createFile(file.toPath(), atMost("rw-r--r--"));
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } catch (AccessDeniedException e) {
      throw new IOException("no permission to create " + e.getFile(), e);
    }
  }

  /** In the POSIX locale, common in containers, the JVM turns other characters into "?". */
  static boolean canSpell(String name) {
    try {
      return name.getBytes(StandardCharsets.UTF_8).length == name.length()
          || Paths.get(name) != null;
    } catch (InvalidPathException e) {
      return false;
    }
  }

  private static FileAttribute<?>[] atMost(String permissions) {
    if (!UNIX) {
      return new FileAttribute<?>[0];
    }
    Set<PosixFilePermission> mode = PosixFilePermissions.fromString(permissions);
    return new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(mode)};
  }

  private static void create(File folder, String permissions) throws IOException {
    try {
      Files.createDirectories(folder.toPath(), atMost(permissions));
    } catch (AccessDeniedException e) {
      throw new IOException("no permission to create " + e.getFile(), e);
    } catch (FileAlreadyExistsException e) {
      throw new IOException(e.getFile() + " is not a folder", e);
    } catch (InvalidPathException e) {
      throw new IOException("the locale cannot spell this path; set LANG=C.UTF-8", e);
    }
  }

  /** Checks a link and its target: whoever owns either decides what is found there. */
  static void checkOwner(File folder) throws IOException {
    if (UNIX) {
      checkOwner(folder.toPath(), LinkOption.NOFOLLOW_LINKS);
      checkOwner(folder.toPath());
      return;
    }
    String owner = WindowsAccess.foreignOwner(folder.toPath());
    if (owner != null) {
      throw belongsTo(owner, folder.toPath());
    }
  }

  private static void checkOwner(Path path, LinkOption... options) throws IOException {
    String owner = Files.getAttribute(path, "unix:uid", options).toString();
    String user = user();
    if (!owner.equals("0")
        && !owner.equals(user)
        && !Files.getOwner(path, options).getName().equals(user)) {
      throw belongsTo(owner, path);
    }
  }

  private static IOException belongsTo(String owner, Path path) {
    return new IOException("not trusted: " + path + " belongs to another user (" + owner + ")");
  }

  static void checkPrivate(File folder) throws IOException {
    checkOwner(folder);
    Path path = folder.toPath();
    if (UNIX
        ? ((Integer) Files.getAttribute(path, "unix:mode") & WRITABLE_BY_OTHERS) != 0
        : WindowsAccess.isWritableByOthers(path)) {
      throw new IOException("not trusted: other users can write to " + folder + "; delete it");
    }
  }
}
