package io.penstock.standalone;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Files and directories in the home that only its owner can read, even if others can list it. */
final class PrivateFiles {
  private PrivateFiles() {}

  /** Replaces a file in one step, so that a crash leaves the old contents or the new. */
  static void write(Path file, byte[] contents) throws IOException {
    Path draft = Files.createTempFile(requireNonNull(file.getParent()), "draft", null);
    Files.write(draft, contents, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  static Path directory(Path directory) throws IOException {
    return Files.createDirectories(
        directory,
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }
}
