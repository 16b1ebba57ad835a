package io.sheetberg;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** The boundaries that docs/architecture.md describes, over both modules. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.sheetberg");

  @Test
  void packagesDependOneWay() {
    slices().matching("io.sheetberg.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void readingAFileKnowsNoFlinkNoCatalogAndNoAws() {
    forbid(
        in("workbook", "values", "layout", "contract", "conform", "inspect"),
        "org.apache.flink..",
        "org.apache.iceberg..",
        "software.amazon..");
    forbid(in("sql"), "org.apache.iceberg..", "software.amazon..");
  }

  @Test
  void decisionsAndCommitsKnowFlinksRowsButNotItsRuntime() {
    forbid(
        in("store", "lake", "ledger", "load", "coordinator"),
        "org.apache.flink.api..",
        "org.apache.flink.runtime..",
        "org.apache.flink.streaming..");
  }

  @Test
  void theJobNeedsNothingOfTheCommandLine() {
    forbid(
        in("store", "lake", "ledger", "load", "coordinator", "landing", "pipeline"),
        "picocli..",
        "org.duckdb..",
        "io.sheetberg.cli..");
  }

  private static void forbid(String[] packages, String... forbidden) {
    noClasses()
        .that()
        .resideInAnyPackage(packages)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(forbidden)
        .check(PRODUCT);
  }

  private static String[] in(String... names) {
    return Arrays.stream(names).map(name -> "io.sheetberg." + name + "..").toArray(String[]::new);
  }
}
