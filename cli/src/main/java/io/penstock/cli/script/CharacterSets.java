package io.penstock.cli.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.core.record.SessionCharset;
import java.nio.charset.Charset;
import java.util.Locale;

/** Teradata's names for character sets, and the encodings of scripts and reports under each. */
public final class CharacterSets {
  private CharacterSets() {}

  public static SessionCharset named(String name) {
    return switch (name.toUpperCase(Locale.ROOT).replace("-", "")) {
      case "ASCII", "127" -> SessionCharset.ASCII;
      case "LATIN1_0A", "LATIN1" -> SessionCharset.LATIN1_0A;
      case "LATIN9_0A" -> SessionCharset.LATIN9_0A;
      case "LATIN1252_0A", "LATIN1252_3A0" -> SessionCharset.LATIN1252_0A;
      case "UTF8", "63" -> SessionCharset.UTF8;
      case "UTF16", "UTF16LE", "62" -> SessionCharset.UTF16;
      default ->
          throw new PenstockException(
              ErrorCode.NOT_SUPPORTED,
              "The character set "
                  + name
                  + " is not supported. Use ASCII, LATIN1_0A, LATIN9_0A, LATIN1252_0A, UTF8 or UTF16.");
    };
  }

  public static Charset encoding(SessionCharset charset) {
    return switch (charset) {
      case DEFAULT, UTF8 -> UTF_8;
      case ASCII, LATIN1_0A -> ISO_8859_1;
      case LATIN9_0A -> Charset.forName("ISO-8859-15");
      case LATIN1252_0A -> Charset.forName("windows-1252");
      case UTF16 -> UTF_16LE;
    };
  }
}
