package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * The command lines of Spring Boot's {@code -Djarmode=tools} and {@code layertools}, which image
 * builds run where there is a JVM and no {@code pandora}.
 */
final class JarMode {
  private static final String TOOLS_USAGE =
      "java -Djarmode=tools -jar JAR list-layers\n"
          + "java -Djarmode=tools -jar JAR extract [--layers [A,B]] [--launcher]"
          + " [--destination FOLDER] [--application-filename NAME] [--force]";
  private static final String LAYERTOOLS_USAGE =
      "java -Djarmode=layertools -jar JAR list\n"
          + "java -Djarmode=layertools -jar JAR extract [--destination FOLDER] [LAYER]...";

  private final boolean isTools;
  private final Deque<String> words = new ArrayDeque<>();

  private JarMode(String mode, String[] args) {
    isTools = mode.equals("tools");
    for (String arg : args) {
      words.addAll(Arrays.asList(arg.split("=", arg.startsWith("--") ? 2 : 1)));
    }
  }

  static void run(String mode, File jar, String[] args) throws Refusal {
    if (!mode.equals("tools") && !mode.equals("layertools")) {
      throw new Refusal("there is no jarmode " + mode + ". The modes are tools and layertools.");
    }
    try {
      new JarMode(mode, args).perform(jar);
    } catch (IOException e) {
      throw new Refusal("cannot extract " + jar + ": " + e.getMessage());
    }
  }

  private void perform(File jar) throws Refusal, IOException {
    String command = words.isEmpty() ? "help" : words.remove();
    if (command.equals("help")) {
      System.out.println(usage());
    } else if (command.equals(isTools ? "list-layers" : "list")) {
      Extraction.LAYERS.forEach(System.out::println);
    } else if (command.equals("extract")) {
      extraction(jar).write();
    } else {
      throw misuse("there is no command " + command);
    }
  }

  private Extraction extraction(File jar) throws Refusal {
    Extraction extraction = new Extraction(jar);
    extraction.isLayered = !isTools;
    extraction.isExploded = !isTools;
    extraction.mayOverwrite = !isTools;
    extraction.destination = new File(isTools ? jar.getName().replaceFirst("\\.jar$", "") : ".");
    while (!words.isEmpty()) {
      String word = words.remove();
      if (word.equals("--destination")) {
        extraction.destination = new File(valueOf(word));
      } else if (isTools) {
        readToolsOption(word, extraction);
      } else {
        extraction.chosen.addAll(layers(word));
      }
    }
    return extraction;
  }

  private void readToolsOption(String option, Extraction extraction) throws Refusal {
    if (option.equals("--layers")) {
      extraction.isLayered = true;
      if (hasValue()) {
        extraction.chosen.addAll(layers(valueOf(option)));
      }
    } else if (option.equals("--launcher")) {
      extraction.isExploded = true;
    } else if (option.equals("--force")) {
      extraction.mayOverwrite = true;
    } else if (option.equals("--application-filename")) {
      extraction.jarName = new File(valueOf(option)).getName();
    } else {
      throw misuse("extract has no option " + option);
    }
  }

  private List<String> layers(String list) throws Refusal {
    List<String> names = Arrays.asList(list.split(",", -1));
    if (!Extraction.LAYERS.containsAll(names)) {
      throw misuse(list + " is not among the layers " + String.join(", ", Extraction.LAYERS));
    }
    return names;
  }

  private boolean hasValue() {
    return !words.isEmpty() && !words.peek().startsWith("--");
  }

  private String valueOf(String option) throws Refusal {
    if (!hasValue()) {
      throw misuse(option + " needs a value");
    }
    return words.remove();
  }

  private Refusal misuse(String problem) {
    return new Refusal(problem + ". Use:\n" + usage());
  }

  private String usage() {
    return isTools ? TOOLS_USAGE : LAYERTOOLS_USAGE;
  }
}
