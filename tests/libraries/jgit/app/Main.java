package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.RefNotFoundException;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.lib.PersonIdent;

/** A history of the app's files. JGit fills its messages from a resource bundle. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    Path folder = Files.createTempDirectory("orders");
    var ann = new PersonIdent("Ann", "ann@example.com", Instant.EPOCH, ZoneOffset.UTC);
    try (Git git = Git.init().setDirectory(folder.toFile()).setInitialBranch("main").call()) {
      for (String item : List.of("tea", "rice")) {
        Files.writeString(folder.resolve("order.txt"), new Order(2, item) + "\n");
        git.add().addFilepattern("order.txt").call();
        say(
            "commit",
            git.commit()
                .setMessage(item)
                .setAuthor(ann)
                .setCommitter(ann)
                .setSign(false)
                .call()
                .name());
      }
      git.log().call().forEach(commit -> say("log", commit.getShortMessage()));
      var patch = new ByteArrayOutputStream();
      try (var diff = new DiffFormatter(patch)) {
        diff.setRepository(git.getRepository());
        diff.format(git.getRepository().resolve("HEAD~1"), git.getRepository().resolve("HEAD"));
      }
      say("patch", patch.toString(UTF_8).lines().skip(5).toList());
      git.checkout().setName("absent").call();
    } catch (RefNotFoundException e) {
      say("refused", e.getMessage());
    }
    end("org.eclipse.jgit");
  }
}
