package app;

import com.espertech.esper.common.client.configuration.Configuration;
import com.espertech.esper.compiler.client.*;
import com.espertech.esper.runtime.client.EPRuntimeProvider;
import jakarta.persistence.EntityManagerFactory;
import java.util.*;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

@SpringBootApplication
public class Main {
  public static void main(String[] args) throws Exception {
    try (ConfigurableApplicationContext context = SpringApplication.run(Main.class, args)) {
      var store = context.getBean(EntityManagerFactory.class).createEntityManager();
      store.getTransaction().begin();
      store.persist(new Reading(40));
      store.persist(new Reading(95));
      store.getTransaction().commit();
      var readings = store.createQuery("select r from Reading r", Reading.class).getResultList();
      var config = new Configuration();
      config.getCommon().addEventType("Heat", Map.<String, Object>of("degrees", Integer.class));
      var rule =
          EPCompilerProvider.getCompiler()
              .compile(
                  "select degrees from Heat where degrees > 90", new CompilerArguments(config));
      var runtime = EPRuntimeProvider.getDefaultRuntime(config);
      var alarms = new ArrayList<Object>();
      runtime
          .getDeploymentService()
          .deploy(rule)
          .getStatements()[0]
          .addListener((fresh, old, statement, engine) -> alarms.add(fresh[0].get("degrees")));
      for (var reading : readings)
        runtime
            .getEventService()
            .sendEventMap(Map.<String, Object>of("degrees", reading.degrees), "Heat");
      System.out.println("OK alarms " + alarms);
    }
    System.exit(0);
  }
}
