package io.sheetberg.container;

import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.poi.hmef.Attachment;
import org.apache.poi.hmef.HMEFMessage;
import org.apache.poi.hsmf.MAPIMessage;
import org.apache.poi.hsmf.datatypes.AttachmentChunks;
import org.apache.poi.hsmf.datatypes.StringChunk;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** The attachments of Outlook's own formats, which POI reads whole into memory. */
final class OutlookAttachments {
  private OutlookAttachments() {}

  static boolean isMessage(Path file) {
    try (POIFSFileSystem compound = new POIFSFileSystem(file.toFile(), true)) {
      return compound.getRoot().hasEntry("__properties_version1.0");
    } catch (IOException | RuntimeException damaged) {
      // The reader of workbooks says what is wrong with it.
      return false;
    }
  }

  static void readMessage(Path file, MemberSink members) throws IOException {
    Limits.OUTLOOK_BYTES.check(Files.size(file));
    try (POIFSFileSystem compound = new POIFSFileSystem(file.toFile(), true)) {
      read(new MAPIMessage(compound), members);
    }
  }

  static void readTnef(Path file, MemberSink members) throws IOException {
    Limits.OUTLOOK_BYTES.check(Files.size(file));
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      for (Attachment attachment : new HMEFMessage(in).getAttachments()) {
        String name =
            attachment.getLongFilename() != null
                ? attachment.getLongFilename()
                : attachment.getFilename();
        members.add(
            Objects.toString(name, ""), () -> new ByteArrayInputStream(attachment.getContents()));
      }
    }
  }

  private static void read(MAPIMessage message, MemberSink members) throws IOException {
    for (AttachmentChunks attachment : message.getAttachmentFiles()) {
      if (attachment.isEmbeddedMessage()) {
        read(attachment.getEmbeddedMessage(), members.nested("message.msg"));
      } else {
        String name =
            Stream.of(attachment.getAttachLongFileName(), attachment.getAttachFileName())
                .filter(Objects::nonNull)
                .map(StringChunk::getValue)
                .findFirst()
                .orElse("");
        members.add(name, () -> bytes(attachment));
      }
    }
  }

  private static InputStream bytes(AttachmentChunks attachment) {
    byte[] bytes = attachment.getEmbeddedAttachmentObject();
    if (bytes == null) {
      throw new UnreadableFileException(
          "The message has only a link to this file. Attach a copy of it.");
    }
    return new ByteArrayInputStream(bytes);
  }
}
