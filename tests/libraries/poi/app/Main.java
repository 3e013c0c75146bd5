package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.OutputStream;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.apache.poi.xwpf.usermodel.XWPFDocument;

/** Formats that are found as services, and schema classes that the app names. */
public class Main {
  public static void main(String[] args) throws Exception {
    start();
    try (Workbook book = new XSSFWorkbook();
        OutputStream out = new FileOutputStream("a.xlsx")) {
      Row row = book.createSheet("s").createRow(0);
      row.createCell(0).setCellValue(21);
      row.createCell(1).setCellFormula("A1*2");
      book.write(out);
    }
    try (Workbook book = WorkbookFactory.create(new File("a.xlsx"))) {
      say(
          "cell",
          new DataFormatter()
              .formatCellValue(
                  book.getSheetAt(0).getRow(0).getCell(1),
                  book.getCreationHelper().createFormulaEvaluator()));
    }
    try (Workbook old = WorkbookFactory.create(false)) {
      say("old format", old.getClass().getSimpleName());
    }
    try (XWPFDocument document = new XWPFDocument()) {
      document.createParagraph().createRun().setText("hello");
      document
          .getDocument()
          .getBody()
          .addNewSectPr()
          .addNewPgSz()
          .setW(java.math.BigInteger.valueOf(15840));
      document.write(new ByteArrayOutputStream());
      say("docx", document.getParagraphs().get(0).getText());
    }
    end("org.apache.poi");
  }
}
