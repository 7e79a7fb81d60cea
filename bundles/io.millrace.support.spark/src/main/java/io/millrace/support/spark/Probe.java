package io.millrace.support.spark;

import io.millrace.api.JobException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;

/** Tries a server's addresses before Spark does, which would go on for minutes. */
final class Probe {
  private static final int SECONDS_TO_CONNECT = 10;

  private Probe() {}

  /** Returns whether the first of some addresses that answers is this machine's. */
  static boolean reach(String name, String addresses, int defaultPort) {
    String reason = "";
    for (String address : addresses.split(",", -1)) {
      try (Socket socket = new Socket()) {
        URI uri = new URI("tcp://" + address).parseServerAuthority();
        int port = uri.getPort() < 0 ? defaultPort : uri.getPort();
        if (port < 0) {
          throw new JobException("the Spark master " + name + " needs a port, such as 7077");
        }
        socket.connect(new InetSocketAddress(uri.getHost(), port), SECONDS_TO_CONNECT * 1000);
        return socket.getInetAddress().isLoopbackAddress();
      } catch (IOException | URISyntaxException | IllegalArgumentException e) {
        reason =
            e instanceof UnknownHostException
                ? "there is no such host"
                : String.valueOf(e.getMessage());
      }
    }
    throw new JobException(
        "cannot reach Spark at "
            + name
            + ": "
            + reason
            + "; check the address, and that it is running");
  }
}
