package io.millrace.tests;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the table of modules in docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses MILLRACE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.millrace");

  @ParameterizedTest
  @CsvSource({
    "support, api",
    "runtime, api support",
    "model, api support",
    "compiler, api support runtime model",
    "migrate, api support model",
    "jobtests, api support runtime model compiler",
    "review, api support runtime model",
    "cli, review api support runtime model compiler jobtests migrate",
    "ojai.driver, ojai.driver",
    "ojai.hbase, api support ojai",
    "components.control, api support",
    "components.core, api support",
    "components.file, api support",
    "components.formats, api support",
    "components.hbase, api support",
    "components.hdfs, api support",
    "components.jdbc, api support",
    "engine.spark, api support runtime",
    "components.spark, api support",
    "components.services, api support",
    "components.ojai, api support ojai"
  })
  void aModuleUsesOnlyThoseBelowIt(String module, String allowed) {
    String[] packages =
        Stream.of((module + " " + allowed).split(" "))
            .map(name -> "io.millrace." + name + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage(packages[0])
        .should()
        .dependOnClassesThat(
            resideInAPackage("io.millrace..").and(resideOutsideOfPackages(packages)))
        .check(MILLRACE);
  }

  @Test
  void theApiNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("io.millrace.api..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("io.millrace.api..", "java..", "org.jspecify..", "")
        .check(MILLRACE);
  }
}
