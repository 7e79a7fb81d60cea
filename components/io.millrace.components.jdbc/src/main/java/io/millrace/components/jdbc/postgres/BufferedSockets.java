package io.millrace.components.jdbc.postgres;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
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
          input = new BufferedInputStream(super.getInputStream(), BUFFER_BYTES);
        }
        return input;
      }
    };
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
