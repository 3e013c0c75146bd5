package hidden;

public final class Builtin extends core.Spi implements Cloneable {}
