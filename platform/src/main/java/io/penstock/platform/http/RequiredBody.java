package io.penstock.platform.http;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.ReaderInterceptor;
import jakarta.ws.rs.ext.ReaderInterceptorContext;
import java.io.IOException;

/** Refuses an empty or {@code null} body, which a resource would otherwise be handed as null. */
@Provider
public final class RequiredBody implements ReaderInterceptor {
  @Override
  public Object aroundReadFrom(ReaderInterceptorContext context) throws IOException {
    Object body = context.proceed();
    if (body == null) {
      throw new PenstockException(
          ErrorCode.INVALID_REQUEST, "This call needs a JSON object as its body.");
    }
    return body;
  }
}
