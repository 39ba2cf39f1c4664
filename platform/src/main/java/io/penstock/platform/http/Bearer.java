package io.penstock.platform.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.penstock.core.error.ErrorCode;
import io.penstock.core.error.PenstockException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The {@code Authorization} header, and the secrets that it carries. */
public final class Bearer {
  public static final String HEADER = "Authorization";

  /** On a call between services: the {@code Authorization} header of the client it is made for. */
  public static final String ON_BEHALF_OF = "Penstock-On-Behalf-Of";

  private Bearer() {}

  /** Returns 256 random bits as text. */
  public static String newSecret() {
    byte[] bits = new byte[32];
    new SecureRandom().nextBytes(bits);
    return HexFormat.of().formatHex(bits);
  }

  public static String of(String token) {
    return "Bearer " + token;
  }

  /** Compares in a time that says nothing about how much of a guess was right. */
  public static boolean matches(@Nullable String given, String expected) {
    return given != null && MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8));
  }

  public static PenstockException refusal() {
    return new PenstockException(
        ErrorCode.NOT_AUTHENTICATED,
        "The request has no valid credentials, or its session has ended. Log on again.");
  }
}
