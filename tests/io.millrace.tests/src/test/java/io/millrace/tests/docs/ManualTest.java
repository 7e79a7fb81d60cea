package io.millrace.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for every page of the manual. */
class ManualTest {
  private static final Pattern CODE = Pattern.compile("(?sm)^ *```.*?^ *```|`[^`\n]*`");
  private static final Pattern LINK =
      Pattern.compile("]\\((?![a-z]+:)([^)#\\s]*)(?:#([^)\\s]*))?\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");
  private static final Pattern YAML = Pattern.compile("(?sm)^```yaml\n(.*?)^```");
  private static final Pattern WHOLE_JOB = Pattern.compile("(?m)^components:");

  private static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(Installed.ROOT);
        Stream<Path> docs = Files.walk(Installed.ROOT.resolve("docs"))) {
      return Stream.concat(top, docs)
          .sorted()
          .filter(file -> file.toString().endsWith(".md"))
          .toList();
    }
  }

  @Test
  void everyRelativeLinkAndAnchorResolves() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pages()) {
      for (Matcher link = LINK.matcher(CODE.matcher(Files.readString(page)).replaceAll(""));
          link.find(); ) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(target)
            || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
          broken.add(Installed.ROOT.relativize(page) + ": " + link.group());
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  /** As GitHub makes them of headings. */
  private static List<String> anchors(Path page) throws IOException {
    return HEADING
        .matcher(Files.readString(page).replaceAll("(?sm)^```.*?^```", ""))
        .results()
        .map(
            heading ->
                heading
                    .group(1)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N} _-]", "")
                    .replace(' ', '-'))
        .toList();
  }

  /** The reference's examples have their own test. */
  @Test
  void everyWholeJobPassesTheCheck(@TempDir Path folder) throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace.write("millrace.yaml", "");
    workspace.write("connections/warehouse.yaml", "url: jdbc:postgresql://localhost/warehouse\n");
    workspace.write("connections/shop.yaml", "url: jdbc:postgresql://localhost/shop\n");
    workspace.write(
        "load-region.job.yaml",
        "context: {region: all}\ncomponents: {say: {type: Warn, message: hello}}\n");
    List<String> arguments = new ArrayList<>(List.of("check"));
    for (Path page : pages()) {
      String text = page.getParent().endsWith("components") ? "" : Files.readString(page);
      for (Matcher block = YAML.matcher(text); block.find(); ) {
        if (WHOLE_JOB.matcher(block.group(1)).find()) {
          // With the lines before it left empty, a problem has the page's own line number.
          long line = text.substring(0, block.start(1)).lines().count();
          String name = page.getFileName() + "-" + line + ".job.yaml";
          workspace.write(name, "\n".repeat((int) line) + block.group(1));
          arguments.add(name);
        }
      }
    }
    assertThat(arguments).hasSizeGreaterThan(20);
    workspace.millrace(arguments.toArray(String[]::new)).succeeds();
  }

  @Test
  void theReviewPageShowsWhatLineagePrints(@TempDir Path folder) throws IOException {
    String page = Files.readString(Installed.ROOT.resolve("docs/review.md"));
    Workspace workspace = new Workspace(folder);
    workspace.write(
        "totals.job.yaml", YAML.matcher(page).results().findFirst().orElseThrow().group(1));
    assertThat(page)
        .contains("```\n" + workspace.millrace("lineage", "totals").succeeds().out() + "```");
  }

  @Test
  void completionKnowsTheCommandsAndTheOptionsOfRun(@TempDir Path folder) {
    assertThat(new Workspace(folder).millrace("completion").succeeds().out())
        .contains("lineage", "--resume", "--namespace");
  }
}
