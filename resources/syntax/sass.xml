<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<language name="CUDA SASS" section="Sources" version="1" kateversion="5.79" extensions="*.sass" priority="20">
  <highlighting>
    <contexts>
      <context name="Code" attribute="Normal" lineEndContext="#stay">
        <RegExpr attribute="Comment" String="/\*.*?\*/"/>
        <RegExpr attribute="Attribute" String="@!?U?P\w"/>
        <RegExpr attribute="Variable" String="\b(U?[RP](\d+|Z|T)|SR_[\w.]+|B\d+)\b"/>
        <RegExpr attribute="DataType" String="\.\w+"/>
        <RegExpr attribute="Keyword" String="\b[A-Z][A-Z0-9_]+\b"/>
        <RegExpr attribute="DecVal" String="\b(0[xfd][0-9a-fA-F]+|\d+(\.\d+)?)\b"/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal"/>
      <itemData name="Comment" defStyleNum="dsComment"/>
      <itemData name="Attribute" defStyleNum="dsAttribute"/>
      <itemData name="Variable" defStyleNum="dsVariable"/>
      <itemData name="DataType" defStyleNum="dsDataType"/>
      <itemData name="Keyword" defStyleNum="dsKeyword"/>
      <itemData name="DecVal" defStyleNum="dsDecVal"/>
    </itemDatas>
  </highlighting>
</language>
