package io.penstock.core.load;

import io.penstock.core.format.DateTimePicture;
import io.penstock.core.format.FixedDateTime;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import io.penstock.core.value.TextComparison;
import io.penstock.core.value.TextParser;
import java.util.stream.Stream;

/** Reads a field's text as a type with a long form. Under ANSIDATE, ISO text is always a date. */
final class ScalarParser {
  static final DataType ISO_DATE = DataType.of(Kind.DATE).withFormat("YYYY-MM-DD");

  /** Quick readers that are tried in turn; unlike the parser, they refuse without throwing. */
  private final FixedDateTime[] dateForms;

  private final TextParser parser;

  ScalarParser(DataType type, boolean ansiDates) {
    parser = TextParser.of(type);
    dateForms =
        ansiDates && type.kind() == Kind.DATE
            ? Stream.of(type, ISO_DATE)
                .map(form -> DateTimePicture.of(form).fixedPositions())
                .toArray(FixedDateTime[]::new)
            : new FixedDateTime[0];
  }

  /** Returns the parser of the type's own format, whose bare text is read as it would be here. */
  TextParser ownFormat() {
    return parser;
  }

  long parse(byte[] utf8, int from, int to) {
    for (FixedDateTime form : dateForms) {
      long day = form.read(utf8, from, TextComparison.trimmedEnd(utf8, from, to));
      if (day != FixedDateTime.UNUSUAL) {
        return day;
      }
    }
    return parser.parse(utf8, from, to);
  }
}
