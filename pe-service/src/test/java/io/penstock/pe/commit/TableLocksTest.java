package io.penstock.pe.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.penstock.core.catalog.TableName;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // Only ends a hang.
final class TableLocksTest {
  private final TableLocks locks = new TableLocks();
  private final List<String> granted = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Boolean> released = new CompletableFuture<>();

  @Test
  void aRequestWaitsForEarlierOnesThatShareATableAndForNoOthers() {
    hold("a");
    ask("A", "b");
    Waiter<Boolean> last = ask("b");
    ask("c").await();
    assertThat(granted).containsExactly("c");

    released.complete(true);
    last.await();
    assertThat(granted).containsExactly("c", "Ab", "b");
  }

  @Test
  void anInterruptedWaiterLeavesTheQueue() {
    hold("a");
    Waiter<Boolean> interrupted = ask("a", "b");
    Waiter<Boolean> behind = ask("b");
    interrupted.thread().interrupt();
    assertThatThrownBy(interrupted::await).hasMessageContaining("stopping");
    behind.await();
    assertThat(granted).containsExactly("b");
    released.complete(true);
  }

  @Test
  void failedWorkReleasesItsLocks() {
    assertThatThrownBy(() -> locks.holding(names("a"), () -> Integer.parseInt("x")))
        .isInstanceOf(NumberFormatException.class);
    assertThat(ask("a", "a").await()).isTrue();
  }

  private void hold(String table) {
    Waiter.start(() -> locks.holding(names(table), released::join));
  }

  private Waiter<Boolean> ask(String... tables) {
    return Waiter.start(
        () -> locks.holding(names(tables), () -> granted.add(String.join("", tables))));
  }

  private static List<TableName> names(String... tables) {
    return Stream.of(tables).map(table -> new TableName("d", table)).toList();
  }
}
