package io.millrace.components.jdbc.sql;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A type of a driver's own API. It is reached by name, as the driver may have its own loader. */
public record VendorApi(Class<?> type) {
  /** Returns the type as the connection's driver knows it, or null if the driver has none such. */
  public static @Nullable VendorApi of(Connection connection, String className) {
    try {
      return new VendorApi(Class.forName(className, false, connection.getClass().getClassLoader()));
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  public Method method(String name, Class<?>... parameters) throws SQLException {
    try {
      return type.getMethod(name, parameters);
    } catch (NoSuchMethodException e) {
      throw tooOld(e);
    }
  }

  /** Calls a method that returns something. */
  public static Object get(Method method, Object target, Object... arguments) throws SQLException {
    return requireNonNull(call(method, target, arguments));
  }

  public static @Nullable Object call(Method method, Object target, Object... arguments)
      throws SQLException {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw thrownBy(e);
    } catch (IllegalAccessException e) {
      throw tooOld(e);
    }
  }

  public Object create(Class<?>[] parameters, Object... arguments) throws SQLException {
    try {
      return type.getConstructor(parameters).newInstance(arguments);
    } catch (InvocationTargetException e) {
      throw thrownBy(e);
    } catch (ReflectiveOperationException e) {
      throw tooOld(e);
    }
  }

  private static SQLException thrownBy(InvocationTargetException e) {
    if (e.getCause() instanceof Error error) {
      throw error;
    }
    if (e.getCause() instanceof RuntimeException unchecked) {
      throw unchecked;
    }
    return e.getCause() instanceof SQLException failure ? failure : new SQLException(e.getCause());
  }

  private static SQLException tooOld(ReflectiveOperationException e) {
    return new SQLException(
        "the driver lacks " + e.getMessage() + "; use a newer one, or set bulk: false", e);
  }
}
