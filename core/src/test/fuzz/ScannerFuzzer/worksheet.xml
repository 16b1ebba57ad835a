<?xml version="1.0" encoding="ISO-8859-1"?>
<worksheet><si><r><t>a_x000D_</t></r><r><t>&amp;&#x1F600;</t></r><rPh><t>b</t></rPh></si>
<si><t>c</t></si><sheetData><row r="2"><c r="A2" t="s"><v>0</v></c><c><is><t>d</t></is></c><c s='1'><v>45000.5</v></c><!-- c -->
<x:c t="inlineStr"><is><t><![CDATA[<a>]]></t></is></x:c><c t="b"><v>1</v></c></row>
<row r="1"><c><f t="shared" si="0">ROUND(SUM($A2:A3),2)</f><v>-1.5E+3</v></c><c><f si="0"/></c>
<c t="e"><v>#N/A</v></c><c t="str"><f>SUBTOTAL(109,T[a])</f><v>x</v></c><?p ?></row>
<row><c r="F2" t="d" s="2"><v>2025-01-31T10:00:00.5Z</v></c><c t="d"><v>PT30H</v></c>
<c><v>9007199254740993</v></c></row></sheetData><mergeCell ref="A1:$B$2"/></worksheet>
