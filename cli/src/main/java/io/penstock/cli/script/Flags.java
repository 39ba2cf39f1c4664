package io.penstock.cli.script;

import io.penstock.cli.terminal.Failures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The run-time flags of a classic utility, such as {@code -c UTF8} or {@code -cUTF8}.
 *
 * @param operands what follows the last flag
 */
public record Flags(Map<Character, String> given, List<String> operands) {

  /**
   * Parses arguments, given the letters of the flags that take a value and of those that do not.
   */
  public static Flags parse(List<String> arguments, String valued, String bare) {
    Map<Character, String> given = new HashMap<>();
    int next = 0;
    while (next < arguments.size() && arguments.get(next).startsWith("-")) {
      String argument = arguments.get(next++);
      String flag =
          argument.equals("--help") ? "-h" : argument.equals("--version") ? "-V" : argument;
      char letter = flag.length() > 1 ? flag.charAt(1) : '-';
      if (bare.indexOf(letter) >= 0 && flag.length() == 2) {
        given.put(letter, "");
      } else if (valued.indexOf(letter) < 0) {
        throw Failures.usage("There is no flag " + flag + ". Use -h to list the flags.");
      } else if (flag.length() > 2) {
        given.put(letter, flag.substring(2));
      } else if (next < arguments.size()) {
        given.put(letter, arguments.get(next++));
      } else {
        throw Failures.usage("The flag " + flag + " needs a value.");
      }
    }
    return new Flags(given, arguments.subList(next, arguments.size()));
  }

  public boolean has(char letter) {
    return given.containsKey(letter);
  }

  public @Nullable String value(char letter) {
    return given.get(letter);
  }
}
