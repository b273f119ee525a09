#pragma once

#include <QString>

// nvcc writes each byte of a path that is not ASCII as an octal escape, and ptxas keeps the escape as it is. So GPU
// code knows "Söurces" as "S\303\266urces", and so does the debugger. In a file's own name, ptxas takes the
// last backslash for the end of a folder, so "ö.cu" becomes "\303/266.cu".
namespace warplight {

QString escapedGpuPath(const QString& path);
QString unescapedGpuPath(const QString& path);

} // namespace warplight
