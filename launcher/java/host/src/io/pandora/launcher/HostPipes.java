package io.pandora.launcher;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * A pair of pipes to {@code pandora host}, open until the JVM ends. A message is a count and then
 * that many words, each a length and UTF-8.
 */
final class HostPipes {
  private final DataInputStream in;
  private final DataOutputStream out;

  HostPipes(String inPath, String outPath) throws IOException {
    in = new DataInputStream(new FileInputStream(inPath));
    out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(outPath)));
  }

  List<String> read() throws IOException {
    List<String> words = new ArrayList<>();
    for (int count = in.readInt(); count > 0; count--) {
      byte[] word = new byte[in.readInt()];
      in.readFully(word);
      words.add(new String(word, StandardCharsets.UTF_8));
    }
    return words;
  }

  void write(List<String> words) throws IOException {
    out.writeInt(words.size());
    for (String word : words) {
      byte[] bytes = word.getBytes(StandardCharsets.UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
    out.flush();
  }
}
