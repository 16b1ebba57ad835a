package io.sheetberg;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.sheetberg.contract.Manual;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the code to the table of packages in docs/architecture.md, which it reads. */
class ArchitectureTest {
  private static final String ROOT = "io.sheetberg.";

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("io.sheetberg");

  /** A row of the page's table. */
  private record Layer(String module, String name) {}

  private static final List<Layer> LAYERS =
      Pattern.compile("(?m)^\\| `([a-z-]+)` \\| `([a-z.]+)` \\|")
          .matcher(Manual.page("architecture.md").text())
          .results()
          .map(row -> new Layer(row.group(1), ROOT + row.group(2)))
          .toList();

  @Test
  void thePageListsEveryPackage() {
    assertThat(PRODUCT.stream().map(JavaClass::getPackageName).distinct())
        .isSubsetOf(LAYERS.stream().map(Layer::name).toList());
  }

  @Test
  void aPackageUsesOnlyThoseListedBeforeIt() {
    List<String> order = LAYERS.stream().map(Layer::name).toList();
    assertThat(
            PRODUCT.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(
                    use ->
                        order.indexOf(use.getTargetClass().getPackageName())
                            > order.indexOf(use.getOriginClass().getPackageName()))
                .map(Dependency::getDescription))
        .isEmpty();
  }

  @Test
  void noTwoFilesHaveOneName() {
    assertThat(
            PRODUCT.stream()
                .filter(JavaClass::isTopLevelClass)
                .filter(type -> !type.getSimpleName().equals("package-info"))
                .collect(
                    groupingBy(JavaClass::getSimpleName, mapping(JavaClass::getName, toList())))
                .values())
        .allSatisfy(names -> assertThat(names).hasSize(1));
  }

  @Test
  void readingAFileKnowsNoFlinkNoCatalogAndNoAws() {
    forbid("core", "org.apache.flink..", "org.apache.iceberg..", "software.amazon..");
  }

  @Test
  void theWarehouseKnowsFlinksRowsButNotItsRuntime() {
    forbid(
        "warehouse",
        "org.apache.flink.api..",
        "org.apache.flink.runtime..",
        "org.apache.flink.streaming..");
  }

  private static void forbid(String module, String... forbidden) {
    noClasses()
        .that()
        .resideInAnyPackage(
            LAYERS.stream()
                .filter(layer -> layer.module().equals(module))
                .map(Layer::name)
                .toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(forbidden)
        .check(PRODUCT);
  }
}
