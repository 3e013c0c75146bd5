<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pandora</groupId>
    <artifactId>pandora-parent</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>pandora-container</artifactId>
  <description>The container, and its API to compile against</description>

  <build>
    <outputDirectory>${pandora.work}/runtime/${project.artifactId}</outputDirectory>
  </build>
</project>
