package io.pandora.container;

import io.pandora.container.ClassFile.Op;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.ProtectionDomain;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Points a class's redirected calls at stubs as the class is defined. Every instruction keeps its
 * length and the class gains only constants, so offsets, members and serial ids stay as they were.
 */
final class CallRewriter {
  private static final int REF_INVOKE_STATIC = 6;
  private static final int UNINITIALIZED = 8;
  private static final int OBJECT = 7;

  /** The opcode that each kind of method handle stands for (JVMS 5.4.3.5), if we redirect it. */
  private static final int[] OPCODE_OF_HANDLE = {
    0, 0, 0, 0, 0, Op.INVOKEVIRTUAL, Op.INVOKESTATIC, 0, Op.INVOKESPECIAL, Op.INVOKEINTERFACE
  };

  private static final String[][] TELLTALES_BY_LENGTH = new String[64][0];

  static {
    for (String name : Redirect.telltales()) {
      String[] known = TELLTALES_BY_LENGTH[name.length()];
      TELLTALES_BY_LENGTH[name.length()] = Arrays.copyOf(known, known.length + 1);
      TELLTALES_BY_LENGTH[name.length()][known.length] = name;
    }
  }

  private final ClassFile file;
  private final byte[] patched;
  private final ConstantPool added;
  private final Redirect[] redirects;
  private final Map<String, Integer> stubConstants = new HashMap<>();
  private final List<Stub> stubs = new ArrayList<>();

  private CallRewriter(ClassFile file, IsolatedLoader loader) {
    this.file = file;
    this.patched = file.bytes.clone();
    this.added = new ConstantPool(file.constants.length);
    this.redirects = new Redirect[file.constants.length];
    for (int i = 1; i < redirects.length; i++) {
      if (file.tag(i) == ClassFile.METHOD || file.tag(i) == ClassFile.INTERFACE_METHOD) {
        redirects[i] = Redirect.of(file.member(i), file, loader);
      }
    }
  }

  static byte[] rewrite(byte[] bytes, IsolatedLoader loader, ProtectionDomain domain) {
    try {
      ClassFile file = new ClassFile(bytes);
      return hasTelltale(file) ? new CallRewriter(file, loader).rewrite(loader, domain) : bytes;
    } catch (IndexOutOfBoundsException | IOException damaged) {
      // The JVM reports a damaged class better than we could.
      return bytes;
    }
  }

  private byte[] rewrite(IsolatedLoader loader, ProtectionDomain domain) throws IOException {
    int at = file.methodsStart() + 2;
    for (int count = file.u2(at - 2); count > 0; count--, at = file.skipAttributes(at + 6)) {
      int code = file.attribute(at + 6, "Code");
      if (code >= 0) {
        rewriteCode(code + 8, code + 8 + file.s4(code + 4), file.text(file.u2(at + 4)));
      }
    }
    int bootstraps = file.attribute(at, "BootstrapMethods");
    if (bootstraps >= 0) {
      rewriteMethodReferences(bootstraps);
    }
    if (stubs.isEmpty() || added.count() > 0xffff) {
      return file.bytes;
    }
    for (Stub stub : stubs) {
      stub.defineIn(loader, domain);
    }
    put(8, added.count());
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(patched, 0, file.poolEnd);
    out.write(added.bytes());
    out.write(patched, file.poolEnd, patched.length - file.poolEnd);
    return out.toByteArray();
  }

