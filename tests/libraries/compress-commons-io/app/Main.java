package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.IOUtils;

/** Uses a codec only if the app has it. The app's Commons IO is too old for it. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CompressorStreamFactory codecs = new CompressorStreamFactory();
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(codecs.createCompressorOutputStream("xz", bytes))) {
      TarArchiveEntry entry = new TarArchiveEntry("a.txt");
      entry.setSize(3);
      tar.putArchiveEntry(entry);
      tar.write("tea".getBytes(UTF_8));
      tar.closeArchiveEntry();
    }
    try (TarArchiveInputStream tar =
        new TarArchiveInputStream(
            codecs.createCompressorInputStream(new ByteArrayInputStream(bytes.toByteArray())))) {
      say(tar.getNextEntry().getName(), IOUtils.toString(tar, UTF_8));
    }
    own(IOUtils.class);
    end();
  }
}
