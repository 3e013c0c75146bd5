package shop.web;

import org.apache.dubbo.common.constants.CommonConstants;
import org.apache.dubbo.common.extension.Activate;
import org.apache.dubbo.rpc.Filter;
import org.apache.dubbo.rpc.Invocation;
import org.apache.dubbo.rpc.Invoker;
import org.apache.dubbo.rpc.Result;
import org.springframework.core.env.Environment;
import shop.api.Stock;

/** Tells the warehouse who is calling. Dubbo finds it through META-INF/dubbo. */
@Activate(group = CommonConstants.CONSUMER)
public class BranchFilter implements Filter {
  private String branch;

  /** Dubbo fills a filter's setters with Spring's beans. */
  public void setEnvironment(Environment environment) {
    branch = environment.getRequiredProperty("shop.branch");
  }

  @Override
  public Result invoke(Invoker<?> invoker, Invocation invocation) {
    invocation.setAttachment(Stock.BRANCH, branch);
    return invoker.invoke(invocation);
  }
}
