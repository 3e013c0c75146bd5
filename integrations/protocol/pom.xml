<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pandora</groupId>
    <artifactId>pandora-parent</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>pandora-protocol</artifactId>
  <description>How the Maven and Gradle plugins talk to the pandora binary. It is no API.</description>

  <dependencies>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.10.1</version>
    </dependency>
  </dependencies>
</project>
