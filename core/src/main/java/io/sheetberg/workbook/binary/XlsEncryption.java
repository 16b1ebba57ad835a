package io.sheetberg.workbook.binary;

import com.google.common.io.ByteSource;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.zip.EncryptedPackage;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.FilePassRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.crypto.Biff8DecryptingStream;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.jspecify.annotations.Nullable;

/**
 * Decrypts an xls stream record by record, so that every record keeps its offset. The keys and
 * ciphers are POI's. Its own loop over the records cannot be used, as it gives parsed records
 * instead of bytes; {@link BiffRecords} says why those will not do.
 */
final class XlsEncryption {
  /** The record of keys comes first, or after one that asks for write protection. */
  private static final int LEADING_RECORDS = 4;

  private static final int SHORTEST_KEYS = 6;

  private XlsEncryption() {}

  /** False, with nothing written, if the stream is not encrypted. */
  static boolean decrypt(ByteSource stream, @Nullable String password, OutputStream plain)
      throws IOException {
    try (BiffRecords records = new BiffRecords(stream, 0)) {
      int offset = 0;
      for (int count = 0; count < LEADING_RECORDS && records.peek() >= 0; count++) {
        int id = records.next();
        int length = BiffRecords.HEADER_BYTES + records.data.remaining();
        if (id == FilePassRecord.sid) {
          EncryptionInfo keys = unlock(stream.slice(offset, length).read(), password);
          stream.slice(0, offset + length).copyTo(plain);
          decryptFrom(stream, offset + length, keys, plain);
          return true;
        }
        offset += length;
      }
      return false;
    }
  }

  private static EncryptionInfo unlock(byte[] record, @Nullable String password) {
    if (record.length < BiffRecords.HEADER_BYTES + SHORTEST_KEYS) {
      throw new UnreadableFileException(
          "The workbook is protected by a password in the manner of Excel 95, which cannot be"
              + " read. Save it as xlsx.");
    }
    RecordInputStream in = new RecordInputStream(new ByteArrayInputStream(record));
    in.nextRecord();
    EncryptionInfo keys = new FilePassRecord(in).getEncryptionInfo();
    try {
      Decryptor decryptor = keys.getDecryptor();
      if ((password != null && decryptor.verifyPassword(password))
          || decryptor.verifyPassword(Decryptor.DEFAULT_PASSWORD)) {
        return keys;
      }
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException("Unusable keys", e);
    }
    throw EncryptedPackage.locked(password);
  }

  private static void decryptFrom(
      ByteSource stream, int offset, EncryptionInfo keys, OutputStream plain) throws IOException {
    OutputStream out = new BufferedOutputStream(plain);
    long left = stream.size() - offset;
    try (InputStream in = stream.slice(offset, left).openBufferedStream()) {
      Biff8DecryptingStream records = new Biff8DecryptingStream(in, offset, keys);
      ByteBuffer header =
          ByteBuffer.allocate(BiffRecords.HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
      while (left >= BiffRecords.HEADER_BYTES) {
        int id = records.readRecordSID();
        byte[] data = new byte[records.readDataSize()];
        left -= BiffRecords.HEADER_BYTES + data.length;
        if (left >= 0) {
          // A sheet's offset is stored in the clear.
          int clear = id == BoundSheetRecord.sid ? Integer.BYTES : 0;
          records.readPlain(data, 0, clear);
          records.readFully(data, clear, data.length - clear);
          out.write(header.putShort(0, (short) id).putShort(2, (short) data.length).array());
          out.write(data);
        }
      }
    }
    out.flush();
  }
}
