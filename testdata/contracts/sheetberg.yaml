# Contracts for the sample files:
#   ./sheetberg ingest --config testdata/contracts/sheetberg.yaml
landing: ../landing
unmatched: ignore
tables:
  sales:
    files: "sales/**"
    partition_by: [source_period]
    key: [invoice_no]
    columns:
      invoice_no: {type: string, required: true, pattern: 'INV-\d{4}'}
      sold_on: {type: date, aliases: [Date], required: true}
      customer: string
      city: string
      product: string
      kilos: {type: long, minimum: 1}
      amount: {type: "decimal(12,2)", required: true, description: Pounds before tax}
      channel: {type: string, enum: [Phone, Web]}
    checks:
      plausible_price: amount / kilos < 50

  # One record for each figure, so that a new site or scenario needs no new column.
  costs:
    files: "Finance*"
    sheets: Costs
    unpivot: {keep: [section, cost_line], names: [site, scenario], value: amount}
    columns:
      section: string
      cost_line: string
      site: string
      scenario: {type: string, enum: [Budget, Actual]}
      amount: "decimal(12,2)"

  freight:
    files: "freight/*.csv"
    columns:
      shipment: string
      shipped_on: {type: date, format: dd.MM.yyyy}
      origin: {type: string, aliases: [From]}
      pallets: long
      charge: {type: "decimal(10,2)", description: Euros}
