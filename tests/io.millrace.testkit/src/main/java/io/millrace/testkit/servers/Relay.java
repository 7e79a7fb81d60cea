package io.millrace.testkit.servers;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Passes loopback connections on to a test's server, and breaks them all after so many bytes. */
public final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
  private final AtomicLong bytesLeft;
  private final int serverPort;
  private final Consumer<Relay> atTheBreak;

  /**
   * Starts a relay. Connections made after the break work again.
   *
   * @param bytes how many pass before the break, in both directions together
   */
  public Relay(int serverPort, long bytes) throws IOException {
    this(serverPort, bytes, Relay::cut);
  }

  /** A relay that does something else at the break, while it holds the next bytes back. */
  public Relay(int serverPort, long bytes, Consumer<Relay> atTheBreak) throws IOException {
    this.atTheBreak = atTheBreak;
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
      try {
        Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
        sockets.addAll(List.of(client, server));
        inBackground(() -> pass(client, server));
        inBackground(() -> pass(server, client));
      } catch (SocketException serverIsDown) {
        client.close();
      }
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
          atTheBreak.accept(this);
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

  /** Breaks the connections that are open now. */
  public void cut() {
    for (Socket socket = sockets.poll(); socket != null; socket = sockets.poll()) {
      try {
        socket.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }
}
