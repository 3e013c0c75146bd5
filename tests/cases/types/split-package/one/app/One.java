package app;

public final class One {}
