pluginManagement {
    repositories {
        mavenLocal { content { includeGroup("io.pandora") } }
        mavenCentral()
    }
    plugins { id("io.pandora") version providers.gradleProperty("pandoraVersion").get() }
}
dependencyResolutionManagement {
    repositories {
        // Not io.pandora: tests are isolated with no repository but that of the plugin.
        mavenLocal { content { includeGroup("test.pandora") } }
        mavenCentral()
    }
}
rootProject.name = "apps"
include("service", "in-kotlin")
