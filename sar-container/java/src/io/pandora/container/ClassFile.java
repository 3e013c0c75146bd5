package io.pandora.container;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;

/** Just enough of a class file to find calls (JVMS 4). Damage shows as IndexOutOfBounds. */
final class ClassFile {
  static final int UTF8 = 1;
  static final int CLASS = 7;
  static final int STRING = 8;
  static final int METHOD = 10;
  static final int INTERFACE_METHOD = 11;
  static final int NAME_AND_TYPE = 12;
  static final int METHOD_HANDLE = 15;
  static final int INVOKE_DYNAMIC = 18;

  /** Bytes after the tag, by tag. A UTF8 constant's text follows its two. */
  private static final int[] CONSTANT_SIZE = {
    0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  final byte[] bytes;

  /** Where each constant's tag is. Zero for the unused slots. */
  final int[] constants;

  final int poolEnd;

  ClassFile(byte[] bytes) {
    this.bytes = bytes;
    this.constants = new int[u2(8)];
    int at = 10;
    for (int i = 1; i < constants.length; i++) {
      constants[i] = at;
      int tag = bytes[at];
      at += 1 + CONSTANT_SIZE[tag] + (tag == UTF8 ? u2(at + 1) : 0);
      if (CONSTANT_SIZE[tag] == 8) {
        i++;
      }
    }
    this.poolEnd = at;
  }

  static int javaVersion(byte[] bytes) {
    return ((bytes[6] & 0xff) << 8 | (bytes[7] & 0xff)) - 44;
  }

  int u1(int at) {
    return bytes[at] & 0xff;
  }

  int u2(int at) {
    return (bytes[at] & 0xff) << 8 | (bytes[at + 1] & 0xff);
  }

  int s4(int at) {
    return u2(at) << 16 | u2(at + 2);
  }

  int tag(int index) {
    return constants[index] == 0 ? 0 : bytes[constants[index]];
  }

  /** A constant's first two-byte field. */
  int first(int index) {
    return u2(constants[index] + 1);
  }

  int second(int index) {
    return u2(constants[index] + 3);
  }

  String text(int index) {
    try {
      int at = constants[index] + 1;
      return new DataInputStream(new ByteArrayInputStream(bytes, at, u2(at) + 2)).readUTF();
    } catch (IOException e) {
      throw new IndexOutOfBoundsException("constant " + index + " is not text");
    }
  }

  /** Compares without making a string, since this runs for every class of every plugin. */
  boolean textIs(int index, String ascii) {
    int start = constants[index] + 3;
    int i = first(index) == ascii.length() ? ascii.length() : -1;
    // From the end: names of one length often share their start.
    while (i > 0 && bytes[start + i - 1] == ascii.charAt(i - 1)) {
      i--;
    }
    return i == 0;
  }

  boolean hasString(String ascii) {
    for (int i = 1; i < constants.length; i++) {
      if (tag(i) == STRING && textIs(first(i), ascii)) {
        return true;
      }
    }
    return false;
  }

  String name() {
    return text(first(u2(poolEnd + 2)));
  }

  String superName() {
    return text(first(u2(poolEnd + 4)));
  }

  Member member(int index) {
    int nameAndType = second(index);
    return new Member(
        text(first(first(index))), text(first(nameAndType)), text(second(nameAndType)));
  }

  /** Where the methods' count is. */
  int methodsStart() {
    return skipMembers(poolEnd + 8 + 2 * u2(poolEnd + 6));
  }

  int skipMembers(int start) {
    int at = start + 2;
    for (int count = u2(start); count > 0; count--) {
      at = skipAttributes(at + 6);
    }
    return at;
  }

  int skipAttributes(int start) {
    int at = start + 2;
    for (int count = u2(start); count > 0; count--) {
      at += 6 + s4(at + 2);
    }
    return at;
  }

  /** Where the named attribute's content is, in the table at {@code start}, or -1. */
  int attribute(int start, String name) {
    int at = start + 2;
    for (int count = u2(start); count > 0; count--) {
      if (textIs(u2(at), name)) {
        return at + 6;
      }
      at += 6 + s4(at + 2);
    }
    return -1;
  }

  /** The length of the instruction at {@code at}, in code that starts at {@code code}. */
  int instructionLength(int code, int at) {
    int op = u1(at);
    if (op == Op.TABLESWITCH || op == Op.LOOKUPSWITCH) {
      int table = at + 4 - (at - code) % 4;
      return op == Op.TABLESWITCH
          ? table - at + 12 + 4 * (s4(table + 8) - s4(table + 4) + 1)
          : table - at + 8 + 8 * s4(table + 4);
    }
    if (op == Op.WIDE) {
      return u1(at + 1) == Op.IINC ? 6 : 4;
    }
    return Op.LENGTHS.charAt(op) - '0';
  }

  static final class Member {
    final String owner;
    final String name;
    final String descriptor;

    Member(String owner, String name, String descriptor) {
      this.owner = owner;
      this.name = name;
      this.descriptor = descriptor;
    }

    boolean is(String otherName, String otherDescriptor) {
      return name.equals(otherName) && descriptor.equals(otherDescriptor);
    }
  }

  /** Opcodes (JVMS 6.5). */
  static final class Op {
    static final int NOP = 0;
    static final int ACONST_NULL = 1;
    static final int LDC_W = 19;
    static final int ILOAD = 21;
    static final int ALOAD = 25;
    static final int ASTORE = 58;
    static final int DUP = 89;
    static final int IINC = 132;
    static final int TABLESWITCH = 170;
    static final int LOOKUPSWITCH = 171;
    static final int IRETURN = 172;
    static final int ARETURN = 176;
    static final int RETURN = 177;
    static final int INVOKEVIRTUAL = 182;
    static final int INVOKESPECIAL = 183;
    static final int INVOKESTATIC = 184;
    static final int INVOKEINTERFACE = 185;
    static final int NEW = 187;
    static final int ATHROW = 191;
    static final int WIDE = 196;

    /** Instruction lengths by opcode, fifty to a line. Zero where it varies. */
    static final String LENGTHS =
        "11111111111111112323322222111111111111111111111111"
            + "11112222211111111111111111111111111111111111111111"
            + "11111111111111111111111111111111311111111111111111"
            + "11133333333333333332001111113333333553231133110433"
            + "55";

    private Op() {}
  }
}
