package io.pandora.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Who owns a folder on Windows, and who may write to it. The Rust module {@code access} is the
 * twin.
 */
final class WindowsAccess {
  /** The system, the administrators, two names for the owner, and two for sandboxed programs. */
  private static final String[] TRUSTED = {
    "S-1-5-18", "S-1-5-32-544", "S-1-3-0", "S-1-3-4", "S-1-15-2-1", "S-1-15-2-2"
  };

  private static final Set<AclEntryPermission> WRITING =
      EnumSet.of(
          AclEntryPermission.WRITE_DATA,
          AclEntryPermission.APPEND_DATA,
          AclEntryPermission.DELETE_CHILD,
          AclEntryPermission.DELETE,
          AclEntryPermission.WRITE_ACL,
          AclEntryPermission.WRITE_OWNER);

  private WindowsAccess() {}

  /** The owner's name if that is neither this user nor the system, or else null. */
  static String foreignOwner(Path folder) throws IOException {
    UserPrincipal owner = viewOf(folder).getOwner();
    return isTrusted(owner, folder) ? null : owner.getName();
  }

  static boolean isWritableByOthers(Path folder) throws IOException {
    List<AclEntry> entries = viewOf(folder).getAcl();
    for (AclEntry entry : entries) {
      if (isForeignWriter(entry, folder)) {
        return true;
      }
    }
    // With no list, as on a FAT disk, anyone may write.
    return entries.isEmpty();
  }

  /** A new folder has its parent's rights, which at the top of a drive let every user write. */
  static void close(Path folder) throws IOException {
    AclFileAttributeView view = viewOf(folder);
    UserPrincipal user = thisUser(folder);
    List<AclEntry> kept = new ArrayList<>();
    kept.add(
        AclEntry.newBuilder()
            .setType(AclEntryType.ALLOW)
            .setPrincipal(user != null ? user : view.getOwner())
            .setPermissions(EnumSet.allOf(AclEntryPermission.class))
            .setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT)
            .build());
    for (AclEntry entry : view.getAcl()) {
      if (isTrusted(entry.principal(), folder)) {
        kept.add(entry);
      }
    }
    view.setAcl(kept);
  }

  private static boolean isForeignWriter(AclEntry entry, Path folder) throws IOException {
    return entry.type() == AclEntryType.ALLOW
        && !Collections.disjoint(entry.permissions(), WRITING)
        && !isTrusted(entry.principal(), folder);
  }

  /**
   * The names of these accounts depend on the system's language. The JDK shows an account's
   * security id only as its hash code, or as its name if it has no other.
   */
  private static boolean isTrusted(UserPrincipal account, Path folder) throws IOException {
    for (String id : TRUSTED) {
      if (account.hashCode() == id.hashCode()) {
        return true;
      }
    }
    return account.getName().startsWith("S-1-15-") || account.equals(thisUser(folder));
  }

  /** Null for some accounts of services, which then run as the system. */
  private static UserPrincipal thisUser(Path folder) throws IOException {
    try {
      return folder
          .getFileSystem()
          .getUserPrincipalLookupService()
          .lookupPrincipalByName(PrivateFolder.user());
    } catch (UserPrincipalNotFoundException e) {
      return null;
    }
  }

  private static AclFileAttributeView viewOf(Path folder) {
    return Files.getFileAttributeView(folder, AclFileAttributeView.class);
  }
}
