#pragma once

#include <QDir>

namespace warplight::test {

// The folder of a program that can only be built on the GPU's machine, since a test rebuilds it there or it needs that
// machine's PyTorch. One test uses each, and may change it. scripts/run-suites has them all built side by side, in
// WARPLIGHT_LOCAL_BUILDS, while other suites run. Without that, this builds it now.
QDir localBuild(const QString& name);

} // namespace warplight::test
