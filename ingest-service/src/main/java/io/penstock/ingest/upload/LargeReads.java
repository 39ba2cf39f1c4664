package io.penstock.ingest.upload;

import io.quarkus.vertx.http.HttpServerOptionsCustomizer;
import io.vertx.core.http.HttpServerOptions;
import jakarta.inject.Singleton;

/**
 * Reads sockets in large pieces. At the default 64 KB, handing them over costs more than copying.
 */
@Singleton
final class LargeReads implements HttpServerOptionsCustomizer {
  @Override
  public void customizeHttpServer(HttpServerOptions options) {
    options.setReceiveBufferSize(1 << 20);
  }
}
