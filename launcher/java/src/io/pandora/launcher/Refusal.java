package io.pandora.launcher;

/** Why a launch cannot start. The message names the file and the fix, and is all that is shown. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  Refusal(String message) {
    super(message);
  }
}
