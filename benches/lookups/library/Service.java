package library;

/** Each side provides it. */
public interface Service {
  /** The library's own. */
  final class Own implements Service {}
}
