package io.sheetberg.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The kinds of file that hold other files. */
enum ContainerFormat {
  ZIP("zip", ZipMembers::read),
  MIME("eml", MimeAttachments::read),
  OUTLOOK("msg", OutlookAttachments::readMessage),
  /** The {@code winmail.dat} in which Outlook may wrap a message's attachments. */
  TNEF("msg", OutlookAttachments::readTnef);

  @FunctionalInterface
  interface MemberReader {
    void read(Path file, MemberSink members) throws IOException;
  }

  private static final int HEAD_BYTES = 128;
  private static final int MAIL_HEADER_BYTES = 128 << 10;
  private static final Pattern WORKBOOK_NAME = Pattern.compile("(?is).*\\.(?:xl[st][xmb]?|ods)");
  private static final Pattern FIELD =
      Pattern.compile("(?:\u00ef\u00bb\u00bf)?(?:[A-Za-z][\\w-]*:|From )");
  private static final Pattern BLANK_LINE = Pattern.compile("\n\r?\n");
  private static final Pattern SENDER = Pattern.compile("(?im)^from:");

  /** A report's title may have From, To and Date lines, but has none of these. */
  private static final Pattern MAIL_ONLY =
      Pattern.compile("(?im)^(?:mime-version|message-id|return-path|content-type):");

  final String extension;

  @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
  final MemberReader reader;

  ContainerFormat(String extension, MemberReader reader) {
    this.extension = extension;
    this.reader = reader;
  }

  /** Null for any other file. One with a workbook's name is not opened, to keep loads fast. */
  static @Nullable ContainerFormat of(String path, Path file) throws IOException {
    if (WORKBOOK_NAME.matcher(path).matches()) {
      return null;
    }
    String name = path.toLowerCase(Locale.ROOT);
    String head = head(file, HEAD_BYTES);
    if (isZip(head)) {
      return ZipMembers.isArchive(file, name) ? ZIP : null;
    }
    if (head.startsWith("\u00d0\u00cf\u0011\u00e0")) {
      return OutlookAttachments.isMessage(file) ? OUTLOOK : null;
    }
    if (head.startsWith("x\u009f>\"")) {
      return TNEF;
    }
    return FIELD.matcher(head).lookingAt() && (name.endsWith(".eml") || hasMailHeader(file))
        ? MIME
        : null;
  }

  /** The library takes some 30 ms to find that any other file is no zip. */
  static boolean isZip(Path file) throws IOException {
    return isZip(head(file, HEAD_BYTES));
  }

  private static boolean isZip(String head) {
    return head.startsWith("PK\u0003\u0004") || head.startsWith("PK\u0005\u0006");
  }

  private static boolean hasMailHeader(Path file) throws IOException {
    String header = BLANK_LINE.split(head(file, MAIL_HEADER_BYTES), 2)[0];
    return SENDER.matcher(header).find() && MAIL_ONLY.matcher(header).find();
  }

  private static String head(Path file, int bytes) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(bytes), ISO_8859_1);
    }
  }
}
