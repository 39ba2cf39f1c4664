package io.penstock.platform.http;

import io.penstock.api.Failure;
import io.penstock.api.Json;
import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import io.penstock.platform.service.Settings;
import io.penstock.platform.service.Threads;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Calls the {@code /internal} paths of other services, with the secret that they share. */
@Singleton
public final class ServiceClient {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

  private final String authorization;
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(CONNECT_TIMEOUT)
          .build();

  ServiceClient(Settings settings) {
    authorization = Bearer.of(settings.required("secret"));
  }

  /**
   * Posts a JSON body and returns the JSON answer.
   *
   * @param onBehalfOf the client's {@code Authorization} header, or empty if there is no client
   */
  public <T> T call(String url, String onBehalfOf, Object body, Class<T> answer) {
    try (InputStream in = open(url, onBehalfOf, body)) {
      return Json.read(in.readAllBytes(), answer);
    } catch (IOException e) {
      throw unreachable(url, e);
    }
  }

  /** Posts a JSON body and returns the answer as it arrives. */
  public InputStream open(String url, String onBehalfOf, Object body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url))
            .header(Bearer.HEADER, authorization)
            .header(Bearer.ON_BEHALF_OF, onBehalfOf)
            .header("Content-Type", MediaType.APPLICATION_JSON)
            .POST(HttpRequest.BodyPublishers.ofByteArray(Json.write(body)))
            .build();
    try {
      HttpResponse<InputStream> response =
          http.send(request, HttpResponse.BodyHandlers.ofInputStream());
      if (response.statusCode() == 200) {
        return response.body();
      }
      try (InputStream failure = response.body()) {
        throw Json.MAPPER.readValue(failure, Failure.class).toException();
      }
    } catch (IOException e) {
      throw unreachable(url, e);
    } catch (InterruptedException e) {
      throw Threads.interrupted(e);
    }
  }

  private static PenstockException unreachable(String url, IOException cause) {
    return new PenstockException(
        ErrorCode.UNAVAILABLE,
        "The service at " + URI.create(url).getAuthority() + " does not answer: " + cause,
        cause);
  }
}
