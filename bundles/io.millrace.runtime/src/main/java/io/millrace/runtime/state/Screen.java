package io.millrace.runtime.state;

import io.millrace.runtime.Host;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output and error, on which a progress line never gets in the way of other text. */
public final class Screen {
  private static final String ERASE_LINE = "\r\033[K";

  private final Host host;
  private final Secrets secrets;
  private final OutputStream data = new DataStream();
  private boolean progressShown;
  private boolean inDataLine;

  Screen(Host host, Secrets secrets) {
    this.host = host;
    this.secrets = secrets;
  }

  /** Prints a message, without its secrets or any control character that would steer a terminal. */
  public synchronized void println(String message) {
    clearProgress();
    StringBuilder shown = new StringBuilder();
    String masked = secrets.mask(message);
    for (int at = 0; at < masked.length(); at++) {
      char next = masked.charAt(at);
      if (Character.isISOControl(next) && next != '\n' && next != '\t') {
        shown.append(next == '\r' ? "\\r" : String.format("\\x%02x", (int) next));
      } else {
        shown.append(next);
      }
    }
    host.err().println(shown);
  }

  public synchronized void showProgress(String line) {
    if (!inDataLine) {
      host.err().print(ERASE_LINE + line);
      host.err().flush();
      progressShown = true;
    }
  }

  public synchronized void clearProgress() {
    if (progressShown) {
      host.err().print(ERASE_LINE);
      host.err().flush();
      progressShown = false;
    }
  }

  public OutputStream data() {
    return host.sharedScreen() ? data : host.out();
  }

  private final class DataStream extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
      synchronized (Screen.this) {
        clearProgress();
        host.out().write(bytes, start, length);
        inDataLine = length == 0 ? inDataLine : bytes[start + length - 1] != '\n';
      }
    }

    @Override
    public void flush() throws IOException {
      host.out().flush();
    }
  }
}
