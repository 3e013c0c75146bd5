<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pandora</groupId>
    <artifactId>pandora-parent</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>pandora-junit</artifactId>
  <description>Runs JUnit 5 and 6 tests under the app's isolation</description>

  <dependencies>
    <dependency>
      <groupId>io.pandora</groupId>
      <artifactId>pandora-boot</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <version>1.11.4</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
