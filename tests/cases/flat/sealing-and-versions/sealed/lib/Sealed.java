package lib;

public final class Sealed {}
