<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>warplight.desktop</id>
  <name>Warplight</name>
  <summary>Debug CUDA host and GPU code in one window</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Warplight launches a CUDA program, attaches to one or opens a GPU core dump, here or on another machine. It stops in
      any thread of a grid at once, goes back to blocks that have finished, and explains faults and hangs.
    </p>
  </description>
  <launchable type="desktop-id">warplight.desktop</launchable>
  <provides>
    <binary>warplight</binary>
    <binary>warplight-monitor</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
