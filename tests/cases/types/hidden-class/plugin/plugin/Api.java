package plugin;

public final class Api {}
