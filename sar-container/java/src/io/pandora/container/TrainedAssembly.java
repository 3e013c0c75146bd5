package io.pandora.container;

import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.Assembly;
import io.pandora.container.loader.JvmBackedLoader;
import io.pandora.container.model.AppRequest;
import io.pandora.container.model.JvmLoader;
import io.pandora.container.model.Plugin;
import io.pandora.container.startup.SharedSources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Makes the loaders of a start that is offered the JVM's own loader, or is asked for a plan. */
final class TrainedAssembly {
  private static final String OBJECTION = "objection";

  private TrainedAssembly() {}

  /** Adds the plan, or the objection to the JVM's own loader, to the reply. */
  static AppClassLoader assemble(
      Assembly assembly, AppRequest request, List<Plugin> active, Map<String, Object> reply) {
    String objection = null;
    try {
      if (request.jvmLoaderSteps != null) {
        JvmLoader jvm = new JvmLoader(request.jvmLoaderSteps);
        AppClassLoader app = assembly.assembleOn(jvm, request, active);
        objection = takeOver((JvmBackedLoader) app, request, jvm.plan());
        if (objection == null) {
          reply.put("plan", jvm.plan());
          return app;
        }
        app.release();
      }
      AppClassLoader app = assembly.assemble(request, active, Collections.emptyList());
      objection = objection != null ? objection : objectionOf(app, request);
      if (objection == null) {
        reply.put("plan", SharedSources.choose(app).plan(app));
      }
      reply.put(OBJECTION, objection);
      return app;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns null, or why the JVM's loader was left alone. */
  private static String takeOver(JvmBackedLoader app, AppRequest request, String plan)
      throws IOException {
    String objection = objectionOf(app, request);
    if (objection != null) {
      return objection;
    }
    SharedSources shared = SharedSources.of(plan, app);
    if (shared.objection == null) {
      app.takeOver(
          shared.sources, app.options.isTraining ? new Archivable(app, shared.sources) : null);
    }
    return shared.objection;
  }

  private static String objectionOf(AppClassLoader app, AppRequest request) {
    return request.ahead.isEmpty()
        ? app.workarounds.objectionToJvmLoader(app)
        : "it has a loader.path";
  }
}
