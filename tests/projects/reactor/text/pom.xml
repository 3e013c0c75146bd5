<!-- A vendor's library as a plugin, with no sources and no settings. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>test.pandora</groupId><artifactId>reactor</artifactId><version>1.0-SNAPSHOT</version></parent>
  <artifactId>text</artifactId>
  <packaging>pandora-plugin</packaging>
  <dependencies>
    <dependency><groupId>org.apache.commons</groupId><artifactId>commons-text</artifactId><version>1.12.0</version><optional>true</optional></dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin><groupId>io.pandora</groupId><artifactId>pandora-maven-plugin</artifactId></plugin>
    </plugins>
  </build>
</project>
