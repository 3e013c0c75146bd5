package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.util.ArrayList;
import java.util.List;
import org.kie.api.KieServices;
import org.kie.api.runtime.KieSession;

/** Finds the app's module and rules by scanning, and compiles them against the app's classes. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    KieSession session = KieServices.get().getKieClasspathContainer().newKieSession("shop");
    List<String> notes = new ArrayList<>();
    session.setGlobal("notes", notes);
    session.insert(new Order(1, "jam"));
    session.insert(new Order(2, "tea"));
    say("fired", session.fireAllRules());
    say("notes", notes);
    end("org.drools");
  }
}
