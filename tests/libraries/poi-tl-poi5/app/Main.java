package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import com.deepoove.poi.XWPFTemplate;
import com.deepoove.poi.data.Tables;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import org.apache.poi.xwpf.usermodel.XWPFDocument;

/** Word templates built for POI 4 meet the app's POI 5. Tags read the app's getters. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    var template = new ByteArrayOutputStream();
    try (var document = new XWPFDocument()) {
      document.createParagraph().createRun().setText("Order {{order.id}} of {{order.item}}");
      document.createParagraph().createRun().setText("{{#prices}}");
      document.write(template);
    }
    var prices = Tables.of(new String[][] {{"item", "price"}, {"tea", "4"}}).create();
    var letter = new ByteArrayOutputStream();
    XWPFTemplate.compile(new ByteArrayInputStream(template.toByteArray()))
        .render(Map.of("order", new Order(2, "tea"), "prices", prices))
        .writeAndClose(letter);
    try (var document = new XWPFDocument(new ByteArrayInputStream(letter.toByteArray()))) {
      say("heading", document.getParagraphs().get(0).getText());
      say("price", document.getTables().get(0).getRow(1).getCell(1).getText());
    }
    own(XWPFDocument.class);
    end("com.deepoove");
  }
}
