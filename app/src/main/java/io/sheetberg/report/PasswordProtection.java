package io.sheetberg.report;

import io.sheetberg.workbook.ReadOptions;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.formats.Workbooks;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.jspecify.annotations.Nullable;

/** Keeps a password on the copies of a workbook that came with one. */
public final class PasswordProtection {
  private PasswordProtection() {}

  /** Whether a file needs a password. It must be one that is otherwise readable. */
  static boolean isOn(Path file) {
    try {
      Workbooks.open(file, ReadOptions.DEFAULT).close();
      return false;
    } catch (UnreadableFileException e) {
      return true;
    }
  }

  /** Writes an xlsx, encrypted if there is a password. */
  static void write(byte[] xlsx, @Nullable String password, Path file) throws IOException {
    if (password == null) {
      Files.write(file, xlsx);
      return;
    }
    try (POIFSFileSystem container = new POIFSFileSystem();
        OutputStream out = Files.newOutputStream(file)) {
      Encryptor encryptor = new EncryptionInfo(EncryptionMode.agile).getEncryptor();
      encryptor.confirmPassword(password);
      try (OutputStream inside = encryptor.getDataStream(container)) {
        inside.write(xlsx);
      }
      container.writeFilesystem(out);
    } catch (GeneralSecurityException e) {
      throw new IOException("Cannot encrypt a workbook", e);
    }
  }
}
