package io.pandora.build;

import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Runs javac several times in one JVM, since starting it takes longer than our sources do. */
final class Javacs {
  private Javacs() {}

  /** Takes the arguments of each run, with {@code ;} after each. Stops at the first that fails. */
  public static void main(String[] args) {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    List<String> run = new ArrayList<>();
    for (String argument : args) {
      if (!argument.equals(";")) {
        run.add(argument);
        continue;
      }
      int status = javac.run(null, null, null, run.toArray(new String[0]));
      if (status != 0) {
        System.exit(status);
      }
      run.clear();
    }
  }
}
