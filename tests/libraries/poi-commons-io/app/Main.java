package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import org.apache.commons.io.IOUtils;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** The app's Commons IO is one release too old for POI. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Workbook book = new XSSFWorkbook()) {
      book.createSheet().createRow(0).createCell(0).setCellValue("hello");
      book.write(out);
    }
    byte[] copy = IOUtils.toByteArray(new ByteArrayInputStream(out.toByteArray()));
    try (Workbook book = WorkbookFactory.create(new ByteArrayInputStream(copy))) {
      say("cell", book.getSheetAt(0).getRow(0).getCell(0).getStringCellValue());
    }
    own(IOUtils.class);
    end("org.apache.poi");
  }
}
