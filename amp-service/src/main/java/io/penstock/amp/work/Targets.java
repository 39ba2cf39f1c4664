package io.penstock.amp.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.penstock.api.Json;
import io.penstock.core.catalog.TableDefinition;
import io.penstock.schemas.Target;

/** Reads the tables that steps name. */
public final class Targets {
  private Targets() {}

  public static TableDefinition definition(Target target) {
    return Json.read(target.getDefinition().getBytes(UTF_8), TableDefinition.class);
  }
}
