<!-- An ordinary library, which the app isolates. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>test.pandora</groupId><artifactId>reactor</artifactId><version>1.0-SNAPSHOT</version></parent>
  <artifactId>legacy</artifactId>
  <dependencies>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId><version>16.0.1</version></dependency>
    <dependency><groupId>commons-io</groupId><artifactId>commons-io</artifactId><version>2.16.1</version></dependency>
  </dependencies>
</project>
