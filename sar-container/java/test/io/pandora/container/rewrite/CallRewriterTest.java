package io.pandora.container.rewrite;

import static java.util.Arrays.asList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.pandora.container.model.Streams;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Each rewritten class is defined and run, so the JVM's verifier judges it. */
public class CallRewriterTest {
  private static final List<String> EVENTS = new ArrayList<>();

  /** What the callers below call. */
  public static class Target {
    public Target(String text) {
      EVENTS.add("new " + text);
    }

    public static String greet(String name) {
      return "hello " + name;
    }

    public static String find(String name) {
      return "no loader";
    }

    public static String find(String name, ClassLoader loader) {
      return name + " in " + loader;
    }

    public String name() {
      return "target";
    }

    public static void fail() {
      throw new UnsupportedOperationException();
    }
  }

  public static final class Hooks {
    private Hooks() {}

    public static String greet(String name, Class<?> stub) {
      return name + " from " + stub.getClassLoader();
    }

    public static String name(Target receiver, Class<?> stub) {
      return "not " + receiver.name();
    }

    public static ClassLoader enter(Class<?> stub) {
      EVENTS.add("enter");
      return stub.getClassLoader();
    }

    public static void leave(ClassLoader saved) {
      EVENTS.add("leave " + saved);
    }
  }

  private static final class Table implements RedirectTable {
    @Override
    public Redirect find(ClassFile.Member method, ClassFile caller) {
      if (!method.owner.equals(Redirect.internalName(Target.class))) {
        return null;
      }
      switch (method.name) {
        case "greet":
          return Redirect.replaceStatic(Hooks.class);
        case "name":
          return Redirect.replace(Hooks.class, Target.class);
        case "find":
          return Redirect.passLoader(Hooks.class, "enter");
        default:
          return Redirect.surround(Hooks.class, "enter");
      }
    }

    @Override
    public Redirect within(String descriptor, Redirect redirect) {
      return redirect;
    }
  }

  private static final class Sandbox extends ClassLoader {
    Sandbox() {
      super(Target.class.getClassLoader());
    }

    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }

    @Override
    public String toString() {
      return "sandbox";
    }
  }

  private static byte[] bytesOf(Class<?> type) throws IOException {
    return Streams.read(type.getResourceAsStream("/" + Redirect.internalName(type) + ".class"), 0);
  }

  private static Object run(Class<?> caller) throws Exception {
    EVENTS.clear();
    CallRewriter.Rewritten rewritten = CallRewriter.rewrite(bytesOf(caller), new Table());
    Sandbox sandbox = new Sandbox();
    rewritten.stubs.forEach(stub -> sandbox.define(stub.toBytes()));
    return ((Supplier<?>) sandbox.define(rewritten.bytes).getConstructor().newInstance()).get();
  }

  public static class Plain implements Supplier<Object> {
    @Override
    public Object get() {
      return asList(Target.greet("a"), Target.greet("b"), new Target("").name(), Target.find("c"));
    }
  }

  @Test
  void callsReachTheirHooks() throws Exception {
    assertEquals(
        asList("a from sandbox", "b from sandbox", "not target", "c in sandbox"), run(Plain.class));
  }

  public static class References implements Supplier<Object> {
    @Override
    public Object get() {
      Function<String, String> unbound = Target::greet;
      Supplier<String> bound = new Target("")::name;
      Function<String, String> serializable =
          (Function<String, String> & Serializable) Target::greet;
      return asList(unbound.apply("a"), bound.get(), serializable.apply("b"));
    }
  }

  @Test
  void methodReferencesAreRedirectedUnlessSerializable() throws Exception {
    assertEquals(asList("a from sandbox", "not target", "hello b"), run(References.class));
  }

  public static class Branching implements Supplier<Object> {
    @Override
    public Object get() {
      return new Target(hashCode() == System.identityHashCode(this) ? "yes" : "no");
    }
  }

  @Test
  void aConstructorIsSurroundedThoughItsArgumentsBranch() throws Exception {
    assertInstanceOf(Target.class, run(Branching.class));
    assertEquals(asList("enter", "new yes", "leave sandbox"), EVENTS);
  }

  public static class Failing implements Supplier<Object> {
    @Override
    public Object get() {
      Target.fail();
      return "";
    }
  }

  @Test
  void aSurroundedCallThatThrowsStillLeaves() {
    assertThrows(UnsupportedOperationException.class, () -> run(Failing.class));
    assertEquals(asList("enter", "leave sandbox"), EVENTS);
  }

  public static class Switching implements Supplier<Object> {
    @Override
    public Object get() {
      long sum = 1L << 40;
      for (int i = 0; i < 3000; i += 1000) {
        switch (i) {
          case 0:
          case 1:
          case 2:
            sum += 1;
            break;
          default:
            sum += 10;
        }
        switch (i) {
          case 1000:
          case 1_000_000:
            sum += 100;
            break;
          default:
            sum += 1000;
        }
      }
      return Target.greet(Long.toString(sum - (1L << 40)));
    }
  }

  @Test
  void aCallIsFoundBehindInstructionsAndConstantsOfOddSizes() throws Exception {
    assertEquals("2121 from sandbox", run(Switching.class));
  }

  @Test
  void aClassWithNoSuchCallOrACutOneStaysAsItIs() throws IOException {
    assertNull(CallRewriter.rewrite(bytesOf(Sandbox.class), new Table()));
    byte[] whole = bytesOf(Plain.class);
    for (int length = 0; length < new ClassFile(whole).methodsStart(); length++) {
      assertNull(CallRewriter.rewrite(Arrays.copyOf(whole, length), new Table()));
    }
  }

  @Test
  void theFilterMatchesOnlyWholeConstants() throws IOException {
    byte[] bytes = bytesOf(Plain.class);
    assertTrue(new ConstantFilter(asList("other", "greet")).matches(bytes));
    assertFalse(new ConstantFilter(asList("gree", "greed")).matches(bytes));
    assertFalse(new ConstantFilter(asList("greet")).matches(new byte[3]));
  }
}