  private static boolean hasTelltale(ClassFile file) {
    for (int i = 1; i < file.constants.length; i++) {
      if (file.tag(i) == ClassFile.UTF8 && file.first(i) < TELLTALES_BY_LENGTH.length) {
        for (String name : TELLTALES_BY_LENGTH[file.first(i)]) {
          if (file.textIs(i, name)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private void rewriteCode(int start, int end, String descriptor) throws IOException {
    Deque<Integer> pendingNews = new ArrayDeque<>();
    Map<Integer, Integer> initByNew = new HashMap<>();
    boolean regular = true;
    for (int at = start, length; at < end; at += length) {
      int op = file.u1(at);
      length = file.instructionLength(start, at);
      if (length <= 0) {
        throw new IOException("an instruction has no length");
      }
      if (op == Op.NEW) {
        pendingNews.push(at);
      } else if (op == Op.INVOKESPECIAL) {
        // Anything else is super.method(), which an override must still be able to call.
        int method = file.u2(at + 1);
        Integer created = pendingNews.peek();
        if (file.textIs(file.first(file.second(method)), "<init>")) {
          if (created != null && file.u2(created + 1) == file.first(method)) {
            pendingNews.pop();
            if (redirects[method] != null && file.u1(created + 3) == Op.DUP) {
              initByNew.put(created, at);
            }
          } else if (redirects[method] != null && !initByNew.isEmpty()) {
            // One `new` with two constructor calls, which javac never writes.
            regular = false;
          }
        }
      } else if (op >= Op.INVOKEVIRTUAL && op <= Op.INVOKEINTERFACE) {
        int method = file.u2(at + 1);
        if (redirects[method] != null) {
          replace(at, length, Op.INVOKESTATIC);
          put(at + 1, stubFor(redirects[method].within(descriptor), method, op, 0));
        }
      }
    }
    if (regular && !initByNew.isEmpty()) {
      rewriteConstructions(start, end, initByNew);
    }
  }

  /** {@code new; dup; ...; <init>} becomes {@code null; dup; ...; stub}, which takes both nulls. */
  private void rewriteConstructions(int start, int end, Map<Integer, Integer> initByNew)
      throws IOException {
    for (Map.Entry<Integer, Integer> pair : initByNew.entrySet()) {
      int init = pair.getValue();
      replace(pair.getKey(), 3, Op.ACONST_NULL);
      replace(init, 3, Op.INVOKESTATIC);
      int method = file.u2(init + 1);
      put(init + 1, stubFor(redirects[method], method, Op.INVOKESPECIAL, 2));
    }
    int frames = file.attribute(end + 2 + 8 * file.u2(end), "StackMapTable");
    int at = frames + 2;
    // Frames between the two (JVMS 4.7.4) must now call the value an object of its class.
    for (int count = frames < 0 ? 0 : file.u2(frames); count > 0; count--) {
      int kind = file.u1(at);
      at += kind >= 247 ? 3 : 1;
      if (kind == 255) {
        at = retype(at + 2, file.u2(at), start, initByNew);
        at = retype(at + 2, file.u2(at), start, initByNew);
      } else {
        int types = kind >= 252 ? kind - 251 : kind >= 64 && kind <= 247 ? 1 : 0;
        at = retype(at, types, start, initByNew);
      }
    }
  }

  private int retype(int first, int count, int code, Map<Integer, Integer> initByNew) {
    int at = first;
    for (int i = 0; i < count; i++, at += file.u1(at) >= OBJECT ? 3 : 1) {
      if (file.u1(at) == UNINITIALIZED && initByNew.containsKey(code + file.u2(at + 1))) {
        patched[at] = OBJECT;
        put(at + 1, file.u2(code + file.u2(at + 1) + 1));
      }
    }
    return at;
  }

  /** Serializable references have more arguments and stay: their target is part of their form. */
  private void rewriteMethodReferences(int table) throws IOException {
    int at = table + 2;
    for (int index = 0; index < file.u2(table); index++, at += 4 + 2 * file.u2(at + 2)) {
      if (file.u2(at + 2) != 3 || file.tag(file.u2(at + 6)) != ClassFile.METHOD_HANDLE) {
        continue;
      }
      int handle = file.constants[file.u2(at + 6)];
      int opcode = OPCODE_OF_HANDLE[file.u1(handle + 1)];
      int method = file.u2(handle + 2);
      if (opcode != 0 && redirects[method] != null) {
        int stub = stubFor(redirects[method], method, opcode, 0);
        put(at + 6, added.methodHandle(REF_INVOKE_STATIC, stub));
        if (opcode == Op.INVOKEVIRTUAL || opcode == Op.INVOKEINTERFACE) {
          captureAs(index, file.member(method).owner);
        }
      }
    }
  }

  /** A receiver may be captured as a subclass, but a static method's argument may not. */
  private void captureAs(int bootstrap, String type) throws IOException {
    for (int i = 1; i < file.constants.length; i++) {
      if (file.tag(i) == ClassFile.INVOKE_DYNAMIC && file.first(i) == bootstrap) {
        String descriptor = file.text(file.second(file.second(i)));
        if (descriptor.startsWith("(L")) {
          String widened = "(L" + type + descriptor.substring(descriptor.indexOf(';'));
          put(file.constants[i] + 3, added.nameAndType(file.first(file.second(i)), widened));
        }
      }
    }
  }

  private int stubFor(Redirect redirect, int method, int opcode, int unused) throws IOException {
    Stub stub = new Stub(file.name(), redirect, file.member(method), opcode, unused);
    if (!stubConstants.containsKey(stub.name)) {
      stubs.add(stub);
      stubConstants.put(
          stub.name, added.method(ClassFile.METHOD, stub.name, Stub.METHOD, stub.descriptor));
    }
    return stubConstants.get(stub.name);
  }

  private void replace(int at, int length, int opcode) {
    Arrays.fill(patched, at, at + length, (byte) Op.NOP);
    patched[at] = (byte) opcode;
  }

  private void put(int at, int value) {
    patched[at] = (byte) (value >> 8);
    patched[at + 1] = (byte) value;
  }
}
