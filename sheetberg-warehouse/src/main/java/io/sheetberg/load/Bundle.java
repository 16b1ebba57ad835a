package io.sheetberg.load;

import io.sheetberg.lake.schema.StagedFile;
import java.util.List;

/**
 * Files that were read together, and the data files that they share. No path is in it twice.
 *
 * @param startedAt before any of the data files was written
 */
public record Bundle(List<StagedVersion> readings, List<StagedFile> files, long startedAt) {}
