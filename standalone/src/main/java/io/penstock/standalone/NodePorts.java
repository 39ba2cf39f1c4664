package io.penstock.standalone;

import io.penstock.api.Json;
import io.penstock.api.node.NodeHome;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Random;
import java.util.stream.IntStream;

/** The node's loopback ports. It keeps them from one start to the next while they stay free. */
record NodePorts(int http, int broker, int controller) {
  static final String HOST = "127.0.0.1";

  // Below the range from which the system takes the ports of outgoing connections.
  private static final int FIRST_PORT = 20_000;
  private static final int PORT_COUNT = 12_000;

  static NodePorts choose(NodeHome home) throws IOException {
    Path file = home.directory().resolve("ports.json");
    NodePorts last =
        Files.exists(file)
            ? Json.read(Files.readAllBytes(file), NodePorts.class)
            : new NodePorts(0, 0, 0);
    try (ServerSocket http = bind(last.http());
        ServerSocket broker = bind(last.broker());
        ServerSocket controller = bind(last.controller())) {
      NodePorts ports =
          new NodePorts(http.getLocalPort(), broker.getLocalPort(), controller.getLocalPort());
      PrivateFiles.write(file, Json.write(ports));
      return ports;
    }
  }

  private static ServerSocket bind(int preferred) throws IOException {
    Iterator<Integer> candidates =
        IntStream.concat(
                IntStream.of(preferred).filter(port -> port > 0),
                new Random().ints(100, FIRST_PORT, FIRST_PORT + PORT_COUNT))
            .iterator();
    while (true) {
      ServerSocket socket = new ServerSocket();
      try {
        socket.bind(new InetSocketAddress(InetAddress.getAllByName(HOST)[0], candidates.next()));
        return socket;
      } catch (BindException taken) {
        socket.close();
        if (!candidates.hasNext()) {
          throw taken;
        }
      }
    }
  }

  String url() {
    return "http://" + HOST + ":" + http;
  }

  String kafka() {
    return HOST + ":" + broker;
  }
}
