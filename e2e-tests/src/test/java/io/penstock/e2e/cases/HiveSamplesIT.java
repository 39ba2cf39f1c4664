package io.penstock.e2e.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.penstock.e2e.Workspace;
import io.penstock.e2e.harness.Checkout;
import io.penstock.e2e.harness.Deployment;
import io.penstock.e2e.harness.Node;
import io.penstock.e2e.harness.Session;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Loads the two files that Apache Hive's tests hold as examples of Teradata's indicator format.
 * They are not part of this project, and the tests are skipped unless they lie beside the checkout.
 */
@ExtendWith(Workspace.class)
class HiveSamplesIT {
  private static final Path SAMPLES =
      Path.of(
          System.getProperty(
              "hive.samples", Checkout.file("../shared/samples/hive-teradata-binary").toString()));
  private static final int FLOAT_COLUMN = 4;
  private static final int DECIMAL_COLUMN = 5;
  private static final int BYTES_COLUMN = 10;

  /** How a file was exported. In UTF-8, a character takes 2 bytes if LATIN and 3 if UNICODE. */
  private record Sample(
      String name, String framing, int fractionDigits, String charset, int charBytes) {}

  @BeforeAll
  static void samplesArePresent() {
    assumeTrue(Files.isDirectory(SAMPLES), SAMPLES + " is absent");
  }

  @Test
  void loadsRecordsWithTwoByteLengths(Node node) throws IOException {
    try (InputStream in =
        new InflaterInputStream(
            Files.newInputStream(SAMPLES.resolve("teradata_binary_table.deflate")))) {
      assertLoads(node, new Sample("teradata_binary_table", "FORMATTED", 0, "LATIN", 2), in);
    }
  }

  @Test
  void loadsRecordsWithFourByteLengths(Node node) throws IOException {
    try (InputStream in =
        new GZIPInputStream(
            Files.newInputStream(SAMPLES.resolve("td_data_with_1mb_rowsize.teradata.gz")))) {
      assertLoads(node, new Sample("td_data_with_1mb_rowsize", "FORMATTED", 6, "UNICODE", 3), in);
    }
  }

  private static void assertLoads(Node node, Sample sample, InputStream data) throws IOException {
    Path work = Workspace.directory("hive/" + sample.name());
    Files.copy(data, work.resolve("sample.dat"));
    String database = Workspace.database(node);
    int timestampChars = sample.fractionDigits() == 0 ? 19 : 20 + sample.fractionDigits();

    node.shell()
        .in(work)
        .fastload(
            """
            SET SESSION CHARSET "UTF8";
            LOGON %1$s;
            DATABASE %2$s;
            CREATE MULTISET TABLE hive (i1 BYTEINT, i2 SMALLINT, i4 INTEGER, i8 BIGINT, f FLOAT,
              n DECIMAL(15,2), d DATE FORMAT 'YYYY-MM-DD', ts TIMESTAMP(%3$d),
              c CHAR(1) CHARACTER SET %4$s, v VARCHAR(40) CHARACTER SET UNICODE, b VARBYTE(500))
              PRIMARY INDEX (i4);
            SET RECORD %5$s;
            DEFINE i1 (BYTEINT), i2 (SMALLINT), i4 (INTEGER), i8 (BIGINT), f (FLOAT),
              n (DECIMAL(15,2)), d (DATE), ts (CHAR(%6$d)), c (CHAR(%7$d)), v (VARCHAR(120)),
              b (VARBYTE(500)) FILE = sample.dat;
            BEGIN LOADING hive ERRORFILES hive_e1, hive_e2 INDICATORS;
            INSERT INTO hive VALUES (:i1, :i2, :i4, :i8, :f, :n, :d, :ts, :c, :v, :b);
            END LOADING;
            LOGOFF;
            """
                .formatted(
                    Deployment.LOGON,
                    database,
                    sample.fractionDigits(),
                    sample.charset(),
                    sample.framing(),
                    timestampChars,
                    sample.charBytes()))
        .succeeded();

    List<List<Object>> expected =
        Files.readAllLines(SAMPLES.resolve(sample.name() + ".expected.tsv")).stream()
            .skip(1)
            .map(
                line ->
                    values(
                        Stream.of(line.split("\t", -1))
                            .map(text -> text.equals("\\N") ? null : text.strip())
                            .toList()))
            .toList();
    try (Session session = node.logOn()) {
      assertThat(
              session.request("SELECT * FROM " + database + ".hive").stream()
                  .map(HiveSamplesIT::values))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  /** Reads each value whose text has more than one spelling. */
  private static List<Object> values(List<String> row) {
    List<Object> values = new ArrayList<>(row);
    read(values, FLOAT_COLUMN, text -> Double.valueOf(text.replace("E ", "E")));
    read(values, DECIMAL_COLUMN, BigDecimal::new);
    read(values, BYTES_COLUMN, text -> text.toUpperCase(Locale.ROOT));
    return values;
  }

  private static void read(List<Object> values, int column, Function<String, Object> reader) {
    if (values.get(column) instanceof String text) {
      values.set(column, reader.apply(text));
    }
  }
}
