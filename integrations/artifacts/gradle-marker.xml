<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pandora</groupId>
    <artifactId>pandora-parent</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>io.pandora.gradle.plugin</artifactId>
  <packaging>pom</packaging>
  <description>The marker by which Gradle finds the plugin with the id io.pandora</description>

  <dependencies>
    <dependency>
      <groupId>io.pandora</groupId>
      <artifactId>pandora-gradle-plugin</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
