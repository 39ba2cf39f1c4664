package io.penstock.pe.session;

import io.penstock.api.Failure;
import io.penstock.api.session.Logon;
import io.penstock.api.session.SessionGrant;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.pe.commit.ActiveCoordinator;
import io.penstock.pe.dictionary.DatabaseEntry;
import io.penstock.platform.http.Bearer;
import io.penstock.platform.http.SecretGuard;
import io.penstock.platform.service.Settings;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Logs users on, and finds their sessions by token. */
@Singleton
public final class Sessions {
  private static final String ADMINISTRATOR = "DBC";
  private static final int MAX_NAME_CHARS = 128;
  private static final int MAX_SESSIONS = 10_000;
  private static final Duration IDLE_LIMIT = Duration.ofDays(1);

  private record Open(Session session, AtomicLong lastUsedNanos) {}

  private final ActiveCoordinator coordinator;
  private final SecretGuard guard;
  private final Settings settings;
  private final Map<String, Open> byAuthorization = new ConcurrentHashMap<>();

  Sessions(ActiveCoordinator coordinator, SecretGuard guard, Settings settings) {
    this.coordinator = coordinator;
    this.guard = guard;
    this.settings = settings;
  }

  /** Admits anyone who shows the secret, under any name, and the administrator by password. */
  SessionGrant logOn(@Nullable String authorization, Logon logon) {
    if (!guard.isSecret(authorization) && !isAdministrator(logon)) {
      throw new PenstockException(
          ErrorCode.LOGON_REFUSED, "The UserId, Password or Account is invalid.");
    }
    if (logon.user().isBlank()
        || logon.user().length() > MAX_NAME_CHARS
        || logon.utility().length() > MAX_NAME_CHARS) {
      throw new PenstockException(
          ErrorCode.LOGON_REFUSED, "A user's name has 1 to " + MAX_NAME_CHARS + " characters.");
    }
    endIdleSessions();
    if (byAuthorization.size() >= MAX_SESSIONS) {
      throw new PenstockException(
          ErrorCode.UNAVAILABLE, "All " + MAX_SESSIONS + " sessions are in use. Try again later.");
    }
    int amps =
        coordinator
            .get()
            .decide(
                (dictionary, change) -> {
                  if (dictionary.database(logon.user()).isEmpty()) {
                    change.put(new DatabaseEntry(logon.user(), logon.user()));
                  }
                  return dictionary.buckets().amps();
                });
    String token = Bearer.newSecret();
    byAuthorization.put(
        Bearer.of(token), new Open(new Session(logon), new AtomicLong(System.nanoTime())));
    return new SessionGrant(
        token,
        logon.user(),
        amps,
        settings.optional("ingest.url").orElse(null),
        settings.optional("export.url").orElse(null));
  }

  private boolean isAdministrator(Logon logon) {
    return ADMINISTRATOR.equalsIgnoreCase(logon.user())
        && settings
            .optional("admin.password")
            .filter(password -> Bearer.matches(logon.password(), password))
            .isPresent();
  }

  public Session require(@Nullable String authorization) {
    Open open = authorization == null ? null : byAuthorization.get(authorization);
    if (open == null) {
      throw Bearer.refusal();
    }
    open.lastUsedNanos().set(System.nanoTime());
    return open.session();
  }

  /** Ends a session if it is still open, and waits until its job has been interrupted. */
  void end(String authorization, String why) {
    Open open = byAuthorization.remove(authorization);
    if (open != null) {
      open.session().ended().complete(new Failure(ErrorCode.ABORTED.number(), why));
    }
  }

  private void endIdleSessions() {
    long now = System.nanoTime();
    byAuthorization.forEach(
        (authorization, open) -> {
          if (now - open.lastUsedNanos().get() > IDLE_LIMIT.toNanos()) {
            end(authorization, "The session was idle for a day.");
          }
        });
  }
}
