package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.util.Map;
import org.flowable.engine.ProcessEngineConfiguration;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.JavaDelegate;

/** A process names the app's delegate, reads its order in an expression, and stores it. */
public class Main {
  public static class Price implements JavaDelegate {
    @Override
    public void execute(DelegateExecution execution) {
      execution.setVariable("price", execution.getVariable("order", Order.class).getId() * 4);
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    var engine =
        ProcessEngineConfiguration.createStandaloneInMemProcessEngineConfiguration()
            .setCreateDiagramOnDeploy(false)
            .buildProcessEngine();
    engine
        .getRepositoryService()
        .createDeployment()
        .addClasspathResource("ship.bpmn20.xml")
        .deploy();
    var runtime = engine.getRuntimeService();
    String id =
        runtime
            .startProcessInstanceByKey("ship", Map.<String, Object>of("order", new Order(2, "tea")))
            .getId();
    var task = engine.getTaskService().createTaskQuery().singleResult();
    say("task", task.getName());
    say("stored", runtime.getVariable(id, "order") + " " + runtime.getVariable(id, "price"));
    engine.getTaskService().complete(task.getId());
    say(
        "finished",
        engine.getHistoryService().createHistoricProcessInstanceQuery().finished().count());
    engine.close();
    end("org.flowable");
  }
}
