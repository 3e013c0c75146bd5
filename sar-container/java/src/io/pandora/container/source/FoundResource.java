package io.pandora.container.source;

import java.io.File;
import java.util.ArrayList;
import java.util.List;

/**
 * The result of a resource lookup, kept for the next. A jar never changes, so it holds for as long
 * as no class folder has gained or lost a file of that name.
 */
public final class FoundResource {
  public final List<Hit> hits;

  /** False if the lookup stopped at the first hit. */
  private final boolean isComplete;

  private final List<File> present = new ArrayList<>(0);
  private final List<File> absent = new ArrayList<>(0);

  /** Whether every folder lies in the cache, where only a cleaner changes it. */
  private boolean isAllCached = true;

  private final RecentCheck check = new RecentCheck();

  /** Only an app has class folders. */
  public FoundResource(String name, Hits found, ClassPath ofApp) {
    this.hits = found.list;
    this.isComplete = !found.isFull();
    for (FolderSource folder : ofApp.folders()) {
      File file = new File(folder.file, name);
      (file.exists() ? present : absent).add(file);
      isAllCached &= folder.isCached();
    }
  }

  /** Whether it still answers a lookup of all hits, or of the first. */
  public boolean answers(boolean wantsAll) {
    if (wantsAll && !isComplete) {
      return false;
    }
    if (isAllCached && check.holds()) {
      return true;
    }
    for (File file : present) {
      if (!file.exists()) {
        return false;
      }
    }
    for (File file : absent) {
      if (file.exists()) {
        return false;
      }
    }
    check.renew();
    return true;
  }
}
