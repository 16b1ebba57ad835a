package io.sheetberg.support;

/** The command or the configuration does not fit the warehouse. Trying again will not help. */
public class SetupException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public SetupException(String message) {
    super(message);
  }
}
