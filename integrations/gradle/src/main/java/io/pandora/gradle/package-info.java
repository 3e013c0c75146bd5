/**
 * The Gradle plugin. Gradle resolves, and the pandora binary decides. A task that comes from the
 * configuration cache can resolve nothing, so {@code Planner} has the binary ask for its graphs
 * while the build is configured, and tasks carry the answers as text.
 */
package io.pandora.gradle;
