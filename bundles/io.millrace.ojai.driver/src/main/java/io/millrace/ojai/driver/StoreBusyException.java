package io.millrace.ojai.driver;

import org.ojai.store.exceptions.StoreException;

/** Another connection or process is writing, and did not finish in time. Nothing was changed. */
public final class StoreBusyException extends StoreException {
  public StoreBusyException(String message) {
    super(message);
  }
}
