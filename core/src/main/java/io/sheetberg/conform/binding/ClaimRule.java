package io.sheetberg.conform.binding;

import io.sheetberg.layout.TableHead;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which sheets a contract claims, and which of their tables it takes. It needs only names and
 * headers, so {@code draft} can ask it about a contract without reading the files again.
 */
public final class ClaimRule {

  private final HeaderMatcher matcher;

  public ClaimRule(HeaderMatcher matcher) {
    this.matcher = matcher;
  }

  /** Whether the contract lists the sheet. A hidden one must be listed without a wildcard. */
  public boolean namesSheet(String sheet, boolean isHidden) {
    return matcher.contract().sheets().stream()
        .anyMatch(glob -> (glob.isPlain() || !isHidden) && glob.matches(sheet));
  }

  /** Whether the headers decide. They do for a CSV, so that a feed may come in either form. */
  public boolean judgesByHeaders(String sheet, boolean isHidden) {
    return !isHidden && (matcher.contract().sheets().isEmpty() || sheet.isEmpty());
  }

  /** Whether the contract asks for a caption too, and so can share a sheet with others. */
  public boolean judgesByCaptions() {
    return !matcher.contract().captions().isEmpty();
  }

  /** Whether the contract claims a sheet with these tables. */
  public boolean claims(String sheet, boolean isHidden, List<TableHead> heads) {
    if (judgesByCaptions()) {
      return (namesSheet(sheet, isHidden) || judgesByHeaders(sheet, isHidden))
          && heads.stream().anyMatch(head -> takes(head, heads));
    }
    return namesSheet(sheet, isHidden)
        || (judgesByHeaders(sheet, isHidden)
            && heads.stream().anyMatch(head -> headers(head).fitsContract()));
  }

  /**
   * Whether the contract takes one table of a sheet that it claims. Its headers decide. If no table
   * has them, it takes the first table and those with the same headers as the first.
   *
   * @param heads the sheet's tables in order
   */
  public boolean takes(TableHead head, List<TableHead> heads) {
    TableHeaders own = headers(head);
    if (judgesByCaptions()) {
      return (isRecognised(own) || !own.expectsAny()) && hasCaption(captioned(head, heads));
    }
    if (isRecognised(own)) {
      return true;
    }
    TableHeaders first = heads.isEmpty() ? own : headers(heads.get(0));
    return own.signature().equals(first.signature())
        && heads.stream().noneMatch(other -> isRecognised(headers(other)));
  }

  /** A table without a caption continues the last one that has its headers and a caption. */
  private TableHead captioned(TableHead head, List<TableHead> heads) {
    return head.caption() != null
        ? head
        : heads.stream()
            .filter(other -> other.index() < head.index() && other.caption() != null)
            .filter(other -> headers(other).signature().equals(headers(head).signature()))
            .max(Comparator.comparingInt(TableHead::index))
            .orElse(head);
  }

  private boolean hasCaption(TableHead head) {
    return Stream.concat(Stream.ofNullable(head.caption()), head.titles().stream())
        .anyMatch(
            title -> matcher.contract().captions().stream().anyMatch(glob -> glob.matches(title)));
  }

  private TableHeaders headers(TableHead head) {
    return new TableHeaders(head, matcher);
  }

  /** Whether a table has the headers that the contract asks for. */
  public static boolean isRecognised(TableHeaders headers) {
    return headers.found() > 0 && headers.fitsContract();
  }
}
