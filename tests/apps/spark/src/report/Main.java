package report;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Answers one query with local Spark SQL. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // The API's own builder finds this one by reflection, which would hide Spark from the check.
    SparkSession spark =
        org.apache.spark.sql.classic.SparkSession.builder()
            .master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.sql.shuffle.partitions", "1")
            .getOrCreate();
    Row row = spark.sql("select sum(id) from range(1000) where id % 3 = 0").first();
    System.out.println("answer " + row.getLong(0));
    spark.stop();
  }
}
