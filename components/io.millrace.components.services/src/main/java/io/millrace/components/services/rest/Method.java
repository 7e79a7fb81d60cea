package io.millrace.components.services.rest;

/** HTTP's methods. */
public enum Method {
  GET,
  POST,
  PUT,
  PATCH,
  DELETE;

  /** Whether sending it twice does no more than sending it once. */
  boolean isRepeatable() {
    return this != POST && this != PATCH;
  }
}
