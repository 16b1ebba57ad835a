package io.sheetberg.lake.catalog;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/**
 * Iceberg's files in a folder, without the start-up cost of Hadoop's file systems. Metadata records
 * absolute locations; those under the folder in which the warehouse was created are read from its
 * present folder, so a moved warehouse opens and a copy never touches its original.
 */
public class FolderFileIO implements FileIO {
  static final String HOME = "sheetberg.home";
  static final String FOLDER = "sheetberg.folder";
  private static final long serialVersionUID = 1L;

  private Map<String, String> properties = Map.of();

  @Override
  public void initialize(Map<String, String> given) {
    properties = Map.copyOf(given);
  }

  @Override
  public Map<String, String> properties() {
    return properties;
  }

  @Override
  public InputFile newInputFile(String location) {
    return new Entry(location, path(location));
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return new Entry(location, path(location));
  }

  @Override
  public void deleteFile(String location) {
    try {
      Files.deleteIfExists(path(location));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Where a recorded location is on the disk. */
  public Path path(String location) {
    String home = Objects.requireNonNull(properties.get(HOME)).replaceFirst("^file:/*", "/");
    String path = location.replaceFirst("^file:/*", "/");
    return path.startsWith(home + "/")
        ? Path.of(Objects.requireNonNull(properties.get(FOLDER)), path.substring(home.length()))
        : Path.of(path);
  }

  private record Entry(String location, Path path) implements InputFile, OutputFile {
    @Override
    public long getLength() {
      return local().getLength();
    }

    @Override
    public SeekableInputStream newStream() {
      return local().newStream();
    }

    @Override
    public boolean exists() {
      return Files.exists(path);
    }

    @Override
    public PositionOutputStream create() {
      return open(StandardOpenOption.CREATE_NEW);
    }

    @Override
    public PositionOutputStream createOrOverwrite() {
      return open(StandardOpenOption.CREATE);
    }

    @Override
    public InputFile toInputFile() {
      return this;
    }

    private InputFile local() {
      return org.apache.iceberg.Files.localInput(path.toFile());
    }

    private PositionOutputStream open(StandardOpenOption creation) {
      try {
        Files.createDirectories(path.getParent());
        return new DurableOutput(
            FileChannel.open(
                path, creation, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING));
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot write " + path + ": " + e, e);
      }
    }
  }

  /** On the disk when it is closed: a commit must not outlive its files in a power cut. */
  private static final class DurableOutput extends PositionOutputStream {
    private final FileChannel channel;
    private final OutputStream out;
    private long position;

    DurableOutput(FileChannel channel) {
      this.channel = channel;
      this.out = new BufferedOutputStream(Channels.newOutputStream(channel));
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      position += length;
    }

    @Override
    public void close() throws IOException {
      if (channel.isOpen()) {
        try (channel) {
          out.flush();
          channel.force(false);
        }
      }
    }
  }
}
