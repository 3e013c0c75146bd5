package hidden;

public final class Impl {}
