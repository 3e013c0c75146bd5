<?xml version="1.0" encoding="UTF-8"?>
<!-- Build it with maven-plugin-sim/install or release/build. They set revision, pandora.work and pandora.platform. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.pandora</groupId>
  <artifactId>pandora-parent</artifactId>
  <version>${revision}</version>
  <packaging>pom</packaging>

  <licenses>
    <license>
      <name>Apache-2.0</name>
    </license>
  </licenses>

  <modules>
    <module>artifacts/binary.xml</module>
    <module>artifacts/container.xml</module>
    <module>artifacts/boot.xml</module>
    <module>junit</module>
    <module>protocol</module>
    <module>maven</module>
    <module>gradle</module>
    <module>artifacts/gradle-marker.xml</module>
  </modules>

  <properties>
    <pandora.work>${project.basedir}/target</pandora.work>
    <maven.compiler.release>8</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2000-02-01T00:00:00Z</project.build.outputTimestamp>
  </properties>

  <build>
    <directory>${pandora.work}/${project.artifactId}</directory>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <proc>none</proc>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.6</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
