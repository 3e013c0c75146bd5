<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pandora.examples</groupId>
    <artifactId>shop</artifactId>
    <version>1</version>
  </parent>
  <artifactId>warehouse</artifactId>

  <dependencies>
    <dependency>
      <groupId>io.pandora.examples</groupId>
      <artifactId>api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.pandora.middleware</groupId>
      <artifactId>dubbo-starter</artifactId>
      <version>${middleware.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.pandora</groupId>
        <artifactId>pandora-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>repackage</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
