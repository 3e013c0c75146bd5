<!-- Its library, from the repository, isolates a dependency. It lacks the goal prepare. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>test.pandora</groupId><artifactId>users</artifactId><version>1</version></parent>
  <artifactId>travelled</artifactId>
  <dependencies>
    <dependency><groupId>test.pandora</groupId><artifactId>reports</artifactId><version>1.0-SNAPSHOT</version></dependency>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId><version>33.4.0-jre</version></dependency>
    <!-- Its Commons IO 2.11.0 loses to the isolated library's in the flat graph. -->
    <dependency><groupId>org.apache.poi</groupId><artifactId>poi-scratchpad</artifactId><version>5.2.3</version></dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <groupId>io.pandora</groupId>
        <artifactId>pandora-maven-plugin</artifactId>
        <executions>
          <execution><goals><goal>repackage</goal></goals></execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
