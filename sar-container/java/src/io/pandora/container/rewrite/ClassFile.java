package io.pandora.container.rewrite;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Just enough of a class file to find calls (JVMS 4). Damage shows as IndexOutOfBounds. */
public final class ClassFile {
  static final int UTF8 = 1;
  static final int CLASS = 7;
  static final int STRING = 8;
  static final int METHOD = 10;
  static final int INTERFACE_METHOD = 11;
  static final int NAME_AND_TYPE = 12;
  static final int METHOD_HANDLE = 15;
  static final int INVOKE_DYNAMIC = 18;

  /** Where the number of constants is. The constants follow it. */
  static final int POOL_COUNT = 8;

  /** The size of a count, and of an index into the constants. */
  static final int U2 = 2;

  /** Offsets in a field or a method (JVMS 4.5, 4.6). */
  static final int MEMBER_DESCRIPTOR = 4;

  static final int MEMBER_ATTRIBUTES = 6;

  /** Offsets from the end of the constants (JVMS 4.1). */
  private static final int THIS_CLASS = 2;

  private static final int SUPER_CLASS = 4;
  private static final int INTERFACES = 6;

  /** Offsets in an attribute (JVMS 4.7). */
  private static final int ATTRIBUTE_LENGTH = 2;

  private static final int ATTRIBUTE_CONTENT = 6;

  /** Offsets in a constant. A UTF8 constant's text starts where a second field would. */
  static final int FIRST_FIELD = 1;

  static final int SECOND_FIELD = 3;

  /** The size of a long or a double, which takes two slots among the constants. */
  private static final int WIDE_CONSTANT = 8;

  /** The size of each operand of a switch, and what the first is aligned to. */
  private static final int S4 = 4;

