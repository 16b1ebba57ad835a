package io.sheetberg.workbook.xlsx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import io.sheetberg.workbook.ReadOptions;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.zip.EncryptedPackage;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EncryptedXlsxTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"agile", "standard"})
  void opensWithItsPassword(EncryptionMode mode) throws Exception {
    assertThat(read(encrypted(mode, "sésame"), "sésame")).containsExactly("A1 NUMBER 7");
  }

  @Test
  void opensWithExcelsOwnPasswordWhateverTheContractSays() throws Exception {
    byte[] file = encrypted(EncryptionMode.standard, Decryptor.DEFAULT_PASSWORD);
    assertThat(read(file, null)).containsExactly("A1 NUMBER 7");
    assertThat(read(file, "another")).containsExactly("A1 NUMBER 7");
  }

  @Test
  void saysWhatIsWrongWithoutThePassword() throws Exception {
    byte[] file = encrypted(EncryptionMode.standard, "sésame");
    assertThatThrownBy(() -> read(file, null)).hasMessageContaining("protected by a password");
    assertThatThrownBy(() -> read(file, "barley"))
        .isInstanceOf(UnreadableFileException.class)
        .hasMessageContaining("does not open this workbook")
        .satisfies(e -> assertThat(Throwables.getStackTraceAsString(e)).doesNotContain("barley"));
    assertThatThrownBy(() -> read(Arrays.copyOf(file, 1_000), "sésame"))
        .isInstanceOf(UnreadableFileException.class)
        .hasMessageContaining("is damaged");
  }

  private List<String> read(byte[] bytes, String password) {
    Path file = XlsxFile.write(folder, bytes);
    ReadOptions options = new ReadOptions(null, password);
    return Contents.of(XlsxWorkbook.open(EncryptedPackage.open(file, options))).cells();
  }

  private static byte[] encrypted(EncryptionMode mode, String password) throws Exception {
    try (POIFSFileSystem container = new POIFSFileSystem()) {
      Encryptor encryptor = new EncryptionInfo(mode).getEncryptor();
      encryptor.confirmPassword(password);
      try (OutputStream out = encryptor.getDataStream(container)) {
        out.write(XlsxFile.ofRows("<row><c><v>7</v></c></row>").bytes());
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      container.writeFilesystem(bytes);
      return bytes.toByteArray();
    }
  }
}
