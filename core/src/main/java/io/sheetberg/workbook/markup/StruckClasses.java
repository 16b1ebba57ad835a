package io.sheetberg.workbook.markup;

import com.google.common.base.Splitter;
import io.sheetberg.workbook.Limits;
import java.util.HashSet;
import java.util.Set;
import org.jsoup.nodes.Element;

/** The classes that a page's style sheets strike through, as spreadsheets saved as HTML do. */
final class StruckClasses {
  private static final String STRUCK = "line-through";

  private final Set<String> names = new HashSet<>();

  /** Takes the rules whose selector ends in a class, such as {@code table .s3}. */
  void addAll(String styleSheet) {
    for (String rule : Splitter.on('}').split(styleSheet)) {
      int open = rule.indexOf('{');
      if (open >= 0 && rule.indexOf(STRUCK, open) >= 0) {
        for (String selector : Splitter.on(',').trimResults().split(rule.substring(0, open))) {
          names.add(selector.substring(selector.lastIndexOf('.') + 1));
          Limits.STYLES.check(names.size());
        }
      }
    }
  }

  /** Gives each element of such a class the style itself. */
  void inline(Element row) {
    if (!names.isEmpty()) {
      for (Element element : row.getAllElements()) {
        if (element.classNames().stream().anyMatch(names::contains)) {
          element.attr("style", element.attr("style") + ";text-decoration:" + STRUCK);
        }
      }
    }
  }
}
