package io.sheetberg.container;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.DeliveryNames;
import io.sheetberg.values.ContainerPaths;
import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.TemporaryFile;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/**
 * Copies a container's members to temporary files, under limits that count all of them together. A
 * member's name becomes part of its {@code source_file}, and never of a path on this machine.
 */
final class Unpacker implements AutoCloseable {
  private static final int BUFFER_BYTES = 64 << 10;
  private static final long LARGE_BYTES = 256 << 20;
  private static final int LONGEST_NAME = 500;

  private final long packedBytes;
  private final List<ContainerMember> members = new ArrayList<>();
  private final List<String> passedOver = new ArrayList<>();
  private final List<TemporaryFile> copies = new ArrayList<>();
  private final Multiset<String> paths = HashMultiset.create();
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private long unpackedBytes;
  private int count;

  /** Once set, the fault is the whole container's and not one member's. */
  private boolean isOverLimit;

  private Unpacker(long packedBytes) {
    this.packedBytes = packedBytes;
  }

  static Unpacker unpack(Delivery file, ContainerFormat format) throws IOException {
    Limits.FILE_BYTES.check(Files.size(file.bytes()));
    Unpacker unpacker = new Unpacker(Files.size(file.bytes()));
    try {
      format.reader.read(file.bytes(), unpacker.new Folder(file.sourceFile(), format, 1));
      return unpacker;
    } catch (IOException | RuntimeException e) {
      unpacker.close();
      throw e instanceof CancellationException cancelled ? cancelled : FaultClassifier.blame(e);
    }
  }

  List<ContainerMember> members() {
    return members;
  }

  List<String> passedOver() {
    return passedOver;
  }

  @Override
  public void close() {
    copies.forEach(TemporaryFile::close);
  }

  /** One container, at some depth. */
  private final class Folder implements MemberSink {
    private final String prefix;
    private final int depth;

    Folder(String container, ContainerFormat format, int depth) {
      check(Limits.CONTAINER_DEPTH, depth);
      this.prefix = ContainerPaths.prefix(container, format.extension);
      this.depth = depth;
    }

    @Override
    public MemberSink nested(String name) {
      return new Folder(distinct(prefix + name), ContainerFormat.OUTLOOK, depth + 1);
    }

    @Override
    public void add(String name, MemberBytes bytes) {
      check(Limits.MEMBERS, ++count);
      String relative = relative(name);
      if (!DeliveryNames.isDelivery(relative)) {
        return;
      }
      String path = distinct(prefix + relative);
      if (SideFiles.isNamedAsOne(path)) {
        passedOver.add(path);
        return;
      }
      int before = members.size();
      try {
        take(path, bytes);
      } catch (IOException | RuntimeException e) {
        RuntimeException fault =
            e instanceof CancellationException cancelled ? cancelled : FaultClassifier.blame(e);
        if (isOverLimit || !(fault instanceof UnreadableFileException)) {
          throw fault;
        }
        // A damaged container inside this one gives none of its members.
        members.subList(before, members.size()).clear();
        members.add(new ContainerMember(path, null, String.valueOf(fault.getMessage())));
      }
    }

    private void take(String path, MemberBytes bytes) throws IOException {
      TemporaryFile copy = TemporaryFile.create();
      copies.add(copy);
      copy(bytes, copy.path());
      ContainerFormat format = ContainerFormat.of(path, copy.path());
      if (format != null) {
        format.reader.read(copy.path(), new Folder(path, format, depth + 1));
      } else if (SideFiles.readsAsOne(path, copy.path())) {
        passedOver.add(path);
      } else {
        countUnpacked(
            ContainerFormat.isZip(copy.path()) ? ZipMembers.declaredSize(copy.path()) : 0);
        members.add(new ContainerMember(path, copy, ""));
      }
    }
  }

  private void copy(MemberSink.MemberBytes bytes, Path target) throws IOException {
    try (InputStream in = bytes.open();
        OutputStream out = Files.newOutputStream(target)) {
      long size = 0;
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        if (Thread.currentThread().isInterrupted()) {
          throw new CancellationException("Unpacking was interrupted");
        }
        size += read;
        countUnpacked(read);
        Limits.FILE_BYTES.check(size);
        out.write(buffer, 0, read);
      }
    }
  }

  private void countUnpacked(long bytes) {
    unpackedBytes += bytes;
    check(Limits.INFLATED_BYTES, unpackedBytes);
    check(Limits.INFLATION, unpackedBytes > LARGE_BYTES ? unpackedBytes / packedBytes : 0);
  }

  private void check(Limits limit, long amount) {
    isOverLimit |= amount > limit.maximum();
    limit.check(amount);
  }

  /** A name without a root, a drive, {@code ..} or control characters. */
  private static String relative(String name) {
    String printable = CharMatcher.javaIsoControl().removeFrom(name);
    String relative =
        Splitter.onPattern("[/\\\\]")
            .trimResults()
            .splitToStream(printable.substring(Math.max(0, printable.length() - LONGEST_NAME)))
            .filter(part -> !CharMatcher.is('.').matchesAllOf(part) && !part.matches("[A-Za-z]:"))
            .collect(Collectors.joining("/"));
    return relative.isEmpty() ? "attachment" : relative;
  }

  /** A second member of one name is numbered as a browser numbers a second download. */
  private String distinct(String path) {
    int earlier = paths.add(path, 1);
    if (earlier == 0) {
      return path;
    }
    int dot = path.lastIndexOf('.') > path.lastIndexOf('/') ? path.lastIndexOf('.') : path.length();
    return distinct(path.substring(0, dot) + " (" + (earlier + 1) + ")" + path.substring(dot));
  }
}
