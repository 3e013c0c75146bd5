<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pandora</groupId>
    <artifactId>pandora-parent</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>pandora</artifactId>
  <packaging>pom</packaging>
  <description>The pandora binary, of type exe, with the platform as its classifier</description>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>attach-artifact</goal>
            </goals>
            <configuration>
              <artifacts>
                <artifact>
                  <file>${pandora.work}/pandora.exe</file>
                  <type>exe</type>
                  <classifier>${pandora.platform}</classifier>
                </artifact>
              </artifacts>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
