<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>test.pandora</groupId><artifactId>reactor</artifactId><version>1.0-SNAPSHOT</version></parent>
  <artifactId>billing</artifactId>
  <packaging>pandora-plugin</packaging>
  <dependencies>
    <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId><version>19.0</version><optional>true</optional></dependency>
    <dependency><groupId>test.pandora</groupId><artifactId>text</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.pandora</groupId><artifactId>pandora-container</artifactId><version>${pandora.version}</version><scope>provided</scope></dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <groupId>io.pandora</groupId>
        <artifactId>pandora-maven-plugin</artifactId>
        <configuration>
          <!-- In a TOML file, this would end the string and add a key. -->
          <version>2.1"\ private = true #</version>
          <exportPackages>
            billing
          </exportPackages>
          <activator>billing.hidden.Start</activator>
          <addOpens><open>java.base/java.nio</open></addOpens>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
