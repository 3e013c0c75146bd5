package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.quartz.DisallowConcurrentExecution;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.TriggerBuilder;
import org.quartz.impl.StdSchedulerFactory;

/** The app's quartz.properties must win over the default. Jobs and payloads load by name. */
public class Main {
  static final BlockingQueue<String> RAN = new LinkedBlockingQueue<>();

  @DisallowConcurrentExecution
  public static class Ship implements Job {
    @Override
    public void execute(JobExecutionContext context) {
      RAN.add(
          context.getMergedJobDataMap().get("order")
              + " "
              + context.getJobDetail().isConcurrentExectionDisallowed());
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    java.sql.DriverManager.getConnection("jdbc:h2:mem:d;MODE=LEGACY;DB_CLOSE_DELAY=-1", "sa", "")
        .createStatement()
        .execute(
            new String(
                Scheduler.class
                    .getResourceAsStream("/org/quartz/impl/jdbcjobstore/tables_h2.sql")
                    .readAllBytes(),
                UTF_8));
    Scheduler scheduler = StdSchedulerFactory.getDefaultScheduler();
    say(
        "name",
        scheduler.getSchedulerName()
            + " "
            + scheduler.getMetaData().getJobStoreClass().getSimpleName());
    JobDetail job = JobBuilder.newJob(Ship.class).withIdentity("ship").build();
    job.getJobDataMap().put("order", new Order(2, "tea"));
    scheduler.scheduleJob(job, TriggerBuilder.newTrigger().startNow().build());
    say("stored", scheduler.getJobDetail(job.getKey()).getJobDataMap().get("order"));
    scheduler.start();
    say("ran", RAN.poll(30, TimeUnit.SECONDS));
    end("org.quartz");
  }
}
