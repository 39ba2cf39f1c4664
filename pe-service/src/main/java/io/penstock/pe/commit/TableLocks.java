package io.penstock.pe.commit;

import io.penstock.core.catalog.TableName;
import io.penstock.platform.service.Threads;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Write locks on table names, held for one request. Readers take none. A request takes all of its
 * locks at once and in its turn, so there is no deadlock and no starvation.
 */
@Singleton
public final class TableLocks {
  // Holders and waiters, in order of arrival. Guarded by this.
  private final List<Claim> claims = new ArrayList<>();

  public <T> T holding(Collection<TableName> tables, Supplier<T> work) {
    Claim claim = new Claim(Set.copyOf(tables));
    try {
      acquire(claim);
      return work.get();
    } catch (InterruptedException e) {
      throw Threads.interrupted(e);
    } finally {
      release(claim);
    }
  }

  private synchronized void acquire(Claim claim) throws InterruptedException {
    claims.add(claim);
    while (claims.stream().takeWhile(earlier -> !earlier.equals(claim)).anyMatch(claim::overlaps)) {
      wait();
    }
  }

  private synchronized void release(Claim claim) {
    claims.remove(claim);
    notifyAll();
  }

  /** Equal only to itself, unlike the set of its tables. */
  private static final class Claim {
    private final Set<TableName> tables;

    Claim(Set<TableName> tables) {
      this.tables = tables;
    }

    boolean overlaps(Claim other) {
      return !Collections.disjoint(tables, other.tables);
    }
  }
}
