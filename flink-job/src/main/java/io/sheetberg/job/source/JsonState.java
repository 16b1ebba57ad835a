package io.sheetberg.job.source;

import io.sheetberg.support.Json;
import java.io.IOException;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** Flink's state and splits as versioned JSON, never Kryo. */
record JsonState<T>(Class<T> type) implements SimpleVersionedSerializer<T> {
  private static final int VERSION = 1;

  @Override
  public int getVersion() {
    return VERSION;
  }

  @Override
  public byte[] serialize(T value) {
    return Json.write(value);
  }

  @Override
  public T deserialize(int version, byte[] bytes) throws IOException {
    if (version != VERSION) {
      throw new IOException(
          "Cannot restore state of version "
              + version
              + ": upgrade Sheetberg, or start without state, which loses nothing");
    }
    return Json.read(bytes, type);
  }
}
