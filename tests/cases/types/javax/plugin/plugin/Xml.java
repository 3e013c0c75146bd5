package plugin;

import java.util.Arrays;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;

public final class Xml {
  public static List<ClassLoader> loaders() throws Exception {
    return Arrays.asList(
        org.w3c.dom.Node.class.getClassLoader(),
        DocumentBuilderFactory.newInstance().newDocumentBuilder().getClass().getClassLoader(),
        javax.inject.Named.class.getClassLoader());
  }
}
