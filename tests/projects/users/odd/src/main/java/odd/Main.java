package odd;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;

/** Its own agent. It prints the resources that its arguments name. */
public final class Main {
  private static boolean hasAgentRun;

  private Main() {}

  public static void agentmain(String options, Instrumentation instrumentation) {
    hasAgentRun = instrumentation.isModifiableClass(Main.class);
  }

  public static void main(String[] args) throws IOException {
    System.out.println("agent " + hasAgentRun);
    for (String name : args) {
      try (InputStream in = Main.class.getResourceAsStream("/" + name)) {
        System.out.println(new String(in.readAllBytes(), StandardCharsets.UTF_8));
      }
    }
  }
}
