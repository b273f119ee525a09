<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<language name="CUDA" section="Sources" version="1" kateversion="5.79" extensions="*.cu;*.cuh" priority="20">
  <highlighting>
    <list name="qualifiers">
      <item>__global__</item>
      <item>__device__</item>
      <item>__host__</item>
      <item>__shared__</item>
      <item>__constant__</item>
      <item>__managed__</item>
      <item>__restrict__</item>
      <item>__noinline__</item>
      <item>__forceinline__</item>
      <item>__launch_bounds__</item>
      <item>__grid_constant__</item>
    </list>
    <list name="builtins">
      <item>threadIdx</item>
      <item>blockIdx</item>
      <item>blockDim</item>
      <item>gridDim</item>
      <item>warpSize</item>
    </list>
    <contexts>
      <context name="Code" attribute="Normal" lineEndContext="#stay">
        <keyword attribute="Keyword" String="qualifiers"/>
        <keyword attribute="Constant" String="builtins"/>
        <RegExpr attribute="DataType" String="\b(dim3|(__)?half2?|__nv_bfloat162?|(u?(char|short|int|long|longlong)|float|double)[1-4]|cuda\w+_t)\b"/>
        <RegExpr attribute="Function" String="\b(__\w+|atomic[A-Z]\w+|cuda[A-Z]\w+)(?=\s*\()"/>
        <RegExpr attribute="Keyword" String="&lt;&lt;&lt;|&gt;&gt;&gt;"/>
        <IncludeRules context="##C++"/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal"/>
      <itemData name="Keyword" defStyleNum="dsKeyword"/>
      <itemData name="Constant" defStyleNum="dsConstant"/>
      <itemData name="DataType" defStyleNum="dsDataType"/>
      <itemData name="Function" defStyleNum="dsFunction"/>
    </itemDatas>
  </highlighting>
</language>
