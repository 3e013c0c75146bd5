<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.pandora.middleware</groupId>
  <artifactId>parent</artifactId>
  <version>${revision}</version>
  <packaging>pom</packaging>
  <description>The plugins of pandora.toml as Maven artifacts.</description>

  <modules>
    <module>starters/dubbo</module>
    <module>starters/kafka</module>
    <module>starters/rocketmq</module>
    <module>starters/curator</module>
    <module>starters/jedis</module>
    <module>sar</module>
  </modules>

  <properties>
    <revision>2026.2</revision>
    <release.config>pandora.toml</release.config>
    <pandora.version>0.2.0</pandora.version>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>io.pandora</groupId>
          <artifactId>pandora-maven-plugin</artifactId>
          <version>${pandora.version}</version>
          <extensions>true</extensions>
          <configuration>
            <config>../../${release.config}</config>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <!-- Maven 3 would install the POMs with the revision still a variable. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <version>1.7.3</version>
        <configuration>
          <updatePomFile>true</updatePomFile>
          <outputDirectory>${project.build.directory}</outputDirectory>
        </configuration>
        <executions>
          <execution>
            <phase>process-resources</phase>
            <goals>
              <goal>flatten</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>previous</id>
      <properties>
        <revision>2026.1</revision>
        <release.config>previous/pandora.toml</release.config>
      </properties>
    </profile>
  </profiles>
</project>
