package io.millrace.ojai.driver.document;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;

/**
 * A {@link Document} that stays in its stored form until one of its methods is called. One that
 * only passes into or out of a table never becomes OJAI's object for each field, and the caller
 * chooses the thread that encodes or decodes it.
 */
public final class PackedDocument implements InvocationHandler {
  /** The query option under which whole documents are returned packed. */
  public static final String QUERY_OPTION = "ojai.millrace.packed";

  private static final Class<?>[] INTERFACES = {Document.class};

  private final byte[] key;
  private final byte[] stored;
  private @Nullable Document unpacked;

  private PackedDocument(byte[] key, byte[] stored) {
    this.key = key;
    this.stored = stored;
  }

  /** Packs a {@linkplain Trees tree}, which must have an {@code _id}. */
  public static Document of(Map<String, @Nullable Object> tree) {
    return of(Keys.of(tree.get(Keys.ID)), DocumentCodec.encode(tree));
  }

  public static Document of(byte[] key, byte[] stored) {
    return (Document)
        Proxy.newProxyInstance(
            Document.class.getClassLoader(), INTERFACES, new PackedDocument(key, stored));
  }

  /** Returns null for any other document, and for one that may have changed since. */
  public static @Nullable PackedDocument in(Object document) {
    return document instanceof Proxy
            && Proxy.getInvocationHandler(document) instanceof PackedDocument packed
            && packed.unpacked == null
        ? packed
        : null;
  }

  public Map<String, @Nullable Object> tree() {
    return DocumentCodec.decode(key, stored);
  }

  public int bytes() {
    return key.length + stored.length;
  }

  public FieldReader fields() {
    return new FieldReader(key, stored);
  }

  /** It must not be changed. */
  public byte[] key() {
    return key;
  }

  public Object id() {
    return Keys.idOf(key);
  }

  byte[] stored() {
    return stored;
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    if (unpacked == null) {
      unpacked = Trees.toDocument(tree());
    }
    try {
      return method.invoke(unpacked, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNullElse(e.getCause(), e);
    }
  }
}
