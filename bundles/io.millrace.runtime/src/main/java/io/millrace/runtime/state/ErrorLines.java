package io.millrace.runtime.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;

/** Passes what a job's Java prints on standard error to the screen, a line at a time. */
final class ErrorLines extends OutputStream {
  private final Screen screen;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  ErrorLines(Screen screen) {
    this.screen = screen;
  }

  @Override
  public synchronized void write(int value) {
    if (value == '\n') {
      print();
    } else {
      line.write(value);
    }
  }

  private void print() {
    screen.println(line.toString(UTF_8).stripTrailing());
    line.reset();
  }

  @Override
  public synchronized void close() {
    if (line.size() > 0) {
      print();
    }
  }
}
