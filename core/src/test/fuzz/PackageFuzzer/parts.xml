<?xml version="1.0" encoding="UTF-8"?>
<workbook xmlns:r="r"><workbookPr date1904="1"/><sheet name="a" state="hidden" r:id="id0"/>
<Relationship Id="id0" Type="a/worksheet" Target="./../xl/worksheets/sheet%31.xml"/>
<numFmts><numFmt numFmtId="164" formatCode="[h]:mm&quot;a&quot;\ ss.0;#,##0.0%"/></numFmts>
<fonts><font><b/></font></fonts><borders><border><top style="thin"/></border></borders>
<fills><fill><patternFill patternType="solid"><fgColor theme="0"/></patternFill></fill></fills>
<cellXfs><xf/><xf numFmtId="164"><alignment indent="1"/></xf></cellXfs>
<author>a</author><comment ref="A1" authorId="0"><t>b<![CDATA[c]]></t></comment>
<threadedComment ref="B2" personId="p"><text>d</text></threadedComment></workbook>
