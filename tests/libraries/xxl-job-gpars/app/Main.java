package app;

import static app.Support.end;
import static app.Support.start;

import com.xxl.job.core.glue.GlueFactory;
import com.xxl.job.core.handler.IJobHandler;

/** A script that XXL-JOB compiles passes closures to the app's GPars. Both need the same Groovy. */
public class Main {
  private static final String SCRIPT =
      """
      import com.xxl.job.core.handler.IJobHandler
      import groovyx.gpars.dataflow.Dataflow

      class Weigh extends IJobHandler {
        void execute() {
          def net = Dataflow.task { [3, 8, 12].sum() }
          def gross = net.then { kilos -> kilos + 2 }
          println "gross: ${gross.get()}"
        }
      }
      """;

  public static void main(String[] args) throws Exception {
    start();
    IJobHandler job = GlueFactory.getInstance().loadNewInstance(SCRIPT);
    job.execute();
    end();
  }
}
