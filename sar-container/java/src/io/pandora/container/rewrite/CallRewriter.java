package io.pandora.container.rewrite;

import static io.pandora.container.rewrite.ClassFile.U2;

import io.pandora.container.rewrite.ClassFile.Op;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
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
public final class CallRewriter {
  private static final int MAX_CONSTANTS = 0xffff;

  /** Offsets in a Code attribute's content, and the size of a handler in it (JVMS 4.7.3). */
  private static final int CODE_LENGTH = 4;

  private static final int CODE_START = 8;
  private static final int HANDLER_SIZE = 8;

  /** Where an instruction has its constant, and the length of one that has nothing more. */
  private static final int OPERAND = 1;

  private static final int LENGTH_WITH_CONSTANT = 3;

  /** What {@code new; dup} leaves on the stack for the constructor's stub to drop. */
  private static final int NEW_AND_DUP = 2;

  /** Where each range of frame types starts (JVMS 4.7.4). The types between carry no values. */
  private static final int FRAME_ONE_STACK_ITEM = 64;

  private static final int FRAME_ONE_STACK_ITEM_EXTENDED = 247;
  private static final int FRAME_APPEND = 252;
  private static final int FRAME_FULL = 255;

  /** The tags of the two types in a frame that have an operand. */
  private static final int TYPE_OBJECT = 7;

  private static final int TYPE_UNINITIALIZED = 8;

  /** Offsets in a bootstrap method (JVMS 4.7.23). */
  private static final int ARGUMENT_COUNT = 2;

  private static final int ARGUMENTS = 4;

  /** A plain lambda has three arguments, and its target is the second. */
  private static final int LAMBDA_ARGUMENTS = 3;

  private static final int LAMBDA_TARGET = ARGUMENTS + U2;

  /** Offsets in a method handle constant (JVMS 4.4.8). */
  private static final int HANDLE_KIND = 1;

  private static final int HANDLE_METHOD = 2;

  private static final int REF_INVOKE_STATIC = 6;

  /** The opcode that each kind of method handle stands for (JVMS 5.4.3.5), if we redirect it. */
  private static final int[] OPCODE_OF_HANDLE = {
    0, 0, 0, 0, 0, Op.INVOKEVIRTUAL, Op.INVOKESTATIC, 0, Op.INVOKESPECIAL, Op.INVOKEINTERFACE
  };

  private final ClassFile file;
  private final RedirectTable table;
  private final byte[] patched;
  private final ConstantPool added;

  /** By the index of the method's constant. */
  private final Redirect[] redirects;

  private final Map<String, Integer> stubConstants = new HashMap<>();
  private final List<Stub> stubs = new ArrayList<>();

  private CallRewriter(ClassFile file, RedirectTable table) {
    this.file = file;
    this.table = table;
    this.patched = file.bytes.clone();
    this.added = new ConstantPool(file.constants.length);
    this.redirects = new Redirect[file.constants.length];
    for (int i = 1; i < redirects.length; i++) {
      if (file.tag(i) == ClassFile.METHOD || file.tag(i) == ClassFile.INTERFACE_METHOD) {
        redirects[i] = table.find(file.member(i), file);
      }
    }
  }

  /** A class to define, and the stubs that must be defined in its loader before it runs. */
  public static final class Rewritten {
    public final byte[] bytes;
    public final List<Stub> stubs;

    private Rewritten(byte[] bytes, List<Stub> stubs) {
      this.bytes = bytes;
      this.stubs = stubs;
    }
  }

  /** Null if the class stays as it is. So does a damaged one, which the JVM reports better. */
  public static Rewritten rewrite(byte[] bytes, RedirectTable table) {
    try {
      return new CallRewriter(new ClassFile(bytes), table).rewrite();
    } catch (IndexOutOfBoundsException | IOException damaged) {
      return null;
    }
  }

  private Rewritten rewrite() throws IOException {
    int classAttributes = rewriteMethods(file.methodsStart());
    int bootstraps = file.attribute(classAttributes, "BootstrapMethods");
    if (bootstraps >= 0) {
      rewriteMethodReferences(bootstraps);
    }
    boolean keepsCoverageId = !stubs.isEmpty() && table.isCovered();
    if (keepsCoverageId) {
      added.spareLong();
    }
    if (stubs.isEmpty() || added.count() > MAX_CONSTANTS) {
      return null;
    }
    put(ClassFile.POOL_COUNT, added.count());
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(patched, 0, file.poolEnd);
    out.write(added.bytes());
    out.write(patched, file.poolEnd, patched.length - file.poolEnd);
    byte[] bytes = out.toByteArray();
    if (keepsCoverageId) {
      CoverageId.copy(file.bytes, bytes, file.poolEnd + added.bytes().length - Long.BYTES);
    }
    return new Rewritten(bytes, stubs);
  }

