package app;

final class Main extends Base {}
