package io.pandora.container;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** The files of an app, a sar or a plugin, by their names in it. */
final class Tree {
  /** The archive or folder as the user knows it. */
  final String origin;

  private final String prefix;
  private final SortedMap<String, File> files;
  private final Map<String, Long> crcs;

  private Tree(
      String origin, String prefix, SortedMap<String, File> files, Map<String, Long> crcs) {
    this.origin = origin;
    this.prefix = prefix;
    this.files = files;
    this.crcs = crcs;
  }

  @SuppressWarnings("unchecked") // The protocol fixes the types.
  static Tree fromWire(Object wire) {
    Map<String, Object> map = (Map<String, Object>) wire;
    return map == null
        ? null
        : new Tree(
            (String) map.get("origin"),
            "",
            (SortedMap<String, File>) map.get("files"),
            (Map<String, Long>) map.get("crcs"));
  }

  Tree folder(String name) {
    return new Tree(origin, prefix + name + "/", files, crcs);
  }

  /** The names of all files, in order. */
  List<String> names() {
    List<String> names = new ArrayList<>();
    for (String name : files.subMap(prefix, prefix + Character.MAX_VALUE).keySet()) {
      names.add(name.substring(prefix.length()));
    }
    return names;
  }

  File file(String name) {
    return files.get(prefix + name);
  }

  /** Null for a file that lay in a folder. */
  Long crc(String name) {
    return crcs.get(prefix + name);
  }

  String label(String name) {
    return origin + ": " + prefix + name;
  }
}
