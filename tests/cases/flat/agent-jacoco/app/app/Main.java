package app;

import java.nio.charset.StandardCharsets;

public final class Main {
  public static void main(String[] args) throws Exception {
    Class<?> runtime = Class.forName("org.jacoco.agent.rt.RT");
    boolean oneCopy =
        runtime.equals(plugin.Work.find(runtime.getName()))
            && runtime.equals(plugin.Work.class.getClassLoader().loadClass(runtime.getName()));
    Object agent = runtime.getMethod("getAgent").invoke(null);
    byte[] data =
        (byte[]) agent.getClass().getMethod("getExecutionData", boolean.class).invoke(agent, false);
    System.out.println(
        "one copy: "
            + oneCopy
            + ", covered: "
            + new String(data, StandardCharsets.ISO_8859_1).contains("plugin/Work"));
  }
}
