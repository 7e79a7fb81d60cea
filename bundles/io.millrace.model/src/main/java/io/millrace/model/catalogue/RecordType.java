package io.millrace.model.catalogue;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.settings.Repository;
import io.millrace.api.settings.Secret;
import io.millrace.api.settings.Setting;
import io.millrace.api.settings.Shorthand;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Describes a settings record, for the checks, the studio's forms and the reference alike. */
public final class RecordType {
  private static final ClassValue<RecordType> KNOWN =
      new ClassValue<>() {
        @Override
        protected RecordType computeValue(Class<?> type) {
          return new RecordType(type);
        }
      };

  private static final Map<Class<?>, Class<?>> BOXES =
      Map.of(
          boolean.class, Boolean.class,
          int.class, Integer.class,
          long.class, Long.class,
          double.class, Double.class);

  private static final Set<Class<?>> OTHER_LONE_TYPES =
      Set.of(String.class, Charset.class, DataType.class, Secret.class);

  private record Members(Map<String, SettingInfo> settings, Constructor<?> constructor) {}

  private final Class<?> javaType;

  /** Read on first use, which also lets a record hold records of its own type. */
  private volatile @Nullable Members members;

  private RecordType(Class<?> javaType) {
    this.javaType = javaType;
  }

  public static RecordType of(Class<?> record) {
    return KNOWN.get(record);
  }

  public Class<?> javaType() {
    return javaType;
  }

  /**
   * The settings, in the order of the constructor.
   *
   * @throws IllegalStateException if the record is declared wrongly
   */
  public List<SettingInfo> settings() {
    return List.copyOf(members().settings().values());
  }

  public Set<String> keys() {
    return Collections.unmodifiableSet(members().settings().keySet());
  }

  public @Nullable SettingInfo setting(String key) {
    return members().settings().get(key);
  }

  /** How many of these keys it lacks, and how many of its required ones they do. */
  public long misfits(Collection<String> keys) {
    return keys.stream().filter(key -> setting(key) == null).count()
        + settings().stream().filter(own -> own.required() && !keys.contains(own.key())).count();
  }

  /** The setting that a lone value in place of the record fills. */
  public @Nullable SettingInfo shorthand() {
    for (SettingInfo setting : members().settings().values()) {
      if (setting.shorthand()) {
        return setting;
      }
    }
    return null;
  }

  /** The project's folder of files that a job may name in place of the record. */
  public @Nullable String repository() {
    Repository repository = javaType.getAnnotation(Repository.class);
    return repository == null ? null : repository.value();
  }

  /** Calls the constructor, and lets through what it throws. */
  public Object create(List<@Nullable Object> arguments) {
    try {
      return members().constructor().newInstance(arguments.toArray());
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(javaType.getName() + " must be public", e);
    }
  }

  private Members members() {
    Members known = members;
    if (known == null) {
      known = reflect();
      members = known;
    }
    return known;
  }

  private Members reflect() {
    RecordComponent[] components = javaType.getRecordComponents();
    Class<?>[] parameters = new Class<?>[components.length];
    Map<String, SettingInfo> settings = new LinkedHashMap<>();
    for (int index = 0; index < components.length; index++) {
      parameters[index] = components[index].getType();
      settings.put(components[index].getName(), describe(components[index]));
    }
    try {
      return new Members(settings, javaType.getDeclaredConstructor(parameters));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException("a record always has this constructor", e);
    }
  }

  private SettingInfo describe(RecordComponent component) {
    String name = javaType.getName() + "." + component.getName();
    Setting setting = component.getAnnotation(Setting.class);
    if (setting == null) {
      throw new IllegalStateException(name + " lacks @Setting");
    }
    return new SettingInfo(
        component.getName(),
        setting.label().isEmpty() ? label(component.getName()) : setting.label(),
        setting.help(),
        shape(component.getGenericType(), name),
        setting.defaultValue().equals(Setting.NONE) ? null : setting.defaultValue(),
        isNullable(component),
        setting.advanced(),
        setting.editor(),
        setting.shownWhen(),
        setting.min(),
        setting.max(),
        component.isAnnotationPresent(Shorthand.class));
  }

  /** Goes by name, since bundles may each have their own copy of the annotation. */
  private static boolean isNullable(RecordComponent component) {
    for (Annotation annotation : component.getAnnotatedType().getAnnotations()) {
      if (annotation.annotationType().getSimpleName().equals("Nullable")) {
        return true;
      }
    }
    return false;
  }

  private static Shape shape(Type type, String setting) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      if (generic.getRawType().equals(List.class)) {
        return new Shape.ListOf(shape(arguments[0], setting));
      }
      if (generic.getRawType().equals(Map.class) && arguments[0].equals(String.class)) {
        return new Shape.MapOf(shape(arguments[1], setting));
      }
    } else if (type instanceof Class<?> plain) {
      Class<?> boxed = BOXES.getOrDefault(plain, plain);
      if (plain.isEnum() || BOXES.containsValue(boxed) || OTHER_LONE_TYPES.contains(plain)) {
        return new Shape.Lone(boxed);
      }
      if (plain == Schema.class) {
        return new Shape.Columns();
      }
      if (plain == Expression.class) {
        return new Shape.Code();
      }
      if (plain.isRecord()) {
        return new Shape.Nested(of(plain));
      }
    }
    throw new IllegalStateException(setting + " cannot hold a " + type.getTypeName());
  }

  /** Splits a key into words: {@code actionOnTable} is "Action on table". */
  private static String label(String key) {
    StringBuilder label = new StringBuilder().append(Character.toUpperCase(key.charAt(0)));
    for (int at = 1; at < key.length(); at++) {
      char next = key.charAt(at);
      label.append(Character.isUpperCase(next) ? " " : "").append(Character.toLowerCase(next));
    }
    return label.toString();
  }
}
