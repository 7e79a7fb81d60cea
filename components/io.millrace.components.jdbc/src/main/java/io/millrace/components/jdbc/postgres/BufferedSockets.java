package io.millrace.components.jdbc.postgres;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.locks.LockSupport;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/** Sockets that read all that has arrived. The driver would make a system call for each 8 KB. */
public final class BufferedSockets extends SocketFactory {
  private static final int BUFFER_BYTES = 1 << 17;

  @Override
  public Socket createSocket() {
    return new Socket() {
      private @Nullable InputStream input;

      @Override
      public synchronized InputStream getInputStream() throws IOException {
        if (input == null) {
          input = new BufferedInputStream(new Unhurried(super.getInputStream()), BUFFER_BYTES);
        }
        return input;
      }
    };
  }

  /**
   * While the server is streaming, a short pause saves being woken for each piece that it sends.
   */
  private static final class Unhurried extends FilterInputStream {
    private static final int SERVERS_BUFFER = 8192;
    private static final long PAUSE_NANOS = 500_000;

    private boolean caughtUp;

    Unhurried(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] into, int start, int length) throws IOException {
      if (caughtUp) {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
      int count = in.read(into, start, length);
      caughtUp = count >= SERVERS_BUFFER && count < length;
      return count;
    }
  }

  // The driver connects its sockets itself, and calls none of these.
  @Override
  public Socket createSocket(String host, int port) throws IOException {
    return new Socket(host, port);
  }

  @Override
  public Socket createSocket(InetAddress host, int port) throws IOException {
    return new Socket(host, port);
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress local, int localPort)
      throws IOException {
    return new Socket(host, port, local, localPort);
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort)
      throws IOException {
    return new Socket(host, port, local, localPort);
  }
}
