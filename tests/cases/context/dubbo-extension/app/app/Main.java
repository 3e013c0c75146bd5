package app;

import org.apache.dubbo.common.extension.ExtensionLoader;
import org.apache.dubbo.rpc.Filter;
import org.apache.dubbo.rpc.Invocation;
import org.apache.dubbo.rpc.Invoker;
import org.apache.dubbo.rpc.Result;
import org.apache.dubbo.rpc.model.ApplicationModel;

public final class Main implements Filter {
  public static void main(String[] args) {
    ExtensionLoader<Filter> filters =
        ApplicationModel.defaultModel().getDefaultModule().getExtensionLoader(Filter.class);
    System.out.println(
        filters.getExtension("audit").getClass().getName()
            + ", beside Dubbo's own: "
            + filters.hasExtension("echo"));
    Runtime.getRuntime().halt(0);
  }

  @Override
  public Result invoke(Invoker<?> invoker, Invocation invocation) {
    return invoker.invoke(invocation);
  }
}
