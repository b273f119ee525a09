"""Packs the VS Code extension. Usage: vsix.py VERSION FILE.vsix"""

from __future__ import annotations

import json
import sys
import zipfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parent / "vscode"
ROOT = SOURCE.parent.parent
CONTENT_TYPES = """<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension=".json" ContentType="application/json"/>
<Default Extension=".js" ContentType="application/javascript"/>
<Default Extension=".txt" ContentType="text/plain"/>
<Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
"""
MANIFEST = """<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
<Metadata>
<Identity Language="en-US" Id="{name}" Version="{version}" Publisher="{publisher}"/>
<DisplayName>{displayName}</DisplayName>
<Description>{description}</Description>
</Metadata>
<Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
<Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>
"""


def main(version: str, destination: Path) -> None:
    package = json.loads((SOURCE / "package.json").read_text()) | {"version": version}
    with zipfile.ZipFile(destination, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", CONTENT_TYPES)
        archive.writestr("extension.vsixmanifest", MANIFEST.format_map(package))
        archive.writestr("extension/package.json", json.dumps(package, indent=2))
        archive.write(SOURCE / "extension.js", "extension/extension.js")
        archive.write(ROOT / "LICENSE", "extension/LICENSE.txt")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
