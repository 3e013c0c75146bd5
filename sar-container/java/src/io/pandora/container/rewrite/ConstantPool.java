package io.pandora.container.rewrite;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** Constants to add to a class file, numbered on from those that it has. */
final class ConstantPool {
  private static final int LONG_TAG = 5;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final DataOutputStream out = new DataOutputStream(bytes);
  private int count;

  ConstantPool(int count) {
    this.count = count;
  }

  int count() {
    return count;
  }

  byte[] bytes() {
    return bytes.toByteArray();
  }

  int text(String text) throws IOException {
    out.writeByte(ClassFile.UTF8);
    out.writeUTF(text);
    return count++;
  }

  int type(String name) throws IOException {
    return add(ClassFile.CLASS, text(name));
  }

  int nameAndType(int name, String descriptor) throws IOException {
    return add(ClassFile.NAME_AND_TYPE, name, text(descriptor));
  }

  int method(int tag, String owner, String name, String descriptor) throws IOException {
    return add(tag, type(owner), nameAndType(text(name), descriptor));
  }

  int methodHandle(int kind, int method) throws IOException {
    out.writeByte(ClassFile.METHOD_HANDLE);
    out.writeByte(kind);
    out.writeShort(method);
    return count++;
  }

  /** Adds a long of zero that nothing uses. It takes two places. */
  void spareLong() throws IOException {
    out.writeByte(LONG_TAG);
    out.writeLong(0);
    count += 2;
  }

  private int add(int tag, int... fields) throws IOException {
    out.writeByte(tag);
    for (int field : fields) {
      out.writeShort(field);
    }
    return count++;
  }
}
