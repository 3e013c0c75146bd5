package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.openhtmltopdf.pdfboxout.PdfRendererBuilder;
import java.io.ByteArrayOutputStream;
import org.apache.pdfbox.pdmodel.PDDocument;

/** Its builder has methods with PDFBox 2's types, which the app, on PDFBox 3, does not call. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    ByteArrayOutputStream pdf = new ByteArrayOutputStream();
    PdfRendererBuilder builder = new PdfRendererBuilder();
    String html =
        "<html><head><title>Invoice</title><link rel='stylesheet'"
            + " href='page.css'/></head><body><div style='height: 9px'/></body></html>";
    builder.withHtmlContent(html, Main.class.getResource("page.css").toString());
    builder.toStream(pdf);
    builder.run();
    say("page", pdf.toString(UTF_8).lines().filter(line -> line.contains("/MediaBox")).toList());
    try (PDDocument document = new PDDocument()) {
      say("own pdf", document.getNumberOfPages());
    }
    own(PDDocument.class);
    end();
  }
}
