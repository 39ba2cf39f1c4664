package io.penstock.e2e.harness;

import java.io.IOException;

/** A system that commands and sessions can reach. */
public interface Deployment {
  String USER = "dbc";
  String PASSWORD = "e2e_password";

  /** What follows the word LOGON in a script. */
  String LOGON = "e2e/" + USER + "," + PASSWORD;

  /** Returns a shell whose commands reach this system. */
  Shell shell();

  Session logOn() throws IOException;
}
