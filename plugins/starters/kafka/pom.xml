<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pandora.middleware</groupId>
    <artifactId>parent</artifactId>
    <version>${revision}</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>kafka-starter</artifactId>
  <packaging>pandora-plugin</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>io.pandora</groupId>
        <artifactId>pandora-maven-plugin</artifactId>
        <configuration>
          <name>kafka</name>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
