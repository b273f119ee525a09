"""Lays out Warplight with the libraries that it needs, so that the tree runs wherever it is put."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
QT = ROOT / ".deps/package"
HIGHLIGHTING = ROOT / ".deps/kf6/usr"
GLIBC = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|resolv))\.so")
DEBIAN_LIBRARIES = {"libdw.so.1": "libdw1", "libelf.so.1": "libelf1"}
PLUGINS = [
    "platforms/libqxcb.so",
    "platforms/libqoffscreen.so",
    "platforms/libqwayland-generic.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforminputcontexts/libibusplatforminputcontextplugin.so",
    "platformthemes/libqxdgdesktopportal.so",
    "tls/libqopensslbackend.so",
    "wayland-decoration-client/libbradient.so",
    "wayland-shell-integration/libxdg-shell.so",
]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env={"PATH": "/usr/bin:/bin"}).stdout


def copy(source: Path, destination: Path) -> Path:
    destination.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(source, destination))


def copy_binary(source: Path, destination: Path, library_path: str) -> None:
    output_of("strip", "--strip-unneeded", copy(source, destination))
    # An RPATH, and no variable, so that nothing that Warplight starts can pick these libraries up.
    output_of("patchelf", "--force-rpath", "--set-rpath", library_path, destination)

    # conda writes its prefix into libraries as the place of fonts, keymaps and the like. They are to use the system's.
    def relocated(match: re.Match[bytes]) -> bytes:
        text = re.sub(re.escape(bytes(QT)) + rb"(?=/etc|/var)", b"", match[0]).replace(bytes(QT), b"/usr")
        return text.ljust(len(match[0]), b"\0")

    destination.write_bytes(re.sub(re.escape(bytes(QT)) + rb"[^\0]*", relocated, destination.read_bytes()))


def libraries_of(files: list[Path]) -> list[Path]:
    found: dict[str, Path] = {}
    for name, path in re.findall(r"(\S+) => (/.*) \(0x", output_of("ldd", *files)):
        if not GLIBC.match(name):
            found[name] = QT / "lib" / name if (QT / "lib" / name).exists() else Path(path)
    return list(found.values())


def copy_licences(libraries: list[Path], folder: Path) -> None:
    unlicensed = {library.name for library in libraries if "KF6SyntaxHighlighting" not in library.name}
    index = ["KSyntaxHighlighting, from Debian: see its copyright file"]
    copy(HIGHLIGHTING / "share/doc/libkf6syntaxhighlighting6/copyright", folder / "ksyntaxhighlighting/copyright")
    packages = {
        each["name"]: each for each in (json.loads(f.read_text()) for f in sorted(QT.glob("conda-meta/*.json")))
    }
    for name, package in packages.items():
        shipped = unlicensed & {Path(file).name for file in package["files"]}
        if not shipped:
            continue
        unlicensed -= shipped
        index.append(f"{name} {package['version']}, from conda-forge: {package['license']}")
        if name in ("libgcc", "libstdcxx"):
            copy(QT / "share/licenses/gcc-libs/RUNTIME.LIBRARY.EXCEPTION", folder / name / "EXCEPTION")
            copy(Path("/usr/share/common-licenses/GPL-3"), folder / name / "GPL-3")
        else:
            owner = packages["freetype"] if name == "libfreetype6" else package
            shutil.copytree(Path(owner["extracted_package_dir"], "info/licenses"), folder / name)
    for name, package in DEBIAN_LIBRARIES.items():
        if name in unlicensed:
            unlicensed.remove(name)
            index.append(f"{package}, from Debian: see its copyright file")
            copy(Path("/usr/share/doc", package, "copyright"), folder / package / "copyright")
    if unlicensed:
        sys.exit(f"stage: no licence is known for {', '.join(sorted(unlicensed))}")
    index.append("The programs contain the C++ demangler of libiberty, from Debian: see its copyright file")
    copy(Path("/usr/share/doc/libiberty-dev/copyright"), folder / "libiberty/copyright")
    index.append("The loader of saved launches contains Zstandard, from Debian: see its copyright file")
    copy(Path("/usr/share/doc/libzstd-dev/copyright"), folder / "libzstd/copyright")
    index.append("The demo programs contain NVIDIA's CUDA runtime, under the CUDA Toolkit's licence.")
    (folder / "README").write_text("\n".join(index) + "\n")


def stage_runtime(tree: Path, programs: list[Path]) -> None:
    plugins = [QT / "lib/qt6/plugins" / name for name in PLUGINS]
    libraries = libraries_of(programs + plugins)
    for library in libraries:
        copy_binary(library, tree / "lib" / library.name, "$ORIGIN")
    for name, plugin in zip(PLUGINS, plugins):
        copy_binary(plugin, tree / "plugins" / name, "$ORIGIN/../../lib")
    for language in ("de", "zh_CN"):
        copy(QT / f"share/qt6/translations/qtbase_{language}.qm", tree / f"translations/qtbase_{language}.qm")
    copy_licences(libraries, tree / "share/doc/warplight/third-party")


def options_of(program: Path) -> list[tuple[str, str]]:
    """Each option with its value's name, and what it does, from the program's own help."""
    text = output_of(program, "--help").split("Options:\n")[1].split("\n\n")[0]
    entries = re.findall(r"^  (-.*?)(?:  +|\n +)(.*(?:\n {8,}.*)*)", text, re.MULTILINE)
    return [(option, " ".join(meaning.split())) for option, meaning in entries]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def describe(program: Path, share: Path) -> None:
    """Writes its man page and its completion for bash and fish."""
    name = program.name
    usage, summary = output_of(program, "--help").splitlines()[:2]
    options = options_of(program)
    items = "".join(f".TP\n.B {option}\n\\&{meaning}\n" for option, meaning in options).replace("-", "\\-")
    write(
        share / f"man/man1/{name}.1",
        f".TH {name.upper()} 1\n.SH NAME\n{name} \\- {summary}\n.SH SYNOPSIS\n{usage[usage.rindex('/') + 1 :]}\n"
        f".SH OPTIONS\n{items}.SH SEE ALSO\nThe manual in share/doc/warplight.\n",
    )
    flags = [(re.findall(r"--([\w-]+)", option)[0], meaning.replace("'", "")) for option, meaning in options]
    words = " ".join(f"--{flag}" for flag, _ in flags)
    write(share / f"bash-completion/completions/{name}", f"complete -o default -W '{words}' {name}\n")
    lines = "".join(f"complete -c {name} -l {flag} -d '{meaning}'\n" for flag, meaning in flags)
    write(share / f"fish/vendor_completions.d/{name}.fish", lines)


def stage_programs(tree: Path, programs: list[Path]) -> None:
    for program in programs:
        copy_binary(program, tree / "bin" / program.name, "$ORIGIN/../lib")
    write(tree / "bin/qt.conf", "[Paths]\nPrefix = ..\nPlugins = plugins\nTranslations = translations\n")
    shutil.copytree(BUILD / "lib/warplight", tree / "lib/warplight", dirs_exist_ok=True)
    share = tree / "share"
    shutil.copytree(BUILD / "share/warplight/demos", share / "warplight/demos", ignore=shutil.ignore_patterns("*.d"))
    shutil.copytree(ROOT / "docs", share / "doc/warplight/docs")
    for page in ("README.md", "CHANGELOG.md"):
        copy(ROOT / page, share / "doc/warplight" / page)
    copy(ROOT / "LICENSE", share / "doc/warplight/copyright")
    copy(ROOT / "packaging/warplight.desktop", share / "applications/warplight.desktop")
    copy(ROOT / "packaging/warplight.metainfo.xml", share / "metainfo/warplight.metainfo.xml")
    copy(ROOT / "packaging/warplight-monitor.service", tree / "lib/systemd/user/warplight-monitor.service")
    copy(ROOT / "resources/icons/warplight.svg", share / "icons/hicolor/scalable/apps/warplight.svg")
    for program in programs:
        describe(program, share)


def stage_tests(tree: Path) -> None:
    """What the tests need besides, on a machine without Qt or fonts."""
    copy_binary(BUILD / "bin/warplight-tests", tree / "bin/warplight-tests", "$ORIGIN/../lib")
    copy_binary(QT / "lib/libQt6Test.so.6", tree / "lib/libQt6Test.so.6", "$ORIGIN")
    shutil.copytree(
        BUILD / "share/warplight/tests", tree / "share/warplight/tests", ignore=shutil.ignore_patterns("*.d")
    )
    for font in ("DejaVuSans.ttf", "SourceCodePro-Regular.ttf"):
        copy(QT / "fonts" / font, tree / "share/fonts" / font)
    write(
        tree / "share/fonts/fonts.conf",
        '<fontconfig><dir prefix="relative">.</dir><cachedir prefix="xdg">fontconfig</cachedir>\n'
        "<alias><family>sans-serif</family><prefer><family>DejaVu Sans</family></prefer></alias>\n"
        "<alias><family>monospace</family><prefer><family>Source Code Pro</family></prefer></alias></fontconfig>\n",
    )


def main(tree: Path, parts: list[str]) -> None:
    if not HIGHLIGHTING.exists():
        sys.exit("stage: packages are made from a build against the Qt in .deps; see docs/development.md")
    programs = [BUILD / "bin/warplight", BUILD / "bin/warplight-monitor"]
    if "runtime" in parts:
        stage_runtime(tree, programs)
    if "programs" in parts:
        stage_programs(tree, programs)
    if "tests" in parts:
        stage_tests(tree)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
