plugins {
    kotlin("jvm") version "2.2.21"
    application
    id("io.pandora")
}

dependencies {
    // Maven has built these two. The first is a plugin's starter, and the second isolates a library.
    implementation("test.pandora:starter:1.0-SNAPSHOT")
    implementation("test.pandora:reports:1.0-SNAPSHOT")
    implementation("com.google.guava:guava:33.4.0-jre")
    implementation("com.squareup.okhttp3:okhttp:3.14.9")
    implementation("io.minio:minio:8.5.17")
    testImplementation(kotlin("test"))
}

application { mainClass = "kt.MainKt" }

pandora {
    isolate("io.minio:minio") {
        keep("com.squareup.okhttp3:okhttp")
        override("org.xerial.snappy:snappy-java:1.1.10.7")
    }
}

tasks.test { useJUnitPlatform() }
