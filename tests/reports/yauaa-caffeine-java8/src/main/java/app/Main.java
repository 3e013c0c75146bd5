package app;

import nl.basjes.parse.useragent.UserAgentAnalyzer;

public class Main {
  public static void main(String[] a) {
    UserAgentAnalyzer analyzer =
        UserAgentAnalyzer.newBuilder().hideMatcherLoadStats().withField("AgentName").build();
    System.out.println(
        "OK "
            + analyzer
                .parse("Mozilla/5.0 (X11; Linux x86_64; rv:99.0) Gecko/20100101 Firefox/99.0")
                .getValue("AgentName"));
  }
}
