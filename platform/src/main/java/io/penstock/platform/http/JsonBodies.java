package io.penstock.platform.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.penstock.api.Json;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Has Quarkus read and write bodies in the API's JSON dialect. */
@Singleton
final class JsonBodies {
  @Produces
  @Singleton
  ObjectMapper mapper() {
    return Json.MAPPER;
  }
}
