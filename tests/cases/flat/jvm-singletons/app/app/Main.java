package app;

import java.net.URL;
import java.util.concurrent.ForkJoinPool;
import java.util.logging.LogManager;

public final class Main {
  public static final class Manager extends LogManager {}

  public static void main(String[] args) {
    System.setProperty("java.util.logging.manager", Manager.class.getName());
    System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "7");
    URL.setURLStreamHandlerFactory(protocol -> null);
    System.out.println(
        LogManager.getLogManager().getClass().getSimpleName()
            + ", "
            + javax.management.MBeanServerFactory.findMBeanServer(null).size()
            + " JMX servers, parallelism "
            + ForkJoinPool.getCommonPoolParallelism());
  }
}
