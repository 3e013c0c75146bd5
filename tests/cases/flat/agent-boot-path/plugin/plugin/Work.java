package plugin;

public final class Work {}
