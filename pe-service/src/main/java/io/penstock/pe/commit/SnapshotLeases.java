package io.penstock.pe.commit;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The versions that readers are about to scan. Any thread may release a lease. */
final class SnapshotLeases {
  /** Longer than a query waits for an AMP. Once a scan has begun, the AMP holds its runs itself. */
  private static final Duration TERM = Duration.ofMinutes(10);

  private record Lease(long version, Instant expiry) {}

  private final Map<Long, Lease> leases = new ConcurrentHashMap<>();
  private final Clock clock;

  SnapshotLeases(Clock clock) {
    this.clock = clock;
  }

  void grant(long id, long version) {
    leases.put(id, new Lease(version, clock.instant().plus(TERM)));
  }

  void release(long id) {
    leases.remove(id);
  }

  /** Returns the lowest version that any reader can still ask for. */
  long lowWater(long latestVersion) {
    Instant now = clock.instant();
    leases.values().removeIf(lease -> lease.expiry().isBefore(now));
    return leases.values().stream().mapToLong(Lease::version).min().orElse(latestVersion);
  }
}
