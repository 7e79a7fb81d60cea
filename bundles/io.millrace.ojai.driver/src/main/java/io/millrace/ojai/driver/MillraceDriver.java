package io.millrace.ojai.driver;

import io.millrace.ojai.driver.embedded.EmbeddedBackend;
import io.millrace.ojai.driver.query.Condition;
import io.millrace.ojai.driver.query.Mutation;
import io.millrace.ojai.driver.query.Search;
import io.millrace.ojai.driver.spi.Backend;
import io.millrace.ojai.driver.spi.Storage;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.DocumentBuilder;
import org.ojai.json.Json;
import org.ojai.store.Connection;
import org.ojai.store.DocumentMutation;
import org.ojai.store.Driver;
import org.ojai.store.DriverManager;
import org.ojai.store.Query;
import org.ojai.store.QueryCondition;
import org.ojai.store.ValueBuilder;

/** The OJAI driver for {@code ojai:embedded:PATH}, and for every other {@link Backend} it finds. */
public final class MillraceDriver implements Driver {
  private static final Backend EMBEDDED = new EmbeddedBackend();

  /** Registers the driver: {@link DriverManager} only instantiates the drivers that it finds. */
  public MillraceDriver() {
    DriverManager.registerDriver(this);
  }

  @Override
  public String getName() {
    return "Millrace";
  }

  @Override
  public boolean accepts(String url) {
    return backendOf(url) != null;
  }

  @Override
  public Connection connect(String url, @Nullable Document options) {
    Backend backend = backendOf(url);
    if (backend == null) {
      throw new IllegalArgumentException("no back end on the class path accepts '" + url + "'");
    }
    String location = url.substring(prefixOf(backend).length());
    return connect(backend.open(location, options == null ? newDocument() : options));
  }

  /** Connects to a storage that the caller has opened. Closing the connection closes it. */
  public Connection connect(Storage storage) {
    return new DriverConnection(this, storage);
  }

  private static @Nullable Backend backendOf(String url) {
    if (url.startsWith(prefixOf(EMBEDDED))) {
      return EMBEDDED;
    }
    for (Backend backend : ServiceLoader.load(Backend.class, Backend.class.getClassLoader())) {
      if (url.startsWith(prefixOf(backend))) {
        return backend;
      }
    }
    return null;
  }

  private static String prefixOf(Backend backend) {
    return "ojai:" + backend.scheme() + ":";
  }

  @Override
  public ValueBuilder getValueBuilder() {
    return Json.getValueBuilder();
  }

  @Override
  public Document newDocument() {
    return Json.newDocument();
  }

  @Override
  public Document newDocument(String json) {
    return Json.newDocument(json);
  }

  @Override
  public Document newDocument(Map<String, Object> fields) {
    return Json.newDocument(fields);
  }

  @Override
  public Document newDocument(Object bean) {
    return Json.newDocument(bean);
  }

  @Override
  public DocumentBuilder newDocumentBuilder() {
    return Json.newDocumentBuilder();
  }

  @Override
  public DocumentMutation newMutation() {
    return new Mutation();
  }

  @Override
  public QueryCondition newCondition() {
    return new Condition();
  }

  @Override
  public Query newQuery() {
    return new Search();
  }

  @Override
  public Query newQuery(String json) {
    return Search.parse(json);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MillraceDriver;
  }

  @Override
  public int hashCode() {
    return getName().hashCode();
  }
}
