package io.sheetberg.workbook.zip;

import io.sheetberg.workbook.ReadOptions;
import io.sheetberg.workbook.TemporaryFile;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.jspecify.annotations.Nullable;

/** Opens a password-protected xlsx or xlsb: a compound file with an encrypted zip inside. */
public final class EncryptedPackage {
  private EncryptedPackage() {}

  /** The decrypted copy has no name on disk by the time this returns. */
  public static ZipPackage open(Path file, ReadOptions options) {
    try (TemporaryFile plain = TemporaryFile.create()) {
      try (OutputStream out = Files.newOutputStream(plain.path())) {
        decrypt(file, options.password(), out);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return ZipPackage.open(plain.path());
    }
  }

  /** The refusal for a workbook that {@code password}, or having none, does not open. */
  public static UnreadableFileException locked(@Nullable String password) {
    return new UnreadableFileException(
        password == null
            ? "The workbook is protected by a password. Send it without one, or have its contract"
                + " name the environment variable that holds the password."
            : "The password that the contract names does not open this workbook. Send it with the"
                + " agreed password, or without one.");
  }

  private static void decrypt(Path file, @Nullable String password, OutputStream out) {
    try (POIFSFileSystem container = new POIFSFileSystem(file.toFile(), true)) {
      Decryptor decryptor = new EncryptionInfo(container).getDecryptor();
      // Excel encrypts with a fixed password where only the workbook's structure is protected.
      if (!(password != null && decryptor.verifyPassword(password))
          && !decryptor.verifyPassword(Decryptor.DEFAULT_PASSWORD)) {
        throw locked(password);
      }
      try (InputStream in = decryptor.getDataStream(container)) {
        copy(in, out);
      }
    } catch (UnreadableFileException | UncheckedIOException e) {
      throw e;
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      // POI reports a malformed container with whatever exception it happens to meet.
      throw new UnreadableFileException(
          "The workbook is encrypted, and is damaged or locked by rights management. Send it"
              + " again, with an ordinary password or none.",
          e);
    }
  }

  /** A full disk is the machine's fault, so it must not pass for one of POI's exceptions. */
  private static void copy(InputStream in, OutputStream out) throws IOException {
    byte[] buffer = new byte[64 << 10];
    for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
      try {
        out.write(buffer, 0, count);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
