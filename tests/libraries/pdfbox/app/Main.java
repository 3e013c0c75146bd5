package app;

import static app.Support.end;
import static app.Support.resource;
import static app.Support.say;
import static app.Support.start;

import java.io.File;
import java.io.IOException;
import java.util.Locale;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.text.PDFTextStripper;

/** The app subclasses its text stripper, and reads a font from the library's jar by itself. */
public class Main {
  static class Shouter extends PDFTextStripper {
    @Override
    protected void writeString(String text) throws IOException {
      super.writeString(text.toUpperCase(Locale.ROOT));
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    File file = new File("a.pdf");
    try (PDDocument document = new PDDocument()) {
      PDPage page = new PDPage();
      document.addPage(page);
      PDFont font =
          PDType0Font.load(
              document, resource("org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf"));
      try (PDPageContentStream content = new PDPageContentStream(document, page)) {
        content.beginText();
        content.setFont(font, 12);
        content.showText("invoice");
        content.endText();
      }
      document.protect(new StandardProtectionPolicy("owner", "user", new AccessPermission()));
      document.save(file);
    }
    try (PDDocument document = Loader.loadPDF(file, "user")) {
      say("text", new Shouter().getText(document).trim());
    }
    end("org.apache.fontbox");
  }
}
