package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.resource;
import static app.Support.say;
import static app.Support.start;

import com.github.pagehelper.PageHelper;
import com.github.pagehelper.PageInfo;
import java.util.List;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;

/** A MyBatis plugin, named in the app's XML, needs classes that the app's JSqlParser dropped. */
public class Main {
  public interface Orders {
    @Update("create table orders as select x id, 'tea' || x item from system_range(1, 7)")
    void fill();

    @Select("select id, item from orders where id > #{least}")
    List<Order> above(int least);
  }

  public static void main(String[] args) throws Exception {
    start();
    var factory = new SqlSessionFactoryBuilder().build(resource("mybatis-config.xml"));
    factory.getConfiguration().addMapper(Orders.class);
    try (var database = factory.openSession(true)) {
      Orders orders = database.getMapper(Orders.class);
      orders.fill();
      PageInfo<Order> page =
          PageHelper.startPage(2, 2, "id desc").doSelectPageInfo(() -> orders.above(1));
      say("page", List.copyOf(page.getList()));
      say("totals", page.getTotal() + " in " + page.getPages());
      say("count", PageHelper.count(() -> orders.above(4)));
    }
    say("own parser", CCJSqlParserUtil.parse("select a from b"));
    own(CCJSqlParserUtil.class);
    end();
  }
}
