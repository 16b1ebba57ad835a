package io.sheetberg.container;

import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.james.mime4j.MimeException;
import org.apache.james.mime4j.codec.DecodeMonitor;
import org.apache.james.mime4j.codec.DecoderUtil;
import org.apache.james.mime4j.message.DefaultBodyDescriptorBuilder;
import org.apache.james.mime4j.message.MaximalBodyDescriptor;
import org.apache.james.mime4j.stream.EntityState;
import org.apache.james.mime4j.stream.Event;
import org.apache.james.mime4j.stream.MimeConfig;
import org.apache.james.mime4j.stream.MimeTokenStream;
import org.apache.james.mime4j.stream.RecursionMode;
import org.jspecify.annotations.Nullable;

/** The attachments of an e-mail in the Internet's format: an eml file, or what SES stores. */
final class MimeAttachments {
  private static final MimeConfig CONFIG =
      MimeConfig.copy(MimeConfig.PERMISSIVE)
          .setMaxContentLen(-1)
          .setMaxLineLen(-1)
          .setMaxHeaderLen(1 << 20)
          .setMaxHeaderCount(10_000)
          .build();

  /** Mail programs bend many rules, but a message that is cut short has lost rows. */
  private static final DecodeMonitor REFUSE_CUT_SHORT =
      new DecodeMonitor() {
        @Override
        public boolean warn(String error, String outcome) {
          return error.contains(Event.MIME_BODY_PREMATURE_END.toString());
        }

        @Override
        public boolean isListening() {
          return true;
        }
      };

  private MimeAttachments() {}

  static void read(Path file, MemberSink members) throws IOException {
    MimeTokenStream mail =
        new MimeTokenStream(CONFIG, REFUSE_CUT_SHORT, new DefaultBodyDescriptorBuilder());
    // A forwarded message is then one part, and is opened as a container of its own.
    mail.setRecursionMode(RecursionMode.M_NO_RECURSE);
    try (InputStream in = Files.newInputStream(file)) {
      mail.parse(in);
      int depth = 0;
      for (EntityState state = mail.getState();
          state != EntityState.T_END_OF_STREAM;
          state = mail.next()) {
        if (state == EntityState.T_START_MULTIPART) {
          Limits.MAIL_DEPTH.check(++depth);
        } else if (state == EntityState.T_END_MULTIPART) {
          depth--;
        } else if (state == EntityState.T_BODY) {
          String name = name((MaximalBodyDescriptor) mail.getBodyDescriptor());
          if (name != null) {
            members.add(name, () -> CloseShieldInputStream.wrap(mail.getDecodedInputStream()));
          }
        }
      }
    } catch (MimeException e) {
      throw FaultClassifier.blame(e);
    }
  }

  /** Null for the message's own text. */
  private static @Nullable String name(MaximalBodyDescriptor part) {
    String name = part.getContentDispositionFilename();
    if (name == null) {
      name = part.getContentTypeParameters().get("name");
    }
    if (name != null) {
      return DecoderUtil.decodeEncodedWords(name, DecodeMonitor.SILENT);
    }
    boolean isAttached = "attachment".equals(part.getContentDispositionType());
    return switch (part.getMimeType()) {
      case "text/plain", "text/html" -> isAttached ? "attachment" : null;
      case "message/rfc822" -> "message.eml";
      case "text/calendar" -> "attachment.ics";
      default -> part.getMediaType().equals("image") ? "image.png" : "attachment";
    };
  }
}
