/**
 * The start jar of a training, through which the JVM's own loader defines the app's classes. With
 * the two classes that it adds to {@code jdk.internal.loader}, this is all of Pandora's use of the
 * JDK's internals. It knows nothing of plugins, and links to neither launcher nor container.
 */
package io.pandora.start;
