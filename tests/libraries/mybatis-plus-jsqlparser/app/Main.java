package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import com.baomidou.mybatisplus.core.MybatisConfiguration;
import com.baomidou.mybatisplus.core.MybatisSqlSessionFactoryBuilder;
import com.baomidou.mybatisplus.extension.plugins.MybatisPlusInterceptor;
import com.baomidou.mybatisplus.extension.plugins.inner.PaginationInnerInterceptor;
import com.baomidou.mybatisplus.extension.plugins.pagination.Page;
import com.github.pagehelper.PageHelper;
import com.github.pagehelper.PageInfo;
import com.github.pagehelper.PageInterceptor;
import java.util.List;
import java.util.Properties;
import net.sf.jsqlparser.JSQLParserException;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.h2.jdbcx.JdbcDataSource;

/** Two plugins of one MyBatis, each of which needs its own JSqlParser. */
public class Main {
  public interface Numbers {
    @Select("select x from nums")
    Page<Long> paged(Page<Long> page);

    @Select("select x from nums")
    List<Long> all();
  }

  public static void main(String[] args) throws Exception {
    start();
    JdbcDataSource database = new JdbcDataSource();
    database.setURL("jdbc:h2:mem:n;DB_CLOSE_DELAY=-1");
    database
        .getConnection()
        .createStatement()
        .execute("create table nums as select x from system_range(1, 9)");
    MybatisConfiguration config =
        new MybatisConfiguration(new Environment("e", new JdbcTransactionFactory(), database));
    MybatisPlusInterceptor plus = new MybatisPlusInterceptor();
    plus.addInnerInterceptor(new PaginationInnerInterceptor());
    config.addInterceptor(plus);
    PageInterceptor helper = new PageInterceptor();
    helper.setProperties(new Properties());
    config.addInterceptor(helper);
    config.addMapper(Numbers.class);
    try (SqlSession session = new MybatisSqlSessionFactoryBuilder().build(config).openSession()) {
      Numbers numbers = session.getMapper(Numbers.class);
      Page<Long> page = numbers.paged(new Page<>(1, 2));
      say("MyBatis-Plus", page.getRecords().size() + " of " + page.getTotal());
      PageHelper.startPage(1, 3);
      PageInfo<Long> info = new PageInfo<>(numbers.all());
      say("PageHelper", info.getSize() + " of " + info.getTotal());
    }
    own(JSQLParserException.class);
    end();
  }
}
