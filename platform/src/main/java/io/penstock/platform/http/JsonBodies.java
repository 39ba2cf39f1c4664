package io.penstock.platform.http;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import io.penstock.api.Json;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/** Has Quarkus read and write bodies in the API's JSON dialect. */
@Singleton
final class JsonBodies {
  @Produces
  @Singleton
  ObjectMapper mapper() {
    return Json.MAPPER.copy().setAnnotationIntrospector(new RequiredComponents());
  }

  /** Refuses a body that leaves out a record component which is not nullable. */
  private static final class RequiredComponents extends JacksonAnnotationIntrospector {
    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
      if (member instanceof AnnotatedParameter parameter
          && parameter.getDeclaringClass().isRecord()) {
        RecordComponent component =
            parameter.getDeclaringClass().getRecordComponents()[parameter.getIndex()];
        if (!component.getType().isPrimitive()
            && !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
          return JsonSetter.Value.forValueNulls(Nulls.FAIL);
        }
      }
      return super.findSetterInfo(member);
    }
  }
}