  /** Bytes after the tag, by tag. A UTF8 constant's text follows its two. */
  private static final int[] CONSTANT_SIZE = {
    0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  final byte[] bytes;

  /** Where each constant's tag is. Zero for the unused slots. */
  final int[] constants;

  final int poolEnd;

  public ClassFile(byte[] bytes) {
    this.bytes = bytes;
    this.constants = new int[u2(POOL_COUNT)];
    int at = POOL_COUNT + U2;
    for (int i = 1; i < constants.length; i++) {
      constants[i] = at;
      int tag = bytes[at];
      at += 1 + CONSTANT_SIZE[tag] + (tag == UTF8 ? u2(at + FIRST_FIELD) : 0);
      if (CONSTANT_SIZE[tag] == WIDE_CONSTANT) {
        i++;
      }
    }
    this.poolEnd = at;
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
    return u2(constants[index] + FIRST_FIELD);
  }

  int second(int index) {
    return u2(constants[index] + SECOND_FIELD);
  }

  /** In bytes. */
  int textLength(int index) {
    return first(index);
  }

  String text(int index) {
    try {
      int at = constants[index] + FIRST_FIELD;
      return new DataInputStream(new ByteArrayInputStream(bytes, at, U2 + u2(at))).readUTF();
    } catch (IOException e) {
      throw new IndexOutOfBoundsException("constant " + index + " is not text");
    }
  }

  /** Compares without making a string, since this runs for every class of every plugin. */
  boolean textIs(int index, String ascii) {
    int start = constants[index] + SECOND_FIELD;
    int i = textLength(index) == ascii.length() ? ascii.length() : -1;
    // From the end: names of one length often share their start.
    while (i > 0 && bytes[start + i - 1] == ascii.charAt(i - 1)) {
      i--;
    }
    return i == 0;
  }

  public boolean hasString(String ascii) {
    for (int i = 1; i < constants.length; i++) {
      if (tag(i) == STRING && textIs(first(i), ascii)) {
        return true;
      }
    }
    return false;
  }

  public String name() {
    return text(first(u2(poolEnd + THIS_CLASS)));
  }

  public String superName() {
    return text(first(u2(poolEnd + SUPER_CLASS)));
  }

  /** The superclass, if there is one, and the interfaces. */
  public List<String> supertypes() {
    List<String> names = new ArrayList<>();
    if (u2(poolEnd + SUPER_CLASS) != 0) {
      names.add(superName());
    }
    int interfaces = poolEnd + INTERFACES;
    for (int i = 1; i <= u2(interfaces); i++) {
      names.add(text(first(u2(interfaces + U2 * i))));
    }
    return names;
  }

  /** Each class constant, and each class in a descriptor. Text that looks like one counts too. */
  public List<String> namedTypes() {
    List<String> names = new ArrayList<>();
    for (int i = 1; i < constants.length; i++) {
      if (tag(i) == CLASS) {
        names.add(text(first(i)));
      } else if (tag(i) == UTF8 && textLength(i) > 0) {
        char start = (char) u1(constants[i] + SECOND_FIELD);
        if (start == '(' || start == '[' || start == 'L') {
          addTypesIn(text(i), names);
        }
      }
    }
    return names;
  }

  private static void addTypesIn(String descriptor, List<String> names) {
    int start = descriptor.indexOf('L');
    for (int end; start >= 0 && (end = descriptor.indexOf(';', start)) >= 0; ) {
      names.add(descriptor.substring(start + 1, end));
      start = descriptor.indexOf('L', end);
    }
  }

  Member member(int index) {
    int nameAndType = second(index);
    return new Member(
        text(first(first(index))), text(first(nameAndType)), text(second(nameAndType)));
  }

  /** Where the methods' count is. */
  int methodsStart() {
    int interfaces = poolEnd + INTERFACES;
    int fields = interfaces + U2 + U2 * u2(interfaces);
    return skipMembers(fields);
  }

  int skipMembers(int start) {
    int at = start + U2;
    for (int count = u2(start); count > 0; count--) {
      at = skipAttributes(at + MEMBER_ATTRIBUTES);
    }
    return at;
  }

  int skipAttributes(int start) {
    int at = start + U2;
    for (int count = u2(start); count > 0; count--) {
      at += ATTRIBUTE_CONTENT + s4(at + ATTRIBUTE_LENGTH);
    }
    return at;
  }

  /** Where the named attribute's content is, in the table at {@code start}, or -1. */
  int attribute(int start, String name) {
    int at = start + U2;
    for (int count = u2(start); count > 0; count--) {
      if (textIs(u2(at), name)) {
        return at + ATTRIBUTE_CONTENT;
      }
      at += ATTRIBUTE_CONTENT + s4(at + ATTRIBUTE_LENGTH);
    }
    return -1;
  }

  /** The length of the instruction at {@code at}, in code that starts at {@code code}. */
  int instructionLength(int code, int at) {
    int op = u1(at);
    if (op == Op.TABLESWITCH || op == Op.LOOKUPSWITCH) {
      int defaultTarget = at + S4 - (at - code) % S4;
      int cases = defaultTarget + S4;
      return (op == Op.TABLESWITCH ? skipRange(cases) : skipPairs(cases)) - at;
    }
    if (op == Op.WIDE) {
      return u1(at + 1) == Op.IINC ? Op.WIDE_IINC_LENGTH : Op.WIDE_LENGTH;
    }
    return Op.LENGTHS.charAt(op) - '0';
  }

  /** A tableswitch has its lowest and highest key, then a target for each key. */
  private int skipRange(int at) {
    int keys = s4(at + S4) - s4(at) + 1;
    return at + 2 * S4 + keys * S4;
  }

  /** A lookupswitch has a count, then as many pairs of key and target. */
  private int skipPairs(int at) {
    return at + S4 + s4(at) * 2 * S4;
  }

  /** A method as a call names it. */
  public static final class Member {
    public final String owner;
    public final String name;
    public final String descriptor;

    Member(String owner, String name, String descriptor) {
      this.owner = owner;
      this.name = name;
      this.descriptor = descriptor;
    }

    public boolean is(String otherName, String otherDescriptor) {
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

    static final int WIDE_LENGTH = 4;
    static final int WIDE_IINC_LENGTH = 6;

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
