package io.penstock.cli.command;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** The demo's input: the same orders every time, then one of each kind of bad record. */
final class DemoOrders {
  static final int COUNT = 200_000;

  private static final List<String> REGIONS = List.of("North", "East", "South", "West");
  private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);
  private static final int REPEAT_EVERY = 50_000;
  private static final String BAD_RECORDS =
      """
      900001,Customer 17,North,2024-02-30,12.50
      900002,Customer 18,East,2024-03-01,n/a
      900003,,South,2024-03-02,8.00
      900004,Customer 19,West
      900005,The Very Long Named Trading Company,West,2024-03-03,99.99
      7,Customer 20,North,2024-03-04,1.00
      """;

  private DemoOrders() {}

  static void write(Path file) throws IOException {
    Random random = new Random(1);
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("order_no,customer,region,ordered_on,amount\n");
      for (int order = 1; order <= COUNT; order++) {
        String line =
            String.join(
                ",",
                Integer.toString(order),
                "Customer " + random.nextInt(5_000),
                REGIONS.get(random.nextInt(REGIONS.size())),
                FIRST_DAY.plusDays(random.nextInt(366)).toString(),
                BigDecimal.valueOf(random.nextInt(100, 50_000), 2) + "\n");
        out.write(order % REPEAT_EVERY == 0 ? line + line : line);
      }
      out.write(BAD_RECORDS);
    }
  }
}
