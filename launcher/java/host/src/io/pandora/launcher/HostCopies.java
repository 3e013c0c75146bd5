package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Has the container check the host's copies as it does the cache, and the command repair them. */
final class HostCopies implements Consumer<File> {
  private final HostPipes pipes;

  HostCopies(HostPipes pipes) {
    this.pipes = pipes;
  }

  /**
   * Gives a tree the stamps of its files, which lie under {@code prefix} in a copy.
   *
   * @param stamps the name and stamp of each file of the copy, each ended by a zero
   */
  void guard(Tree tree, String prefix, String stamps) {
    tree.repair = this;
    tree.stamps.putAll(stampsUnder(prefix, stamps));
  }

  void guard(Installation app, String stamps) {
    guard(app.app, "", stamps);
    guard(app.bundled, "sar/", stamps);
    app.app.classStamps = stampsUnder("classes/", stamps);
  }

  private static Map<String, Long> stampsUnder(String prefix, String stamps) {
    Map<String, Long> found = new HashMap<>();
    String[] words = stamps.split("\0", -1);
    for (int i = 0; i + 1 < words.length; i += 2) {
      if (words[i].startsWith(prefix) && PrivateFolder.canSpell(words[i])) {
        found.put(words[i].substring(prefix.length()), Long.valueOf(words[i + 1]));
      }
    }
    return found;
  }

  @Override
  public synchronized void accept(File damaged) {
    try {
      pipes.write(Collections.singletonList(damaged.getPath()));
      List<String> failures = pipes.read();
      if (!failures.isEmpty()) {
        throw new IOException(failures.get(0));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(new IOException("the host cannot write it: " + e, e));
    }
  }
}
