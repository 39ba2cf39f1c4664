package io.penstock.e2e.node;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the TCP ports that a process listens on, from Linux's {@code /proc}. */
final class Listener {
  private static final int ADDRESS_COLUMN = 1;
  private static final int STATE_COLUMN = 3;
  private static final int INODE_COLUMN = 9;
  private static final String LISTENING = "0A";

  private Listener() {}

  static List<InetSocketAddress> addressesOf(long pid) throws IOException {
    Path process = Path.of("/proc", Long.toString(pid));
    Set<String> open = openFiles(process);
    List<InetSocketAddress> addresses = new ArrayList<>();
    for (Path table : List.of(process.resolve("net/tcp"), process.resolve("net/tcp6"))) {
      for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
        String[] columns = line.strip().split(" +", -1);
        if (columns[STATE_COLUMN].equals(LISTENING)
            && open.contains("socket:[" + columns[INODE_COLUMN] + "]")) {
          addresses.add(parse(columns[ADDRESS_COLUMN]));
        }
      }
    }
    return addresses;
  }

  private static Set<String> openFiles(Path process) throws IOException {
    Set<String> targets = new HashSet<>();
    try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          targets.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException e) {
          // It was closed after the listing.
        }
      }
    }
    return targets;
  }

  /** The kernel prints an address as 32-bit words in the machine's byte order. */
  private static InetSocketAddress parse(String hex) throws IOException {
    int colon = hex.indexOf(':');
    ByteBuffer address = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
    for (int i = 0; i < colon; i += 8) {
      address.putInt(HexFormat.fromHexDigits(hex, i, i + 8));
    }
    return new InetSocketAddress(
        InetAddress.getByAddress(address.array()),
        HexFormat.fromHexDigits(hex, colon + 1, hex.length()));
  }
}
