/**
 * What the Maven and Gradle plugins share: running the binary on facts, and talking with it.
 * docs/formats.md has the protocol. It is no API.
 */
package io.pandora.protocol;
