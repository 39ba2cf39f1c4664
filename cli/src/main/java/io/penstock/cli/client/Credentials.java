package io.penstock.cli.client;

/**
 * Who logs on, and where.
 *
 * @param tdpid the name of a system, or empty for the default one
 */
public record Credentials(String tdpid, String user, String password) {
  @Override
  public String toString() {
    return "Credentials[" + tdpid + "/" + user + "]";
  }
}
