<!-- An executable jar as SOFAArk's own Maven plugins make it. benches/prepare refills it. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>test.pandora</groupId><artifactId>ark</artifactId><version>1</version>
  <packaging>pom</packaging>
  <modules><module>plugin</module><module>app</module></modules>
  <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
</project>
