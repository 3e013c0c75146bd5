package app;

import us.codecraft.webmagic.selector.Html;

public class Main {
  public static void main(String[] args) throws Exception {
    Html page =
        new Html("<html><body><ul><li>pear</li><li>plum</li><li>fig</li></ul></body></html>");
    System.out.println("OK second " + page.xpath("//ul/li[2]/text()").get());
    System.exit(0);
  }
}
