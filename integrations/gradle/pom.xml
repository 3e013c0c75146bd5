<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pandora</groupId>
    <artifactId>pandora-parent</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>pandora-gradle-plugin</artifactId>
  <description>Resolves with Gradle, and has the pandora binary build, check and run</description>

  <dependencies>
    <dependency>
      <groupId>io.pandora</groupId>
      <artifactId>pandora-protocol</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The API of the oldest Gradle that the plugin runs on, so that building it needs no Gradle. -->
    <dependency>
      <groupId>dev.gradleplugins</groupId>
      <artifactId>gradle-api</artifactId>
      <version>8.5</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>org.codehaus.groovy</groupId>
          <artifactId>groovy-all</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.jetbrains.kotlin</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
