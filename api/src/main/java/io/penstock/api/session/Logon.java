package io.penstock.api.session;

/**
 * The body of {@code POST /v1/sessions}.
 *
 * @param utility the program that logs on, such as {@code fastload}
 */
public record Logon(String user, String password, String utility, boolean ansiDates) {
  @Override
  public String toString() {
    return "Logon[" + user + "]";
  }
}
