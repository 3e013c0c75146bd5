package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import com.opencsv.bean.AbstractBeanField;
import com.opencsv.bean.CsvBindByName;
import com.opencsv.bean.CsvCustomBindByName;
import com.opencsv.bean.CsvToBean;
import com.opencsv.bean.CsvToBeanBuilder;
import com.opencsv.exceptions.CsvException;
import java.io.StringReader;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Annotated beans, a converter by class, and the app's translation of the library's bundle. */
public class Main {
  public static class Shout extends AbstractBeanField<Line, String> {
    @Override
    protected Object convert(String text) {
      return text.toUpperCase(Locale.ROOT);
    }
  }

  public static class Line {
    @CsvBindByName(required = true)
    public Integer id;

    @CsvCustomBindByName(converter = Shout.class)
    public String item;
  }

  public static void main(String[] args) throws Exception {
    start();
    CsvToBean<Line> reader =
        new CsvToBeanBuilder<Line>(new StringReader("id,item\n2,tea\n,jam\n"))
            .withType(Line.class)
            .withErrorLocale(Locale.forLanguageTag("nl"))
            .withThrowExceptions(false)
            .build();
    for (Line line : reader.parse()) {
      say("line", line.id + " " + line.item);
    }
    for (CsvException error : reader.getCapturedExceptions()) {
      say("error", error.getMessage());
    }
    say("own lang", StringUtils.reverse("abc"));
    own(StringUtils.class);
    end();
  }
}
