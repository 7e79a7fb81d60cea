package io.millrace.components.services.rest;

import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call, before its login is added. */
record Request(Method method, URI address, Map<String, String> headers, @Nullable String body) {
  static final String HEADERS =
      "Further headers. Accept and Content-Type are application/json unless set.";

  Request at(URI other) {
    return new Request(method, other, headers, body);
  }

  @Override
  public String toString() {
    return method + " " + Addresses.shown(address);
  }
}
