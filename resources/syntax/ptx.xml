<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<language name="PTX" section="Sources" version="1" kateversion="5.79" extensions="*.ptx" priority="20">
  <highlighting>
    <contexts>
      <context name="Code" attribute="Normal" lineEndContext="#stay">
        <RegExpr attribute="Comment" String="//.*"/>
        <RegExpr attribute="Attribute" String="@!?%\w+"/>
        <RegExpr attribute="Variable" String="%[\w.]+"/>
        <RegExpr attribute="Function" String="\$\w+:?"/>
        <RegExpr attribute="DataType" String="\.\w+"/>
        <RegExpr attribute="Keyword" String="\b[a-z][a-z0-9]*(?=[.; ])"/>
        <RegExpr attribute="DecVal" String="\b(0[xfd][0-9a-fA-F]+|\d+(\.\d+)?)\b"/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal"/>
      <itemData name="Comment" defStyleNum="dsComment"/>
      <itemData name="Attribute" defStyleNum="dsAttribute"/>
      <itemData name="Variable" defStyleNum="dsVariable"/>
      <itemData name="Function" defStyleNum="dsFunction"/>
      <itemData name="DataType" defStyleNum="dsDataType"/>
      <itemData name="Keyword" defStyleNum="dsKeyword"/>
      <itemData name="DecVal" defStyleNum="dsDecVal"/>
    </itemDatas>
  </highlighting>
</language>
