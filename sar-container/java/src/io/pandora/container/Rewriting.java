package io.pandora.container;

import io.pandora.container.compat.LibraryCalls;
import io.pandora.container.context.PluginCalls;
import io.pandora.container.hosting.GuestCalls;
import io.pandora.container.loader.IsolatedLoader;
import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.model.Platform;
import io.pandora.container.rewrite.CallRewriter;
import io.pandora.container.rewrite.ClassFile;
import io.pandora.container.rewrite.Redirect;
import io.pandora.container.rewrite.RedirectTable;
import io.pandora.container.rewrite.Stub;
import java.security.ProtectionDomain;

/** Joins the tables of redirects that apply in one loader, and defines the stubs there. */
final class Rewriting implements RedirectTable {
  private static final boolean HAS_JACOCO = Platform.jvmHolds("org/jacoco/agent/rt/RT.class");

  private final IsolatedLoader loader;

  private Rewriting(IsolatedLoader loader) {
    this.loader = loader;
  }

  /** Returns the bytes to define in place of these. */
  static byte[] apply(byte[] bytes, IsolatedLoader loader, ProtectionDomain domain) {
    CallRewriter.Rewritten rewritten = CallRewriter.rewrite(bytes, new Rewriting(loader));
    if (rewritten == null) {
      return bytes;
    }
    for (Stub stub : rewritten.stubs) {
      loader.defineOnce(stub.className(), stub.toBytes(), domain);
    }
    return rewritten.bytes;
  }

  @Override
  public Redirect find(ClassFile.Member method, ClassFile caller) {
    Redirect forGuests = loader.options.confinesGuests ? GuestCalls.find(method) : null;
    boolean hasViews =
        loader instanceof ModuleClassLoader && ((ModuleClassLoader) loader).redirects;
    if (forGuests != null || !hasViews) {
      return forGuests;
    }
    Redirect forPlugins = PluginCalls.find(method, (ModuleClassLoader) loader);
    return forPlugins != null ? forPlugins : LibraryCalls.find(method, caller);
  }

  @Override
  public boolean isCovered() {
    return HAS_JACOCO;
  }

  @Override
  public Redirect within(String descriptor, Redirect redirect) {
    return LibraryCalls.within(descriptor, redirect);
  }
}
