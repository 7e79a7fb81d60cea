package io.millrace.ojai.driver.spi;

import java.util.Iterator;
import java.util.Map;

/** Keys and their values, in key order. */
public interface Scan extends Iterator<Map.Entry<byte[], byte[]>>, AutoCloseable {
  @Override
  void close();
}
