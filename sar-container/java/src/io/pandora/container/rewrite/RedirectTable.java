package io.pandora.container.rewrite;

/** Tells the rewriter which calls of one class to redirect. */
public interface RedirectTable {
  /** Null if calls to this method are left alone. */
  Redirect find(ClassFile.Member method, ClassFile caller);

  /** What a redirect from {@link #find} becomes inside a method with this descriptor. */
  Redirect within(String descriptor, Redirect redirect);

  /** Whether JaCoCo's agent measures the rewritten classes. */
  default boolean isCovered() {
    return false;
  }
}
