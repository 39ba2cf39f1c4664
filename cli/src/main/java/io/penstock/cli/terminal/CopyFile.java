package io.penstock.cli.terminal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A file that a flag or a script names for error messages. It is added to, never replaced. */
public record CopyFile(Path path) {

  /** Returns the file after proving that it can be written, which creates it. */
  public static CopyFile create(Path path) {
    CopyFile file = new CopyFile(path);
    file.write("");
    return file;
  }

  public void append(String lines) {
    write(lines + "\n");
  }

  private void write(String text) {
    try {
      Files.writeString(path, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw Failures.file("write", path, e);
    }
  }
}
