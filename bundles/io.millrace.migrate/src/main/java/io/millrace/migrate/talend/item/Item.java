package io.millrace.migrate.talend.item;

import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.secret.SecretJava;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An {@code .item} file, with what its {@code .properties} say.
 *
 * @param id what other items call it
 * @param place its file's path in the project
 */
public record Item(
    Path file,
    Kind kind,
    String label,
    String version,
    String id,
    String description,
    String place,
    boolean deleted) {
  private static final int LARGEST = 64 << 20;
  private static final Pattern VERSIONED = Pattern.compile("(.+)_(\\d{1,9}\\.\\d{1,9})");
  private static final int HEAD = 2000;

  /** What an item holds. */
  public enum Kind {
    JOB,
    JOBLET,
    ROUTINE,
    CONTEXT,
    METADATA,
    OTHER
  }

  /** Damaged properties cost nothing that a job needs, so the file's name stands in for them. */
  static Item of(Path file, Path root) {
    String stem = String.valueOf(file.getFileName()).replaceFirst("\\.item$", "");
    Matcher versioned = VERSIONED.matcher(stem);
    boolean hasVersion = versioned.matches();
    Element properties;
    try {
      properties = Element.parse(bytes(file.resolveSibling(stem + ".properties"), LARGEST));
    } catch (Untranslatable e) {
      properties = Element.NONE;
    }
    List<String> path = new ArrayList<>();
    root.relativize(file).forEach(name -> path.add(name.toString()));
    Element property = properties.first("Property");
    return new Item(
        file,
        kind(file, path, properties),
        hasVersion ? versioned.group(1) : stem,
        hasVersion ? versioned.group(2) : "0.1",
        property.get("id"),
        SecretJava.mask(
            (property.get("purpose").strip() + "\n" + property.get("description").strip()).strip()),
        String.join("/", path),
        properties.first("ItemState").is("deleted"));
  }

  private static Kind kind(Path file, List<String> path, Element properties) {
    String stated =
        properties.children().stream()
            .map(Element::name)
            .filter(name -> name.endsWith("Item"))
            .findFirst()
            .orElse("");
    if (path.contains("routines") || path.contains("routinesjar")) {
      return stated.equals("RoutinesJarItem") ? Kind.OTHER : Kind.ROUTINE;
    }
    if (!stated.isEmpty()) {
      return switch (stated) {
        case "ProcessItem" -> Kind.JOB;
        case "JobletProcessItem" -> Kind.JOBLET;
        case "ContextItem" -> Kind.CONTEXT;
        default -> stated.endsWith("ConnectionItem") ? Kind.METADATA : Kind.OTHER;
      };
    }
    String head;
    try {
      head = new String(bytes(file, HEAD), StandardCharsets.ISO_8859_1);
    } catch (Untranslatable e) {
      return Kind.JOB; // The report then says why it cannot be read.
    }
    if (head.contains("JobletProcess")) {
      return Kind.JOBLET;
    }
    if (head.contains("ProcessType") || path.contains("process")) {
      return Kind.JOB;
    }
    return head.contains("ContextType")
        ? Kind.CONTEXT
        : path.contains("metadata") ? Kind.METADATA : Kind.OTHER;
  }

  /** An ID without the name of a project, which Talend 7 may put before it. */
  public static String withoutProject(String id) {
    return id.substring(id.indexOf(':') + 1);
  }

  /** Those above a job in Talend's repository tree. */
  public List<String> folders() {
    List<String> path = List.of(place.split("/", -1));
    return path.subList(Math.min(path.indexOf("process") + 1, path.size() - 1), path.size() - 1);
  }

  private static byte[] bytes(Path file, int most) {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(most);
    } catch (IOException e) {
      throw new Untranslatable("the file cannot be read (" + e.getClass().getSimpleName() + ")");
    }
  }

  public byte[] content() {
    byte[] bytes = bytes(file, LARGEST + 1);
    if (bytes.length > LARGEST) {
      throw new Untranslatable("the file is larger than " + (LARGEST >> 20) + " MB");
    }
    return bytes;
  }

  public Element document() {
    return Element.parse(content());
  }

  /** The root of a job or a joblet. */
  public Element process() {
    Element document = document();
    Element process =
        Stream.concat(Stream.of(document), document.children().stream())
            .filter(one -> one.name().equals("ProcessType") || one.name().equals("JobletProcess"))
            .findFirst()
            .orElseThrow(() -> new Untranslatable("the file holds no job"));
    return process.withChildren(process.children().stream().map(NewerSettings::spellOut).toList());
  }

  boolean isNewerThan(Item other) {
    return Arrays.compare(numbers(), other.numbers()) > 0;
  }

  private int[] numbers() {
    return Stream.of(version.split("\\.")).mapToInt(Integer::parseInt).toArray();
  }
}
