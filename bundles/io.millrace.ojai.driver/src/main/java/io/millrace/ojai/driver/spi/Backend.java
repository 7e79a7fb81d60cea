package io.millrace.ojai.driver.spi;

import org.ojai.Document;

/**
 * A kind of place that the driver can keep documents in. Those other than the embedded one are
 * listed in {@code META-INF/services/io.millrace.ojai.driver.spi.Backend}.
 */
public interface Backend {
  /** The word between the colons of {@code ojai:SCHEME:LOCATION}. */
  String scheme();

  /** Opens the storage of one connection. */
  Storage open(String location, Document options);
}
