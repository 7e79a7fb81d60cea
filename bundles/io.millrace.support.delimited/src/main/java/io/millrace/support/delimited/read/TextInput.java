package io.millrace.support.delimited.read;

import io.millrace.api.JobException;
import io.millrace.support.text.Uris;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Bytes to read records from, wherever they are. */
public interface TextInput {
  /** What messages and rejects call it. */
  String name();

  /** Opens it at its start, with any compression undone. */
  InputStream open() throws IOException;

  /** The bytes that {@link #open} gives, or -1 if that is not known. It is only a hint. */
  default long size() {
    return -1;
  }

  /** How far through the input a reader is that has taken this many bytes, from 0 to 1. */
  default double share(long bytesTaken) {
    return size() <= 0 ? 0 : Math.min(1, (double) bytesTaken / size());
  }

  /** Whether it can be opened twice, which settling a format may need. A pipe cannot. */
  default boolean isRepeatable() {
    return true;
  }

  /** Whether its name means the same on every machine, as that of a file on HDFS does. */
  default boolean isOnCluster() {
    return Uris.hasScheme(name()) && !name().startsWith("file:");
  }

  /** Says why an engine's tasks cannot read some inputs; else null. */
  static @Nullable String obstacle(List<? extends TextInput> inputs, boolean elsewhere) {
    for (TextInput input : inputs) {
      if (!input.isRepeatable()) {
        return input.name() + " can be read only once";
      } else if (elsewhere && !input.isOnCluster()) {
        return input.name() + " is on this machine, and the connection does not set sharedFiles";
      }
    }
    return null;
  }

  /** Returns what finds, in a task, an input that had a name and a size when it was divided. */
  static <T extends TextInput> BiFunction<String, Long, T> finder(List<T> inputs) {
    Map<String, T> byName = new HashMap<>();
    inputs.forEach(input -> byName.put(input.name(), input));
    return (name, size) -> {
      T input = byName.get(name);
      if (input == null || input.size() != size) {
        throw new JobException(
            name + " has changed since the job started, or is another file where the task runs");
      }
      return input;
    };
  }

  static TextInput of(String name, byte[] bytes) {
    return new TextInput() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public InputStream open() {
        return new ByteArrayInputStream(bytes);
      }

      @Override
      public long size() {
        return bytes.length;
      }
    };
  }
}
