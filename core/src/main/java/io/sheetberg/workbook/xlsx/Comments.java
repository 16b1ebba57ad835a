package io.sheetberg.workbook.xlsx;

import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.zip.Relationship;
import io.sheetberg.workbook.zip.XmlPart;
import io.sheetberg.workbook.zip.ZipPackage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads a sheet's notes and its threaded comments, each reply as a comment of its own. */
record Comments(ZipPackage zip, List<Relationship> workbookLinks) {
  /** Excel copies each thread into a note, for older versions, under an author that starts so. */
  private static final String COPY_OF_THREAD = "tc=";

  void read(String sheetPart, Consumer<Comment> comments) {
    List<Relationship> links = zip.relationships(sheetPart);
    Optional<String> threads = present(links, "threadedComment");
    threads.ifPresent(part -> readThreads(part, comments));
    Consumer<Comment> unlessCopy =
        note -> {
          if (threads.isEmpty() || !note.author().startsWith(COPY_OF_THREAD)) {
            comments.accept(note);
          }
        };
    present(links, "comments").ifPresent(part -> readNotes(part, unlessCopy));
  }

  private Optional<String> present(List<Relationship> links, String type) {
    Optional<String> part = Relationship.firstPart(links, type);
    if (part.isPresent() && !zip.has(part.get())) {
      zip.repairs().add("The part " + part.get() + ", which holds no cells, is missing.");
      return Optional.empty();
    }
    return part;
  }

  private void readNotes(String part, Consumer<Comment> comments) {
    List<String> authors = new ArrayList<>();
    try (XmlPart xml = zip.xml(part)) {
      while (xml.nextWithin(0)) {
        if (xml.name().equals("author")) {
          authors.add(xml.kept(RichText.unescape(xml.text())));
        } else if (xml.name().equals("comment")) {
          int author = xml.integer("authorId", -1);
          String name = author >= 0 && author < authors.size() ? authors.get(author) : "";
          comments.accept(comment(xml, part, name, "t"));
        }
      }
    }
  }

  private void readThreads(String part, Consumer<Comment> comments) {
    Map<String, String> people =
        present(workbookLinks, "person").map(this::readPeople).orElse(Map.of());
    try (XmlPart xml = zip.xml(part)) {
      while (xml.nextWithin(0)) {
        if (xml.name().equals("threadedComment")) {
          String name = people.getOrDefault(xml.attribute("personId"), "");
          comments.accept(comment(xml, part, name, "text"));
        }
      }
    }
  }

  private Map<String, String> readPeople(String part) {
    Map<String, String> people = new HashMap<>();
    try (XmlPart xml = zip.xml(part)) {
      while (xml.nextWithin(0)) {
        if (xml.name().equals("person")) {
          people.put(xml.kept(xml.attribute("id")), xml.kept(xml.attribute("displayName")));
        }
      }
    }
    return people;
  }

  private static Comment comment(XmlPart xml, String part, String author, String textElement) {
    CellRange cell = Literals.range(xml.attribute("ref"));
    if (cell == null) {
      throw ZipPackage.damaged(part, "has a comment that names no cell");
    }
    StringBuilder content = new StringBuilder();
    for (int own = xml.depth(); xml.nextWithin(own); ) {
      if (xml.name().equals("rPh")) {
        xml.skip();
      } else if (xml.name().equals(textElement)) {
        content.append(RichText.unescape(xml.text()));
        Limits.CELL_LENGTH.check(content.length(), cell.firstRow(), cell.firstColumn());
      }
    }
    return new Comment(cell.firstRow(), cell.firstColumn(), author, content.toString());
  }
}
