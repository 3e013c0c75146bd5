package twohidden;

public final class Impl {}
