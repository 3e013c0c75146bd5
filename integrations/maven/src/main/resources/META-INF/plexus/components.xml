<?xml version="1.0" encoding="UTF-8"?>
<!-- What the plugin adds as an extension: a step before Jib, and the packaging pandora-plugin.
     The artifact of that packaging is a jar, so dependents name no type. -->
<component-set>
  <components>
    <component>
      <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
      <role-hint>pandora-jib</role-hint>
      <implementation>io.pandora.maven.JibOnItsOwn</implementation>
    </component>
    <component>
      <role>org.apache.maven.artifact.handler.ArtifactHandler</role>
      <role-hint>pandora-plugin</role-hint>
      <implementation>org.apache.maven.artifact.handler.DefaultArtifactHandler</implementation>
      <configuration>
        <type>pandora-plugin</type>
        <extension>jar</extension>
        <language>java</language>
        <addedToClasspath>true</addedToClasspath>
      </configuration>
    </component>
    <component>
      <role>org.apache.maven.lifecycle.mapping.LifecycleMapping</role>
      <role-hint>pandora-plugin</role-hint>
      <implementation>org.apache.maven.lifecycle.mapping.DefaultLifecycleMapping</implementation>
      <configuration>
        <lifecycles>
          <lifecycle>
            <id>default</id>
            <!-- The goal runs at compile, so that `mvn test` serves dependent modules, and again at
                 package, when other plugins are done with the classes. -->
            <phases>
              <process-resources>org.apache.maven.plugins:maven-resources-plugin:3.3.1:resources</process-resources>
              <compile>org.apache.maven.plugins:maven-compiler-plugin:3.14.1:compile,io.pandora:pandora-maven-plugin:plugin</compile>
              <process-test-resources>org.apache.maven.plugins:maven-resources-plugin:3.3.1:testResources</process-test-resources>
              <test-compile>org.apache.maven.plugins:maven-compiler-plugin:3.14.1:testCompile</test-compile>
              <test>org.apache.maven.plugins:maven-surefire-plugin:3.5.6:test</test>
              <package>io.pandora:pandora-maven-plugin:plugin</package>
              <install>org.apache.maven.plugins:maven-install-plugin:3.1.4:install</install>
              <deploy>org.apache.maven.plugins:maven-deploy-plugin:3.1.4:deploy</deploy>
            </phases>
          </lifecycle>
        </lifecycles>
      </configuration>
    </component>
  </components>
</component-set>
