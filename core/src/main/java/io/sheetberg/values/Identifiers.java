package io.sheetberg.values;

import java.util.regex.Pattern;

/** What a header says about its values, such as that whole numbers are codes. */
public final class Identifiers {
  // "Number" and "No." also head counts ("Male number"), so they need a thing that has a number.
  private static final String NUMBERED =
      "a c|acc|acct|account|application|asset|badge|batch|bill|booking|branch|card|case|charity"
          + "|check|cheque|claim|client|company|contact|contract|cust|customer|doc|document|emp"
          + "|employee|entry|file|house|id|identification|inv|invoice|item|job|journal|licen[cs]e"
          + "|loan|lot|member|membership|model|order|part|passport|patient|payment|permit|po|policy"
          + "|product|project|receipt|registration|reg|room|routing|security|serial|store|student"
          + "|supplier|tax|ticket|tracking|trans|transaction|txn|vat|vendor|voucher";
  private static final String CODES =
      "id|code|ref|reference|identifier|zip|zipcode|postcode|plz|phone|telephone|tel|fax|sku|ean"
          + "|upc|gtin|isbn|iban|bsb|abn|ssn|fips|barcode|imei|urn|precinct";
  private static final String NUMBER = "no|nr|num|nbr|number";
  private static final Pattern HEADER =
      Pattern.compile(
          String.join(
              "|",
              "(?:.* )?(?:" + CODES + "|mobile (?:" + NUMBER + "))(?: (?:" + NUMBER + "|\\d))?",
              "(?:.* )?(?:" + NUMBERED + ") ?(?:" + NUMBER + "|id|code|ref)",
              "(?:id|code) \\w+|account|acct|a c|cost cent(?:re|er)|\\w{3,}nummer"));
  private static final Pattern MEASURE =
      Pattern.compile("\\b(?:per|by|total|count|amount|sum|pct)\\b|\\b(?:no|number|lines) of\\b");
  private static final Pattern POSITION =
      Pattern.compile(
          "(?:\\w+ )?(?:year|yr|fy|quarter|qtr|month|week|day|period|rank|level|grade|class|group|line|row"
              + "|seq|jahr|monat|annee|mois|ano|mes|anno|jaar)|(?:s |sl |sr )?(?:no|nr)|pos|index|");
  private static final Pattern RATE =
      Pattern.compile("\\b(?:rate|price|per|pct|percent|percentage|ratio|average|avg|factor)\\b");
  private static final Pattern DOTTED =
      Pattern.compile(
          "(?:.* )?(?:code|id|version|firmware|build|release|section|clause|paragraph|chapter|wbs|heading|nace|isic|icd ?\\d*|(?:item|ref|task|question) (?:"
              + NUMBER
              + "))|item|no|nr|pos|ref|reference|task|step|account|sku|diagnosis|konto|kapitel"
              + "|(?:codigo|codice|kod)(?: .*)?");
  private static final Pattern BIRTH =
      Pattern.compile(
          "\\b(?:dob|d o b|born|birth|geburt|geboorte|naissance|nacimiento|nascimento|nascita)");

  /** The words for an amount, a price or a count where the comma is the usual decimal mark. */
  private static final Pattern CONTINENTAL_MONEY =
      Pattern.compile(
          "\\b(?:\\w*(?:betrag|preis|bedrag|prijs)|umsatz|saldo|montant|prix|solde|monto|importe|precio|valor"
              + "|preco|importo|prezzo|belopp|belob|kwota|cena|tutar|fiyat|jumlah|harga"
              + "|ventas|ingresos|gastos|costo|sueldo|abono|kosten|anzahl|einwohner|abitanti|habitantes|poblacion)\\b");

  private static final Pattern CAMEL_HUMP = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");

  private Identifiers() {}

  /** Whether the header is like {@code Ref}, {@code Account No.} or {@code customerId}. */
  public static boolean isHeader(String header) {
    String words = Names.words(CAMEL_HUMP.matcher(header).replaceAll(" "));
    return HEADER.matcher(words).matches() && !MEASURE.matcher(words).find();
  }

  /** Whether a text such as {@code 1.10} is a code under the header, and no fraction. */
  public static boolean isDottedHeader(String header) {
    String words = Names.words(CAMEL_HUMP.matcher(header).replaceAll(" "));
    return DOTTED.matcher(words).matches() && !MEASURE.matcher(words).find();
  }

  /** Whether it is like {@code Date of birth}, so that its dates lie in the past. */
  public static boolean isBirth(String header) {
    return BIRTH.matcher(Names.words(CAMEL_HUMP.matcher(header).replaceAll(" "))).find();
  }

  /** Whether it names money in a language that seldom writes numbers as English does. */
  public static boolean isContinentalMoney(String header) {
    return CONTINENTAL_MONEY.matcher(Names.words(header)).find();
  }

  /** Whether a header's numbers place a record, as a year or a rank does, and measure nothing. */
  public static boolean isPosition(String header) {
    return POSITION.matcher(Names.words(header)).matches();
  }

  /** Whether a header's numbers hold for each record, as a price does, and are not added up. */
  public static boolean isRate(String header) {
    return header.contains("%") || RATE.matcher(Names.words(header)).find();
  }
}
