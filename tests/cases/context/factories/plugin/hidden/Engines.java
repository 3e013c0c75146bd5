package hidden;

import java.util.Collections;
import java.util.List;

public final class Engines implements javax.script.ScriptEngineFactory {
  @Override
  public String getEngineName() {
    return "private engine";
  }

  @Override
  public String getEngineVersion() {
    return "1";
  }

  @Override
  public List<String> getExtensions() {
    return Collections.emptyList();
  }

  @Override
  public List<String> getMimeTypes() {
    return Collections.emptyList();
  }

  @Override
  public List<String> getNames() {
    return Collections.emptyList();
  }

  @Override
  public String getLanguageName() {
    return "";
  }

  @Override
  public String getLanguageVersion() {
    return "";
  }

  @Override
  public Object getParameter(String key) {
    return null;
  }

  @Override
  public String getMethodCallSyntax(String object, String method, String... args) {
    return "";
  }

  @Override
  public String getOutputStatement(String text) {
    return "";
  }

  @Override
  public String getProgram(String... statements) {
    return "";
  }

  @Override
  public javax.script.ScriptEngine getScriptEngine() {
    return null;
  }

  @Override
  public String toString() {
    return getEngineName();
  }
}
