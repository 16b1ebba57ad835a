package io.sheetberg.contract;

import java.util.List;

/** Everything that is wrong with a configuration, one {@code file:line: message} a line. */
public final class ConfigException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ConfigException(List<String> errors) {
    super(String.join("\n", errors));
  }

  public List<String> errors() {
    return String.valueOf(getMessage()).lines().toList();
  }
}
