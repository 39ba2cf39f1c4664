package io.penstock.standalone;

import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Stops the broker after the services, which need it to close cleanly. */
@Singleton
final class BrokerShutdown {
  void stop(@Observes @Priority(Integer.MAX_VALUE) ShutdownEvent event) {
    LocalNode.stopBroker();
  }
}
