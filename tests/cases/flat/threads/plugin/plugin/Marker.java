package plugin;

public final class Marker {}
