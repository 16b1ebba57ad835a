package io.sheetberg.conform.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.sheetberg.conform.context.Secrets;
import io.sheetberg.conform.vectors.VectorBuilder;
import io.sheetberg.contract.Contract;
import io.sheetberg.contract.Sensitivity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces the values of a record's {@code sensitive: hash} columns by their HMAC-SHA256. */
final class ValueHasher {
  private final VectorBuilder[] vectors;
  private final @Nullable HashFunction hash;

  ValueHasher(@Nullable Contract contract, List<ColumnWriter> writers, Secrets secrets) {
    this.vectors =
        writers.stream()
            .filter(writer -> writer.input().rule().sensitive() == Sensitivity.HASH)
            .map(ColumnWriter::vector)
            .toArray(VectorBuilder[]::new);
    this.hash =
        contract == null || vectors.length == 0
            ? null
            : Hashing.hmacSha256(secrets.hashKey(contract).getBytes(UTF_8));
  }

  /** Called for a valid record, once every rule has seen its own values. */
  void apply(int at) {
    if (hash == null) {
      return;
    }
    for (VectorBuilder vector : vectors) {
      if (vector.value(at) instanceof String value) {
        vector.set(at, hash.hashString(value, UTF_8).toString());
      }
    }
  }
}
