/**
 * What the Maven and Gradle plugins share: running the binary on facts, and reading its events.
 * docs/formats.md has the protocol. It is no API.
 */
package io.pandora.protocol;
