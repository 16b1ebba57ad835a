package io.sheetberg.workbook.markup;

import com.fasterxml.aalto.in.CharSourceBootstrapper;
import com.fasterxml.aalto.in.ReaderConfig;
import com.fasterxml.aalto.stax.StreamReaderImpl;
import com.google.common.primitives.Ints;
import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Repairs;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.text.MeteredReader;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The start of an element, in a document whose text and elements may be mixed. */
final class Tag {
  private final XMLStreamReader reader;

  private Tag(XMLStreamReader reader) {
    this.reader = reader;
  }

  /** Hands the root element to {@code document}. A DOCTYPE is passed over and defines nothing. */
  static void parse(Reader source, Element document, Repairs repairs) throws IOException {
    ReaderConfig config = new ReaderConfig();
    config.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    config.doParseLazily(false);
    config.setIllegalCharHandler(
        character -> {
          repairs.add("The file has control characters that XML does not allow.");
          return (char) character;
        });
    try (MeteredReader characters = new MeteredReader(source, "cell or XML tag")) {
      new Tag(StreamReaderImpl.construct(CharSourceBootstrapper.construct(config, characters)))
          .walk(document, characters);
      // Only the last byte of a zip entry proves its checksum.
      characters.transferTo(Writer.nullWriter());
    } catch (XMLStreamException e) {
      if (e.getNestedException() instanceof IOException unread) {
        throw unread;
      }
      Location place = e.getLocation();
      UnreadableFileException refusal =
          FaultClassifier.damaged(
              "its XML is cut short or malformed"
                  + (place == null ? "" : " at line " + place.getLineNumber()));
      refusal.addSuppressed(e);
      throw refusal;
    }
  }

  private void walk(Element document, MeteredReader characters) throws XMLStreamException {
    Deque<Element> parents = new ArrayDeque<>();
    Element current = document;
    while (true) {
      characters.endItem();
      switch (reader.next()) {
        case XMLStreamConstants.START_ELEMENT -> {
          parents.push(current);
          Limits.XML_DEPTH.check(parents.size());
          current = current.child(this);
        }
        case XMLStreamConstants.END_ELEMENT -> {
          current.end();
          current = parents.pop();
          if (parents.isEmpty()) {
            return;
          }
        }
        case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA ->
            current.text(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
        case XMLStreamConstants.END_DOCUMENT -> throw new XMLStreamException("No root element");
        default -> {}
      }
    }
  }

  String name() {
    return reader.getLocalName();
  }

  /**
   * The attribute of a local name, or empty. If several namespaces have it, the last counts, which
   * is where LibreOffice puts its more exact ones.
   */
  String attribute(String name) {
    for (int index = reader.getAttributeCount() - 1; index >= 0; index--) {
      if (reader.getAttributeLocalName(index).equals(name)) {
        return reader.getAttributeValue(index);
      }
    }
    return "";
  }

  /** An attribute that counts something; {@code absent} if there is none. */
  int count(String name, int absent) {
    String value = attribute(name).strip();
    if (value.isEmpty()) {
      return absent;
    }
    Integer count = Ints.tryParse(value);
    if (count == null || count < 0 || count > Limits.ROWS.maximum()) {
      throw FaultClassifier.damaged("its XML gives no usable number for " + name);
    }
    return count;
  }
}
