package io.penstock.cli.bteq;

import io.penstock.cli.client.Answer;
import io.penstock.cli.script.CharacterSets;
import io.penstock.cli.script.Tokens;
import io.penstock.cli.terminal.Failures;
import io.penstock.cli.terminal.Invocation;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** The file that results go to, from an EXPORT until its RESET. An existing file is added to. */
final class Export implements AutoCloseable {
  private static final Set<String> OTHER_MODES =
      Set.of("DATA", "INDICDATA", "DATALABELS", "REPORTWIDE", "DDNAME");

  private final Mode mode;
  private final Path path;
  private final Charset encoding;
  private final Writer writer;

  private enum Mode {
    REPORT,
    DIF
  }

  private Export(Mode mode, Path path, Charset encoding) throws IOException {
    this.mode = mode;
    this.path = path;
    this.encoding = encoding;
    this.writer =
        Files.newBufferedWriter(
            path, encoding, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  /** Parses what follows the word EXPORT, and opens the file. */
  static Export open(Tokens tokens, Settings settings, Invocation invocation, BteqLog log) {
    Mode mode = tokens.accept("DIF") ? Mode.DIF : Mode.REPORT;
    boolean modeGiven = mode != Mode.REPORT || tokens.accept("REPORT");
    if (OTHER_MODES.contains(tokens.peekWord())) {
      throw Failures.notImplemented("EXPORT " + tokens.peekWord());
    }
    tokens.expect("FILE");
    tokens.accept("=");
    Path path = invocation.file(tokens.raw("a file name", ",;"));
    while (tokens.accept(",", ";")) {
      if (!tokens.accept("OPEN", "CLOSE") && !tokens.atEnd()) {
        throw Failures.notImplemented("The EXPORT option " + tokens.word("an option"));
      }
    }
    tokens.expectEnd();
    if (!modeGiven) {
      log.warning("No data format given. Assuming REPORT carries over.");
    }
    try {
      return new Export(mode, path, CharacterSets.encoding(settings.charsets.session()));
    } catch (IOException e) {
      throw Failures.file("write", path, e);
    }
  }

  /** Writes a result where an OS or RUN command can see it, and returns how many rows WIDTH cut. */
  long write(Answer.Result result, Settings settings) {
    long cut = 0;
    switch (mode) {
      case REPORT ->
          cut = new Report(result.columns(), settings, this::writeLine).write(result.rows());
      case DIF -> Dif.write(result, this::writeLine);
    }
    flush();
    return cut;
  }

  private void writeLine(String line) {
    try {
      writer.write(line);
      writer.write('\n');
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void flush() {
    try {
      writer.flush();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try {
      writer.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private PenstockException failure(IOException cause) {
    return cause instanceof CharacterCodingException
        ? new PenstockException(
            ErrorCode.UNTRANSLATABLE_CHARACTER,
            "The report for "
                + path
                + " holds a character that "
                + encoding
                + " lacks. Use -c UTF8.")
        : Failures.file("write", path, cause);
  }
}
