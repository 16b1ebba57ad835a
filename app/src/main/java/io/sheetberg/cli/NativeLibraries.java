package io.sheetberg.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sqlite.JDBC;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Unpacks, once, the libraries that their drivers would unpack at every start. Measured in
 * processor time, a first DuckDB connection falls from 0.59 s to 0.27 s, and a first SQLite one,
 * which every command on a local warehouse makes, from 0.48 s to 0.20 s.
 */
final class NativeLibraries {
  private static final String DUCKDB = "libduckdb_java.so_";

  private NativeLibraries() {}

  /** Returns the JVM option that makes the driver use the unpacked library. */
  static String unpackSqlite(Path folder) throws IOException {
    String name = LibraryLoaderUtil.getNativeLibName();
    try (InputStream library =
        JDBC.class.getResourceAsStream(LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
      Files.copy(library, folder.resolve(name));
    }
    return "-Dorg.sqlite.lib.path=" + folder;
  }

  /** Returns a copy of the driver's jar without libraries, which loads the one beside it. */
  static Path unpackDuckDb(Path jar, Path folder) throws IOException {
    Path bare = Files.copy(jar, folder.resolve(jar.getFileName()));
    try (FileSystem zip = FileSystems.newFileSystem(bare);
        DirectoryStream<Path> libraries = Files.newDirectoryStream(zip.getPath(""), DUCKDB + "*")) {
      for (Path library : libraries) {
        if (library.toString().equals(DUCKDB + platform())) {
          Files.copy(library, folder.resolve(library.toString()));
        }
        Files.delete(library);
      }
      // Otherwise opening the SQLite catalog would start this driver too.
      Files.delete(zip.getPath("META-INF/services/java.sql.Driver"));
    }
    return bare;
  }

  private static String platform() {
    return System.getProperty("os.name").startsWith("Mac")
        ? "osx_universal"
        : "linux_" + System.getProperty("os.arch").replace("aarch64", "arm64");
  }
}
