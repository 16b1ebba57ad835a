package io.sheetberg.workbook;

/** The powers of ten that a long holds, each exactly. {@link Math#pow} is slow for every cell. */
public final class Powers {
  public static final int GREATEST = 18;

  private static final double[] OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18
  };

  private Powers() {}

  public static double ofTen(int exponent) {
    return OF_TEN[exponent];
  }
}
