package io.pandora.maven;

import java.io.IOException;
import org.apache.maven.execution.AbstractExecutionListener;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;

/**
 * Acts around the later goals of one module. Maven has such a hook only for extensions, so this
 * stands in front of the build's own listener, and hands each event on.
 */
abstract class BuildListener implements ExecutionListener {
  private final String module;
  private ExecutionListener next;

  BuildListener(MavenProject project) {
    this.module = project.getId();
  }

  /** Maven has not read the goal's configuration yet. */
  void before(ExecutionEvent step) throws IOException, InterruptedException, MojoFailureException {}

  void after(ExecutionEvent step) throws IOException, InterruptedException, MojoFailureException {}

  final void join(MavenSession session) {
    MavenExecutionRequest request = session.getRequest();
    synchronized (request) {
      ExecutionListener usual = request.getExecutionListener();
      next = usual == null ? new AbstractExecutionListener() : usual;
      request.setExecutionListener(this);
    }
  }

  @Override
  public final void mojoStarted(ExecutionEvent event) {
    next.mojoStarted(event);
    act(event);
  }

  @Override
  public final void mojoSucceeded(ExecutionEvent event) {
    next.mojoSucceeded(event);
    act(event);
  }

  /** A forked lifecycle has a copy of the project, so the two are compared by their ids. */
  private void act(ExecutionEvent event) {
    if (!event.getProject().getId().equals(module)) {
      return;
    }
    try {
      if (event.getType() == ExecutionEvent.Type.MojoStarted) {
        before(event);
      } else {
        after(event);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      fail(new LifecycleExecutionException("pandora: interrupted", e));
    } catch (IOException | MojoFailureException e) {
      fail(new LifecycleExecutionException("pandora: " + e.getMessage(), e));
    }
  }

  /** Maven's caller of a listener declares this exception, and reports it as a failed goal. */
  @SuppressWarnings("unchecked") // The cast only hides the type from the compiler.
  private static <T extends Exception> void fail(LifecycleExecutionException failure) throws T {
    throw (T) failure;
  }

  @Override
  public final void projectDiscoveryStarted(ExecutionEvent event) {
    next.projectDiscoveryStarted(event);
  }

  @Override
  public final void sessionStarted(ExecutionEvent event) {
    next.sessionStarted(event);
  }

  @Override
  public final void sessionEnded(ExecutionEvent event) {
    next.sessionEnded(event);
  }

  @Override
  public final void projectSkipped(ExecutionEvent event) {
    next.projectSkipped(event);
  }

  @Override
  public final void projectStarted(ExecutionEvent event) {
    next.projectStarted(event);
  }

  @Override
  public final void projectSucceeded(ExecutionEvent event) {
    next.projectSucceeded(event);
  }

  @Override
  public final void projectFailed(ExecutionEvent event) {
    next.projectFailed(event);
  }

  @Override
  public final void mojoSkipped(ExecutionEvent event) {
    next.mojoSkipped(event);
  }

  @Override
  public final void mojoFailed(ExecutionEvent event) {
    next.mojoFailed(event);
  }

  @Override
  public final void forkStarted(ExecutionEvent event) {
    next.forkStarted(event);
  }

  @Override
  public final void forkSucceeded(ExecutionEvent event) {
    next.forkSucceeded(event);
  }

  @Override
  public final void forkFailed(ExecutionEvent event) {
    next.forkFailed(event);
  }

  @Override
  public final void forkedProjectStarted(ExecutionEvent event) {
    next.forkedProjectStarted(event);
  }

  @Override
  public final void forkedProjectSucceeded(ExecutionEvent event) {
    next.forkedProjectSucceeded(event);
  }

  @Override
  public final void forkedProjectFailed(ExecutionEvent event) {
    next.forkedProjectFailed(event);
  }
}
