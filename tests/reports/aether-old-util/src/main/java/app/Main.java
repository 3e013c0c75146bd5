package app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.*;
import java.security.MessageDigest;
import java.util.*;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.connector.basic.BasicRepositoryConnectorFactory;
import org.eclipse.aether.impl.DefaultServiceLocator;
import org.eclipse.aether.repository.*;
import org.eclipse.aether.spi.connector.*;
import org.eclipse.aether.spi.connector.transport.TransporterFactory;
import org.eclipse.aether.transport.file.FileTransporterFactory;

public class Main {
  public static void main(String[] args) throws Exception {
    // A repository in a folder, with one artifact and its checksum.
    Path root = Files.createTempDirectory("repo");
    Path folder = Files.createDirectories(root.resolve("shop/gear/1"));
    Files.writeString(folder.resolve("gear-1.txt"), "rope");
    Files.writeString(
        folder.resolve("gear-1.txt.sha1"),
        HexFormat.of()
            .formatHex(MessageDigest.getInstance("SHA-1").digest("rope".getBytes(UTF_8))));
    var locator = new DefaultServiceLocator();
    locator.addService(RepositoryConnectorFactory.class, BasicRepositoryConnectorFactory.class);
    locator.addService(TransporterFactory.class, FileTransporterFactory.class);
    var repository =
        new RemoteRepository.Builder("shop", "default", root.toUri().toString()).build();
    Path target = root.resolve("fetched.txt");
    var download =
        new ArtifactDownload(
            new DefaultArtifact("shop:gear:txt:1"),
            "",
            target.toFile(),
            RepositoryPolicy.CHECKSUM_POLICY_FAIL);
    try (var connector =
        locator
            .getService(RepositoryConnectorFactory.class)
            .newInstance(new DefaultRepositorySystemSession(), repository)) {
      connector.get(List.of(download), null);
    }
    if (download.getException() != null) throw download.getException();
    System.out.println("OK fetched " + Files.readString(target));
    System.exit(0);
  }
}
