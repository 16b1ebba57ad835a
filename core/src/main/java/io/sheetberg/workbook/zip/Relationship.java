package io.sheetberg.workbook.zip;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.sheetberg.workbook.UnreadableFileException;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * A link from one part to another. Links that leave the file are never listed.
 *
 * @param type the last word of the type's URI, such as {@code worksheet}, which is the same in
 *     transitional and strict OOXML
 * @param part the target's full name, in the form that the package uses to look it up
 */
public record Relationship(String id, String type, String part) {
  /** The target of the first link of a type. */
  public static Optional<String> firstPart(List<Relationship> links, String type) {
    for (Relationship link : links) {
      if (link.type.equalsIgnoreCase(type)) {
        return Optional.of(link.part);
      }
    }
    return Optional.empty();
  }

  static List<Relationship> readAll(ZipPackage zip, String source) {
    String name = ZipPackage.key(source);
    String folder = name.substring(0, name.lastIndexOf('/') + 1);
    String listing = folder + "_rels/" + name.substring(folder.length()) + ".rels";
    if (!zip.has(listing)) {
      return List.of();
    }
    try (XmlPart xml = zip.xml(listing)) {
      return read(zip, folder, xml);
    } catch (UnreadableFileException broken) {
      zip.repairs().add("The links in " + listing + " could not be read.");
      return List.of();
    }
  }

  private static List<Relationship> read(ZipPackage zip, String folder, XmlPart xml) {
    List<Relationship> links = new ArrayList<>();
    while (xml.nextWithin(0)) {
      boolean external = xml.attribute("TargetMode").equalsIgnoreCase("External");
      if (xml.name().equals("Relationship") && !external) {
        String uri = xml.attribute("Type");
        String type = uri.substring(uri.lastIndexOf('/') + 1);
        String part = resolve(zip, folder, xml.attribute("Target").replace('\\', '/'));
        links.add(new Relationship(xml.kept(xml.attribute("Id")), xml.kept(type), xml.kept(part)));
      }
    }
    return links;
  }

  /** Some writers leave the slash off a full name, or escape a name that the zip does not. */
  private static String resolve(ZipPackage zip, String folder, String target) {
    String part = normalise(target.startsWith("/") ? target : folder + target);
    if (zip.has(part)) {
      return part;
    }
    if (zip.has(target)) {
      return normalise(target);
    }
    try {
      return normalise(URLDecoder.decode(part, UTF_8));
    } catch (IllegalArgumentException notEscaped) {
      return part;
    }
  }

  private static String normalise(String path) {
    Deque<String> segments = new ArrayDeque<>();
    for (String segment : Splitter.on('/').omitEmptyStrings().split(path)) {
      if (segment.equals("..")) {
        segments.pollLast();
      } else if (!segment.equals(".")) {
        segments.add(segment);
      }
    }
    return ZipPackage.key(String.join("/", segments));
  }
}
