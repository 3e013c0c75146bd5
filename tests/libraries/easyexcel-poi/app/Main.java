package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import com.alibaba.excel.EasyExcel;
import com.alibaba.excel.annotation.ExcelProperty;
import com.alibaba.excel.read.listener.PageReadListener;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.ss.util.CellReference;

/** The app's POI is too new for EasyExcel, which generates classes to fill the app's beans. */
public class Main {

  public static class Stock {
    @ExcelProperty("Shelf name")
    private String shelf;

    @ExcelProperty("Boxes left")
    private Integer boxes;

    public Stock() {}

    Stock(String shelf, int boxes) {
      this.shelf = shelf;
      this.boxes = boxes;
    }

    public String getShelf() {
      return shelf;
    }

    public void setShelf(String shelf) {
      this.shelf = shelf;
    }

    public Integer getBoxes() {
      return boxes;
    }

    public void setBoxes(Integer boxes) {
      this.boxes = boxes;
    }

    @Override
    public String toString() {
      return shelf + "=" + boxes;
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    List<Stock> written = List.of(new Stock("north", 12), new Stock("south", 5));
    EasyExcel.write(file, Stock.class).sheet("stock").doWrite(written);
    byte[] workbook = file.toByteArray();

    List<Stock> beans = new ArrayList<>();
    var listener = new PageReadListener<Stock>(beans::addAll);
    EasyExcel.read(new ByteArrayInputStream(workbook), Stock.class, listener)
        .sheet("stock")
        .doRead();
    say("beans", beans);
    say(
        "cells",
        EasyExcel.read(new ByteArrayInputStream(workbook)).sheet().headRowNumber(0).doReadSync());
    say("own poi", new CellReference("C7").getRow());
    own(CellReference.class);
    end("com.alibaba.excel");
  }
}
