package app;

import org.kohsuke.github.GitHubBuilder;

public class Main {
  public static void main(String[] args) throws Exception {
    try (Mock mock =
        new Mock(
            "{\"login\":\"ada\",\"id\":1,\"public_repos\":7,\"created_at\":\"2020-01-01T00:00:00Z\"}")) {
      var hub = new GitHubBuilder().withEndpoint(mock.url()).build();
      System.out.println("OK repos " + hub.getUser("ada").getPublicRepoCount());
    }
    System.exit(0);
  }
}
