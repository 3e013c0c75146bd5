package app;

public final class Two {}
