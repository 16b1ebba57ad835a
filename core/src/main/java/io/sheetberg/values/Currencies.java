package io.sheetberg.values;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.Currency;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The signs and codes that stand for a currency beside an amount. */
public final class Currencies {
  /**
   * Each code, and a name for it that ends in its sign if it has one. These count beside any
   * number. The others need more, since "TOP 10" and "ALL 5" are no amounts.
   */
  private static final Map<String, String> CODES =
      Splitter.on(' ')
          .withKeyValueSeparator('=')
          .split(
              "USD=US$ AUD=AU$ NZD=NZ$ CAD=CA$ SGD=SG$ HKD=HK$ MXN=MX$ BRL=BR$ EUR=€ GBP=£ JPY=JP¥"
                  + " CNY=CN¥ RMB=CN¥ INR=₹ Rs=₹ SEK=Skr NOK=Nkr DKK=Dkr kr=kr PLN=zł zł=zł CZK=Kč"
                  + " Kč=Kč NGN=₦ RUB=₽ KRW=₩ THB=฿ ILS=₪ CHF=CHF HUF=HUF ZAR=ZAR AED=AED SAR=SAR"
                  + " KES=KES IDR=IDR MYR=MYR");

  private static final Vocabulary COMMON = new Vocabulary(List.copyOf(CODES.keySet()));
  private static final List<String> SIGNS = List.copyOf(CODES.values());
  private static final Vocabulary DOLLAR_COUNTRIES =
      new Vocabulary(List.of("a au", "c ca", "hk", "mx", "nt", "nz", "r", "s sg", "us"));
  private static final List<String> DOLLARS =
      List.of("AU$", "CA$", "HK$", "MX$", "NT$", "NZ$", "BR$", "SG$", "US$");

  /** Local words for a currency that also has a symbol or a code, so that the two agree. */
  private static final Map<String, String> SYMBOLS =
      Splitter.on(' ')
          .withKeyValueSeparator('=')
          .split(
              "円=JP¥ 元=CN¥ 원=₩ บาท=฿ đ=₫ VND=₫ р=₽ руб=₽ Руб=₽ грн=₴ UAH=₴ TL=₺ TRY=₺ Euro=€ Ft=HUF Rp=IDR"
                  + " RM=MYR Ksh=KES KSh=KES SFr=CHF lei=RON LEI=RON PHP=₱ Php=₱");

  private static final int LONGEST_SIGN = 6;

  /** Loaded when a text first needs it. */
  private static final class LocalSigns {
    static final Set<String> ALL = load();

    private static Set<String> load() {
      // What people write where the locale data has a symbol, or another spelling.
      Set<String> signs =
          new HashSet<>(List.of("円", "元", "원", "р", "лв", "บาท", "lei", "Fr", "KSh", "Euro"));
      signs.addAll(ResourceText.lines(Currencies.class, "currency-signs.txt"));
      Currency.getAvailableCurrencies().forEach(currency -> signs.add(currency.getCurrencyCode()));
      return signs;
    }
  }

  private Currencies() {}

  /** The currency that a number format's text names, as {@link NumberText#currency} spells it. */
  public static String named(String unit) {
    NumberText number = new NumberText();
    return !unit.isEmpty() && (number.read("1,000.00 " + unit) || number.read(unit + " 1,000.00"))
        ? number.currency()
        : "";
  }

  /** Steps over a sign or code that is a currency wherever it stands, and gives it; or empty. */
  static String takeCommon(TextCursor cursor) {
    int start = cursor.at;
    int code = cursor.take(COMMON);
    if (code != Vocabulary.ABSENT) {
      cursor.take('.');
      // A code before a hyphen, as in "CAD-100", starts a part number and is no currency.
      if (!TextCursor.isMinus(cursor.peek())) {
        return SIGNS.get(code);
      }
    } else if (TextCursor.isLetter(cursor.peek())) {
      int country = cursor.take(DOLLAR_COUNTRIES);
      if (country != Vocabulary.ABSENT && cursor.take('$')) {
        return DOLLARS.get(country);
      }
    } else {
      char c = cursor.peek();
      if (c != '¢' && Character.getType(c) == Character.CURRENCY_SYMBOL && cursor.take(c)) {
        return c == '￥' ? "¥" : String.valueOf(c);
      }
    }
    cursor.at = start;
    return "";
  }

  /** Likewise for any ISO code or locale's sign, such as {@code TL}, {@code Rp} or {@code S/}. */
  static String takeLocal(TextCursor cursor) {
    int length = 0;
    while (length <= LONGEST_SIGN && isInSign(cursor.peek(length))) {
      length++;
    }
    if (length == 0 || length > LONGEST_SIGN) {
      return "";
    }
    String sign =
        CharMatcher.is('.').trimTrailingFrom(cursor.text.substring(cursor.at, cursor.at + length));
    if (!LocalSigns.ALL.contains(sign)) {
      return "";
    }
    cursor.at += length;
    return sign;
  }

  static String symbolFor(String local) {
    return SYMBOLS.getOrDefault(local, local);
  }

  private static boolean isInSign(char c) {
    return TextCursor.isLetter(c)
        || c == '.'
        || c == '/'
        || Character.getType(c) == Character.CURRENCY_SYMBOL;
  }
}
