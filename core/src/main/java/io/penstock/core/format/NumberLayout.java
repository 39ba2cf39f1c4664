package io.penstock.core.format;

/**
 * A numeric FORMAT phrase as one cell for each character of output.
 *
 * @param cells the part before any exponent: the constants below, signs, and characters to copy
 * @param floating the sign or currency that moves up to the first digit, or {@link #NONE}
 * @param exponent the cells after {@code E}, empty if there is no exponent
 * @param impliedPoint whether {@code V} stands for the point
 * @param overpunched whether {@code S} puts the sign into the last digit
 */
record NumberLayout(
    String cells,
    char floating,
    String exponent,
    int wholeDigits,
    int fractionDigits,
    boolean impliedPoint,
    boolean overpunched) {
  static final char NONE = 0;
  static final char DIGIT = '9';

  /** A digit that is blank while it is a leading zero. */
  static final char SUPPRESSED = 'Z';

  /** The leftmost place that the floating symbol can take. */
  static final char FLOAT_START = '<';

  /** A hyphen between digits, which is not a sign. */
  static final char HYPHEN = '_';

  static final String CURRENCIES = "$£¥€¤";

  /** The last digit of a signed zoned number: 0 to 9 if positive, then 0 to 9 if negative. */
  static final String OVERPUNCHES = "{ABCDEFGHI}JKLMNOPQR";

  static NumberLayout of(Phrase phrase) {
    String text = phrase.expanded().replace('D', '.').replace('L', '$');
    boolean overpunched = text.endsWith("S");
    if (overpunched) {
      text = text.substring(0, text.length() - 1);
    }
    String exponent = "";
    int mark = text.indexOf('E');
    if (mark >= 0) {
      exponent = text.substring(mark + 1);
      text = text.substring(0, mark);
      if (overpunched || !exponent.matches("[+-]?9+")) {
        throw phrase.invalid("E must be followed by an optional sign and 9s only");
      }
    }
    return new Builder(phrase, text).build(exponent, overpunched);
  }

  static boolean isDigit(char cell) {
    return cell == DIGIT || cell == SUPPRESSED;
  }

  private static final class Builder {
    private final Phrase phrase;
    private final String text;
    private final char floating;
    private final StringBuilder cells = new StringBuilder();
    private int wholeDigits;
    private int fractionDigits;
    private int signs;
    private char point = NONE;
    private int pointAt = -1;
    private boolean floatStarted;
    private boolean floatEnded;
    private boolean groupsOfThree;

    Builder(Phrase phrase, String text) {
      this.phrase = phrase;
      this.text = text;
      this.floating = floatingSymbol(text);
    }

    /** A symbol floats if it is repeated ahead of the first digit. */
    private static char floatingSymbol(String text) {
      for (int at = 0; at < text.length() && "9Z.V".indexOf(text.charAt(at)) < 0; at++) {
        char symbol = text.charAt(at);
        if (("+-" + CURRENCIES).indexOf(symbol) >= 0 && text.indexOf(symbol) < at) {
          return symbol;
        }
      }
      return NONE;
    }

    NumberLayout build(String exponent, boolean overpunched) {
      for (int at = 0; at < text.length(); at++) {
        add(text.charAt(at), at);
      }
      if (wholeDigits + fractionDigits == 0) {
        throw phrase.invalid("it has no place for a digit");
      }
      if (signs + (overpunched ? 1 : 0) > 1) {
        throw phrase.invalid("it has more than one sign");
      }
      if (groupsOfThree) {
        insertGroups();
      }
      return new NumberLayout(
          cells.toString(),
          floating,
          exponent,
          wholeDigits,
          fractionDigits,
          point == 'V',
          overpunched);
    }

    private void add(char symbol, int at) {
      if (symbol == floating && !floatEnded) {
        addFloating();
        return;
      }
      switch (symbol) {
        case DIGIT, SUPPRESSED -> {
          floatEnded = true;
          addDigit(symbol);
        }
        case '.', 'V' -> addPoint(symbol);
        case ',', 'G' -> addGroup(symbol);
        case '+', '-' -> addSign(symbol, at);
        case 'B' -> cells.append(' ');
        case '/', ':', '%' -> cells.append(symbol);
        default -> {
          if (CURRENCIES.indexOf(symbol) < 0) {
            throw phrase.invalid("'" + symbol + "' has no meaning there in a number");
          }
          cells.append(symbol);
        }
      }
    }

    private void addFloating() {
      if (floatStarted) {
        addDigit(SUPPRESSED);
      } else {
        floatStarted = true;
        signs += CURRENCIES.indexOf(floating) < 0 ? 1 : 0;
        cells.append(FLOAT_START);
      }
    }

    private void addDigit(char cell) {
      cells.append(cell);
      if (point == NONE) {
        wholeDigits++;
      } else {
        fractionDigits++;
      }
    }

    private void addPoint(char symbol) {
      if (point != NONE) {
        throw phrase.invalid("it has more than one decimal point");
      }
      point = symbol;
      pointAt = cells.length();
      if (symbol == '.') {
        cells.append('.');
      }
    }

    private void addGroup(char symbol) {
      if (floatStarted || wholeDigits + fractionDigits > 0) {
        cells.append(',');
      } else if (symbol == 'G') {
        groupsOfThree = true;
      } else {
        throw phrase.invalid("a comma must follow a digit");
      }
    }

    private void addSign(char symbol, int at) {
      boolean digitFollows = text.indexOf(DIGIT, at) >= 0 || text.indexOf(SUPPRESSED, at) >= 0;
      if (symbol == '-' && wholeDigits + fractionDigits > 0 && digitFollows) {
        cells.append(HYPHEN);
      } else {
        signs++;
        cells.append(symbol);
      }
    }

    private void insertGroups() {
      int digits = 0;
      for (int at = (pointAt < 0 ? cells.length() : pointAt) - 1; at >= 0; at--) {
        if (isDigit(cells.charAt(at)) && ++digits % 3 == 0 && digits < wholeDigits) {
          cells.insert(at, ',');
        }
      }
    }
  }
}
