<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.pandora.servers</groupId>
  <artifactId>servers</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <description>One class path for each server. Nothing is built or installed.</description>

  <modules>
    <module>kafka</module>
    <module>rocketmq</module>
    <module>zookeeper</module>
  </modules>
</project>
