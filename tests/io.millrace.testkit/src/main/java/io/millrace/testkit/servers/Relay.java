package io.millrace.testkit.servers;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** Passes loopback connections on to a test's server, and breaks them all after so many bytes. */
public final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
  private final AtomicLong bytesLeft;
  private final int serverPort;

  /**
   * Starts a relay. Connections made after the break work again.
   *
   * @param bytes how many pass before the break, in both directions together
   */
  public Relay(int serverPort, long bytes) throws IOException {
    this.serverPort = serverPort;
    bytesLeft = new AtomicLong(bytes);
    inBackground(this::accept);
  }

  public int port() {
    return listener.getLocalPort();
  }

  public boolean hasBroken() {
    return bytesLeft.get() < 0;
  }

  /** How many more bytes may pass. */
  public long bytesLeft() {
    return bytesLeft.get();
  }

  private void accept() throws IOException {
    while (!listener.isClosed()) {
      Socket client = listener.accept();
      Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
      sockets.addAll(List.of(client, server));
      inBackground(() -> pass(client, server));
      inBackground(() -> pass(server, client));
    }
  }

  private void pass(Socket from, Socket to) throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[8192];
      InputStream in = from.getInputStream();
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        long before = bytesLeft.getAndAdd(-count);
        if (before >= 0 && before < count) {
          closeSockets();
        }
        to.getOutputStream().write(buffer, 0, count);
      }
    }
  }

  private interface Task {
    void run() throws IOException;
  }

  private static void inBackground(Task task) {
    Thread thread =
        new Thread(
            () -> {
              try {
                task.run();
              } catch (IOException closed) {
                return; // That is how each of these tasks ends.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  private void closeSockets() throws IOException {
    for (Socket socket = sockets.poll(); socket != null; socket = sockets.poll()) {
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    closeSockets();
  }
}
