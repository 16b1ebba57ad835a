landing: [{location: in, name: a}, b]
locale: en-AU
tables:
  loans: &loans
    files: "loans/{a,b}/**"
    key: [id]
    max_invalid: 5%
    columns:
      id: {type: string, aliases: [A/C *], pattern: '\d{10}', cell: B2}
      due: {type: date, format: dd.MM.yy, minimum: 2020-01-01}
      sum: {type: "decimal(18,2)", enum: [1, 2], round: true}
    split: {Session: {separator: /, into: [a, b]}}
    unpivot: {keep: [id], names: [c], value: d}
    checks: {sane: "sum > 0 || due == null && size(id) in [1] || due < date('2025-01-01')"}
  other: {<<: *loans, files: other/*}
