package io.pandora.container;

/**
 * Why the launch cannot go on. The launcher knows it by its JDK supertype and shows the message.
 */
final class Refusal extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  Refusal(String message) {
    super(message);
  }
}
