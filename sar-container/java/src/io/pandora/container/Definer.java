package io.pandora.container;

import io.pandora.container.context.PluginCalls;
import io.pandora.container.hosting.GuestCalls;
import io.pandora.container.loader.DefineHook;
import io.pandora.container.loader.IsolatedLoader;
import io.pandora.container.model.LaunchOptions;
import io.pandora.container.model.Platform;
import io.pandora.container.rewrite.ConstantFilter;
import io.pandora.container.source.Hit;
import io.pandora.container.startup.Recorder;
import io.pandora.container.startup.TrainingLinker;
import java.io.File;
import java.io.IOException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;

/** Defines each class: it rewrites the redirected calls, and tells the recorder and the linker. */
final class Definer implements DefineHook {
  /** It links each loader's classes by itself when it records for an AOT cache. */
  private static final int FIRST_JAVA_TO_LINK_ALL = 25;

  private final LaunchOptions options;

  /** Null unless this launch stores the classes that it loads. */
  private final Recorder recorder;

  /** Null unless this is a training run on an earlier Java. */
  private final TrainingLinker linker;

  /** Made at the first class that may need rewriting. Two threads may each make an equal one. */
  private volatile ConstantFilter filter;

  Definer(LaunchOptions options) {
    this.options = options;
    File folder = options.hotClassesToWrite;
    this.recorder = folder == null ? null : new Recorder(folder);
    this.linker =
        options.isTraining && Platform.JAVA < FIRST_JAVA_TO_LINK_ALL ? new TrainingLinker() : null;
  }

  @Override
  public Class<?> define(IsolatedLoader loader, String name, Hit hit) throws IOException {
    byte[] original = hit.bytes();
    ProtectionDomain domain = loader.prepareDomain(name, hit);
    boolean mayRedirect = loader.rewritesCalls() && filter().matches(original);
    byte[] bytes = mayRedirect ? Rewriting.apply(original, loader, domain) : original;
    Class<?> defined = loader.defineFrom(name, hit, bytes, domain);
    if (recorder != null) {
      recorder.add(loader, name, hit, original);
    }
    if (linker != null) {
      linker.add(defined);
    }
    return defined;
  }

  private ConstantFilter filter() {
    if (filter == null) {
      List<String> names = new ArrayList<>(PluginCalls.calledNames());
      if (options.confinesGuests) {
        names.addAll(GuestCalls.calledNames());
      }
      filter = new ConstantFilter(names);
    }
    return filter;
  }
}
