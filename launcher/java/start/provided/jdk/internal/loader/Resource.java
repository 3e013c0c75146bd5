package jdk.internal.loader;

/** A class file on the JVM's class path. The start jar only passes it on. */
public abstract class Resource {}
