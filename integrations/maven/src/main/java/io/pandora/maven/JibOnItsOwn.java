package io.pandora.maven;

import java.util.ArrayList;
import java.util.List;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.MavenSession;

/**
 * A bare {@code mvn jib:build} runs no goal of ours, and would pack a flat class path. Where the
 * POM loads this plugin as an extension, the build compiles first, which runs {@code prepare}.
 */
public final class JibOnItsOwn extends AbstractMavenLifecycleParticipant {
  @Override
  public void afterProjectsRead(MavenSession session) {
    List<String> goals = session.getGoals();
    boolean hasPhase = goals.stream().anyMatch(it -> !it.contains(":") && !it.endsWith("clean"));
    for (int at = 0; !hasPhase && at < goals.size(); at++) {
      if (goals.get(at).matches("(.*:)?jib(-maven-plugin)?:(.*:)?(build|dockerBuild|buildTar).*")) {
        List<String> more = new ArrayList<>(goals);
        more.add(at, "compile");
        session.getRequest().setGoals(more);
        return;
      }
    }
  }
}
