package io.sheetberg.workbook.zip;

import com.fasterxml.aalto.in.ByteSourceBootstrapper;
import com.fasterxml.aalto.in.ReaderConfig;
import com.fasterxml.aalto.stax.StreamReaderImpl;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Repairs;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Walks the elements of a part by their local names, in bounded memory. A DOCTYPE is refused. */
public final class XmlPart implements AutoCloseable {
  /** Shared so that parsers reuse its name tables and buffers. */
  private static final ReaderConfig SHARED = new ReaderConfig();

  static {
    SHARED.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    // Lazy parsing would report a fault as an unchecked exception, from any later call.
    SHARED.doParseLazily(false);
  }

  private static final int CHARACTERS_FOR_A_STRING = 24;

  private final MeteredStream bytes;
  private final String part;
  private final XMLStreamReader reader;
  private int depth;
  private boolean ended;
  private long keptCharacters;

  XmlPart(InputStream in, String part, Repairs repairs) {
    this.bytes = new MeteredStream(in);
    this.part = part;
    ReaderConfig config = SHARED.createNonShared(null, null, null);
    // Whatever this returns, Aalto goes on to read the character as a line end.
    config.setIllegalCharHandler(
        character -> {
          repairs.add(controlCharacters(part));
          return (char) character;
        });
    try {
      reader = StreamReaderImpl.construct(ByteSourceBootstrapper.construct(config, bytes));
    } catch (XMLStreamException e) {
      throw malformed(e);
    }
  }

  /** The repair for characters that XML forbids, but that spoil no value around them. */
  public static String controlCharacters(String part) {
    return "The part " + part + " has control characters that XML does not allow.";
  }

  /** How deep the current element lies; the root is 1. */
  public int depth() {
    return depth;
  }

  /**
   * Moves to the next element at any level inside the one at {@code parentDepth}, or with 0 inside
   * the document. False once that has ended.
   */
  public boolean nextWithin(int parentDepth) {
    while (!ended && depth >= parentDepth) {
      if (next() == XMLStreamConstants.START_ELEMENT) {
        return true;
      }
    }
    return false;
  }

  public String name() {
    return reader.getLocalName();
  }

  /** The current element's attribute of a local name, in any namespace; empty if there is none. */
  public String attribute(String name) {
    for (int index = 0; index < reader.getAttributeCount(); index++) {
      if (reader.getAttributeLocalName(index).equals(name)) {
        return reader.getAttributeValue(index);
      }
    }
    return "";
  }

  /** An attribute that is a whole number; {@code absent} if it is missing or anything else. */
  public int integer(String name, int absent) {
    String value = attribute(name);
    try {
      return value.isEmpty() ? absent : Integer.parseInt(value.strip());
    } catch (NumberFormatException notWhole) {
      return absent;
    }
  }

  /** Whether an attribute is there and is XML's true. */
  public boolean isTrue(String name) {
    String value = attribute(name).strip();
    return value.equals("1") || value.equalsIgnoreCase("true");
  }

  /** Moves to the end of the current element. */
  public void skip() {
    for (int own = depth; depth >= own && !ended; ) {
      next();
    }
  }

  /** Reads to the end of the current element and gives all the text inside it. */
  public String text() {
    StringBuilder text = new StringBuilder();
    for (int own = depth; depth >= own && !ended; ) {
      int event = next();
      if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
        Limits.CELL_LENGTH.check(text.length());
      }
    }
    return text.toString();
  }

  /** Counts a name that the caller will hold on to, so that a part cannot fill the memory. */
  public String kept(String name) {
    keptCharacters += CHARACTERS_FOR_A_STRING + name.length();
    Limits.NAMES_LENGTH.check(keptCharacters);
    return name;
  }

  @Override
  public void close() {
    try (bytes) {
      reader.close();
    } catch (XMLStreamException e) {
      throw malformed(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private int next() {
    try {
      bytes.sinceEvent = 0;
      int event = parse();
      if (event == XMLStreamConstants.START_ELEMENT) {
        Limits.XML_DEPTH.check(++depth);
      } else if (event == XMLStreamConstants.END_ELEMENT && --depth == 0) {
        ended = true;
        // Only the last byte proves the checksum.
        bytes.transferTo(OutputStream.nullOutputStream());
      } else if (event == XMLStreamConstants.DTD) {
        throw ZipPackage.damaged(part, "has a DOCTYPE, which no workbook needs");
      } else if (event == XMLStreamConstants.END_DOCUMENT) {
        throw ZipPackage.damaged(part, "is empty");
      }
      return event;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private int parse() {
    try {
      return reader.next();
    } catch (UnreadableFileException | UncheckedIOException e) {
      throw e;
    } catch (XMLStreamException | RuntimeException e) {
      // Aalto reports some faults of the document, such as a reserved prefix, unchecked.
      throw malformed(e);
    }
  }

  private RuntimeException malformed(Exception fault) {
    RuntimeException refusal = ZipPackage.damaged(part, "is not well-formed XML");
    refusal.addSuppressed(fault);
    return refusal;
  }

  /** Keeps the parser from gathering an endless tag, and the disk's faults apart from its own. */
  private static final class MeteredStream extends FilterInputStream {
    private long sinceEvent;

    MeteredStream(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      try {
        int count = in.read(buffer, offset, length);
        sinceEvent += count;
        Limits.XML_ITEM_BYTES.check(sinceEvent);
        return count;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
