package io.millrace.runtime.state;

import io.millrace.runtime.Host;
import io.millrace.runtime.JsonLog;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Standard output and error, on which a progress line never gets in the way of other text. */
public final class Screen {
  private static final String ERASE_LINE = "\r\033[K";

  private final Host host;
  private final Secrets secrets;
  private final OutputStream data = new DataStream();
  private final boolean json;
  private volatile @Nullable OutputStream redirected;
  private boolean progressShown;
  private boolean inDataLine;

  Screen(Host host, Secrets secrets) {
    this.host = host;
    this.secrets = secrets;
    json = host.err() instanceof JsonLog;
  }

  /** Prints a message, without its secrets or any control character that would steer a terminal. */
  public void println(String message) {
    println("info", message, Map.of());
  }

  public void warn(String component, String message) {
    println("warning", message, Map.of("component", component));
  }

  public boolean isJson() {
    return json;
  }

  /** Logs what only JSON logs show. The fields must hold no secret. */
  public void event(String level, String event, String message, Map<String, ?> fields) {
    if (json) {
      ((JsonLog) host.err()).log(level, event, secrets.mask(message), fields);
    }
  }

  private synchronized void println(String level, String message, Map<String, ?> fields) {
    if (json) {
      event(level, "message", message, fields);
      return;
    }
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

  /** Sends the data of components that start from now on to another stream. */
  void redirect(OutputStream other) {
    redirected = other;
  }

  public OutputStream data() {
    OutputStream other = redirected;
    if (other != null) {
      return other;
    }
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