  /** Returns where the methods end. */
  private int rewriteMethods(int methods) throws IOException {
    int at = methods + U2;
    for (int count = file.u2(methods); count > 0; count--) {
      int attributes = at + ClassFile.MEMBER_ATTRIBUTES;
      int code = file.attribute(attributes, "Code");
      if (code >= 0) {
        int start = code + CODE_START;
        String descriptor = file.text(file.u2(at + ClassFile.MEMBER_DESCRIPTOR));
        rewriteCode(start, start + file.s4(code + CODE_LENGTH), descriptor);
      }
      at = file.skipAttributes(attributes);
    }
    return at;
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
        int method = file.u2(at + OPERAND);
        Integer created = pendingNews.peek();
        if (file.textIs(file.first(file.second(method)), "<init>")) {
          if (created != null && file.u2(created + OPERAND) == file.first(method)) {
            pendingNews.pop();
            if (redirects[method] != null && file.u1(created + LENGTH_WITH_CONSTANT) == Op.DUP) {
              initByNew.put(created, at);
            }
          } else if (redirects[method] != null && !initByNew.isEmpty()) {
            // One `new` with two constructor calls, which javac never writes.
            regular = false;
          }
        }
      } else if (op >= Op.INVOKEVIRTUAL && op <= Op.INVOKEINTERFACE) {
        int method = file.u2(at + OPERAND);
        if (redirects[method] != null) {
          replace(at, length, Op.INVOKESTATIC);
          put(at + OPERAND, stubFor(table.within(descriptor, redirects[method]), method, op, 0));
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
      replace(pair.getKey(), LENGTH_WITH_CONSTANT, Op.ACONST_NULL);
      replace(init, LENGTH_WITH_CONSTANT, Op.INVOKESTATIC);
      int method = file.u2(init + OPERAND);
      put(init + OPERAND, stubFor(redirects[method], method, Op.INVOKESPECIAL, NEW_AND_DUP));
    }
    int codeAttributes = end + U2 + HANDLER_SIZE * file.u2(end);
    int frames = file.attribute(codeAttributes, "StackMapTable");
    if (frames >= 0) {
      retypeFrames(frames, start, initByNew);
    }
  }

  /** Frames between a replaced {@code new} and its constructor must call the value an object. */
  private void retypeFrames(int frames, int code, Map<Integer, Integer> initByNew) {
    int at = frames + U2;
    for (int count = file.u2(frames); count > 0; count--) {
      int frameType = file.u1(at);
      boolean hasOffset = frameType >= FRAME_ONE_STACK_ITEM_EXTENDED;
      at += hasOffset ? 1 + U2 : 1;
      if (frameType == FRAME_FULL) {
        int stack = retype(at + U2, file.u2(at), code, initByNew);
        at = retype(stack + U2, file.u2(stack), code, initByNew);
      } else if (frameType >= FRAME_APPEND) {
        at = retype(at, frameType - FRAME_APPEND + 1, code, initByNew);
      } else if (frameType >= FRAME_ONE_STACK_ITEM && frameType <= FRAME_ONE_STACK_ITEM_EXTENDED) {
        at = retype(at, 1, code, initByNew);
      }
    }
  }

  /** Returns where the list of types ends. */
  private int retype(int first, int count, int code, Map<Integer, Integer> initByNew) {
    int at = first;
    for (int i = 0; i < count; i++) {
      int tag = file.u1(at);
      if (tag == TYPE_UNINITIALIZED) {
        int created = code + file.u2(at + OPERAND);
        if (initByNew.containsKey(created)) {
          patched[at] = TYPE_OBJECT;
          put(at + OPERAND, file.u2(created + OPERAND));
        }
      }
      at += tag >= TYPE_OBJECT ? 1 + U2 : 1;
    }
    return at;
  }

  /** Serializable references have more arguments and stay: their target is part of their form. */
  private void rewriteMethodReferences(int bootstraps) throws IOException {
    int at = bootstraps + U2;
    for (int index = 0; index < file.u2(bootstraps); index++) {
      int arguments = file.u2(at + ARGUMENT_COUNT);
      if (arguments == LAMBDA_ARGUMENTS) {
        rewriteTarget(index, at + LAMBDA_TARGET);
      }
      at += ARGUMENTS + U2 * arguments;
    }
  }

  private void rewriteTarget(int bootstrap, int argument) throws IOException {
    if (file.tag(file.u2(argument)) != ClassFile.METHOD_HANDLE) {
      return;
    }
    int handle = file.constants[file.u2(argument)];
    int opcode = OPCODE_OF_HANDLE[file.u1(handle + HANDLE_KIND)];
    int method = file.u2(handle + HANDLE_METHOD);
    if (opcode != 0 && redirects[method] != null) {
      int stub = stubFor(redirects[method], method, opcode, 0);
      put(argument, added.methodHandle(REF_INVOKE_STATIC, stub));
      if (opcode == Op.INVOKEVIRTUAL || opcode == Op.INVOKEINTERFACE) {
        captureAs(bootstrap, file.member(method).owner);
      }
    }
  }

  /** A receiver may be captured as a subclass, but a static method's argument may not. */
  private void captureAs(int bootstrap, String type) throws IOException {
    for (int i = 1; i < file.constants.length; i++) {
      if (file.tag(i) == ClassFile.INVOKE_DYNAMIC && file.first(i) == bootstrap) {
        int nameAndType = file.second(i);
        String descriptor = file.text(file.second(nameAndType));
        if (descriptor.startsWith("(L")) {
          String widened = "(L" + type + descriptor.substring(descriptor.indexOf(';'));
          int replacement = added.nameAndType(file.first(nameAndType), widened);
          put(file.constants[i] + ClassFile.SECOND_FIELD, replacement);
        }
      }
    }
  }

  /** Returns the constant that names the stub's method. */
  private int stubFor(Redirect redirect, int method, int opcode, int unused) throws IOException {
    Stub stub = new Stub(file.name(), redirect, file.member(method), opcode, unused);
    if (!stubConstants.containsKey(stub.name)) {
      // A damaged descriptor shows here, while the class can still be left to the JVM.
      stub.toBytes();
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
