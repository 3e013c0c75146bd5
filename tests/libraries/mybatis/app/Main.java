package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.executor.Executor;
import org.apache.ibatis.io.Resources;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.plugin.Interceptor;
import org.apache.ibatis.plugin.Intercepts;
import org.apache.ibatis.plugin.Invocation;
import org.apache.ibatis.plugin.Signature;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;

/** XML config that names app classes, a scanned package, a plugin and lazy proxies. */
public class Main {
  public interface Orders {
    @Update("create table orders(id int, item varchar(9))")
    void create();

    @Insert("insert into orders values(#{id}, #{item})")
    void add(Order order);

    List<Order> find(@Param("item") String item);

    Order byId(int id);

    Box box();
  }

  public static class Box {
    private Order order;

    public Order getOrder() {
      return order;
    }

    public void setOrder(Order order) {
      this.order = order;
    }
  }

  @Intercepts(
      @Signature(
          type = Executor.class,
          method = "update",
          args = {MappedStatement.class, Object.class}))
  public static class Audit implements Interceptor {
    @Override
    public Object intercept(Invocation call) throws Throwable {
      say("update", ((MappedStatement) call.getArgs()[0]).getId());
      return call.proceed();
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    try (SqlSession session =
        new SqlSessionFactoryBuilder()
            .build(Resources.getResourceAsStream("mybatis-config.xml"))
            .openSession()) {
      Orders orders = session.getMapper(Orders.class);
      orders.create();
      orders.add(new Order(2, "tea"));
      say("found", orders.find("tea"));
      say("lazy", orders.box().getOrder());
    }
    end("org.apache.ibatis", "app.Main");
  }
}
