package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.tika.Tika;
import org.apache.tika.metadata.Metadata;

/** Parsers are services that need PDFBox 2, and the app has PDFBox 3. */
public class Main {
  public static void main(String[] args) throws Exception {
    start();
    String pdf =
        """
        %PDF-1.4
        1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
        2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
        3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]>>endobj
        4 0 obj<</Title(Invoice)>>endobj
        trailer<</Root 1 0 R/Info 4 0 R>>
        %%EOF
        """;
    Metadata metadata = new Metadata();
    new Tika().parseToString(new ByteArrayInputStream(pdf.getBytes(UTF_8)), metadata);
    say("pdf", metadata.get("dc:title") + " " + metadata.get("xmpTPg:NPages"));
    try (PDDocument document = new PDDocument()) {
      say("own pdf", document.getNumberOfPages());
    }
    own(PDDocument.class);
    end();
  }
}
