package onehidden;

public final class Impl {}
