package io.sheetberg.load;

import io.sheetberg.archive.Archive;
import io.sheetberg.container.Container;
import io.sheetberg.container.ContainerMember;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.support.Threads;
import io.sheetberg.workbook.TemporaryFile;
import io.sheetberg.workbook.UnreadableFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** Reads the members of a zip or an e-mail into a bundle, each as a file of its own. */
public final class ContainerLoader {
  /** A member's {@code basedOn}. It is no generation: a member is decided with its container. */
  public static final long WITH_CONTAINER = -1;

  private ContainerLoader() {}

  /**
   * The container goes first, and its members follow it.
   *
   * @param archivers archive the members meanwhile, so that no core waits for the store
   */
  static void read(
      FileVersion file,
      long basedOn,
      Container container,
      Archive archive,
      ExecutorService archivers,
      BundleBuilder bundle) {
    List<ContainerMember> members = container.members();
    AcceptedVersion version = AcceptedVersion.ofContainer(file, members.size());
    bundle.add(
        new StagedVersion(
            file,
            basedOn,
            StagedVersion.Outcome.LOADABLE,
            null,
            version,
            List.of(),
            container.events()));
    List<Future<?>> archiving = new ArrayList<>();
    try {
      for (ContainerMember member : members) {
        TemporaryFile copy;
        try {
          copy = member.copy();
        } catch (UnreadableFileException e) {
          FileVersion lost =
              new FileVersion(member.path(), null, 0, file.modifiedAt(), file.token(), false);
          bundle.add(StagedVersion.failed(lost, WITH_CONTAINER, String.valueOf(e.getMessage())));
          continue;
        }
        String sha256 = Archive.sha256(copy);
        archiving.add(archivers.submit(() -> archive.keep(sha256, copy)));
        long size = copy.path().toFile().length();
        boolean spanNames = container.delivery(member).spanNames();
        FileVersion own =
            new FileVersion(
                member.path(), sha256, size, file.modifiedAt(), file.token(), spanNames);
        bundle.readTables(own, WITH_CONTAINER, copy);
      }
      archiving.forEach(Threads::await);
    } finally {
      archiving.forEach(upload -> upload.cancel(true));
    }
  }
}
