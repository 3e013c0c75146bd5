package hidden;

interface Spi {}
