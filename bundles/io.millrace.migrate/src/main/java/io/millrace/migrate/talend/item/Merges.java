package io.millrace.migrate.talend.item;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A tUnite gathers the rows of all iterations of a loop before it. Here a loop would repeat the
 * whole subjob, so its inputs are kept, and what follows it becomes a subjob after theirs.
 */
final class Merges {
  private Merges() {}

  static void rewrite(Design design, Node unite) {
    List<Link> inputs = design.rowsInto(unite);
    if (inputs.stream().flatMap(link -> design.pathTo(link).stream()).noneMatch(Link::iterates)) {
      return;
    }
    Set<String> heads = new LinkedHashSet<>();
    String store = "";
    for (int index = 0; index < inputs.size(); index++) {
      Link input = inputs.get(index);
      heads.add(design.headOf(input));
      Node keep =
          new Blueprint("tHashOutput", design.node(input.source()), "Kept_" + input.label())
              .set("LINK_WITH", String.valueOf(index > 0))
              .set("LIST", store)
              .schema("FLOW", unite.columns())
              .addTo(design);
      store = index == 0 ? keep.name() : store;
      design.replace(input, input.between(input.source(), keep.name()));
    }
    design.put(
        unite.as(
            "tHashInput",
            "LABEL",
            unite.parameters().get("LABEL").matches("|__UNIQUE_NAME__")
                ? "united"
                : unite.parameters().get("LABEL"),
            "LINK_WITH",
            "true",
            "LIST",
            store,
            "RELEASE_CACHE",
            "true",
            "ALLOW_EMPTY",
            "true"));
    design
        .links()
        .replaceAll(
            link ->
                heads.contains(link.source()) && link.connector().equals("SUBJOB_OK")
                    ? link.between(unite.name(), link.target())
                    : link);
    List<String> chain = Stream.concat(heads.stream(), Stream.of(unite.name())).toList();
    for (Link handler : design.outOf(design.node(chain.get(0)))) {
      if (handler.connector().equals("SUBJOB_ERROR")) {
        chain.stream()
            .skip(1)
            .forEach(later -> design.links().add(handler.between(later, handler.target())));
      }
    }
    for (int index = 1; index < chain.size(); index++) {
      design.links().add(Link.of(chain.get(index - 1), "SUBJOB_OK", "", chain.get(index)));
    }
  }
}
