package io.pandora.container.hosting;

import io.pandora.container.model.AppRequest;
import io.pandora.container.model.Refusal;
import io.pandora.container.model.Tree;
import java.util.Map;

/** One step that the launcher asks of a {@link Server}. docs/formats.md has the names and keys. */
final class Step {
  enum Kind {
    LOAD_PLUGIN("load-plugin"),
    LOAD_APP("load-app"),
    LOAD_WAR("load-war"),
    LOAD_CHOOSING_WAR("load-choosing-war"),
    LOAD_CARRYING_WAR("load-carrying-war"),
    START("start"),
    EXIT_STATUS("exit-status"),
    FAIL("fail"),
    STOP("stop"),
    STOP_ALL("stop-all"),
    COLLECT("collect");

    private final String wireName;

    Kind(String wireName) {
      this.wireName = wireName;
    }
  }

  final Kind kind;

  /** The plugin or guest that the step is for. */
  final String id;

  /** A sar with the one plugin to load. Null in other steps. */
  final Tree sar;

  /** The app or web app to load. Null in other steps. */
  final AppRequest app;

  /** Refuses a step that is newer than this container. */
  Step(String name, Map<String, Object> request) {
    kind = kindOf(name);
    id = (String) request.get("id");
    sar = Tree.fromWire(request.get("sar"));
    app = request.containsKey("mainClass") ? new AppRequest(request) : null;
  }

  private static Kind kindOf(String name) {
    for (Kind kind : Kind.values()) {
      if (kind.wireName.equals(name)) {
        return kind;
      }
    }
    throw new Refusal("the sar's container is too old for `" + name + "`. Use a newer sar.");
  }
}
