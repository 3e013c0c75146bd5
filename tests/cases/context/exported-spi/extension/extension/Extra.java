package extension;

public final class Extra extends core.Spi {}
