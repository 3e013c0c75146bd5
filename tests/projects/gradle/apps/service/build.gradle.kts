plugins {
    java
    id("org.springframework.boot") version "3.5.16"
    id("io.spring.dependency-management") version "1.1.7"
    id("io.pandora")
}

group = "test.pandora"
version = "1"

dependencies {
    implementation("org.springframework.boot:spring-boot-starter-actuator")
    implementation("org.springframework.boot:spring-boot-starter-data-jpa")
    implementation("org.springframework.boot:spring-boot-starter-web")
    runtimeOnly(libs.h2)
    developmentOnly("org.springframework.boot:spring-boot-devtools")
    developmentOnly("commons-io:commons-io:2.16.1")
    testImplementation("org.springframework.boot:spring-boot-starter-test")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

pandora { isolate(libs.h2) }

springBoot { buildInfo { excludes = setOf("time") } }

tasks.bootJar {
    exclude("local.properties")
    from("build.gradle.kts")
    layered {
        application { intoLayer("own") }
        dependencies { intoLayer("others") }
        layerOrder = listOf("others", "own")
    }
    manifest { attributes("Add-Opens" to "java.base/java.util") }
}

tasks.test { useJUnitPlatform() }
