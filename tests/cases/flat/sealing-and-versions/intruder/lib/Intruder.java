package lib;

public final class Intruder {}
