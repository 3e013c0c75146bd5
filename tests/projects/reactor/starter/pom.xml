<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>test.pandora</groupId><artifactId>reactor</artifactId><version>1.0-SNAPSHOT</version></parent>
  <artifactId>starter</artifactId>
  <dependencies>
    <dependency><groupId>test.pandora</groupId><artifactId>billing</artifactId><version>${project.version}</version></dependency>
  </dependencies>
</project>
