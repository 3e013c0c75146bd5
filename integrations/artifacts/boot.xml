<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pandora</groupId>
    <artifactId>pandora-parent</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>pandora-boot</artifactId>
  <description>PandoraBootstrap, which isolates an app on a plain class path</description>

  <dependencies>
    <dependency>
      <groupId>io.pandora</groupId>
      <artifactId>pandora-container</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <outputDirectory>${pandora.work}/runtime/${project.artifactId}</outputDirectory>
  </build>
</project>
