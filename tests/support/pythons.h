#pragma once

#include "tests/support/bystander.h"

namespace warplight::test {

// WARPLIGHT_PYTHONS may name more, with colons between them.
inline QStringList allPythons() {
    QStringList found{pythonWith("os"), testTool("mpi", "python3"), testTool("python", "python3"),
                      testTool("newest-python", "python3")};
    found << qEnvironmentVariable("WARPLIGHT_PYTHONS").split(':');
    found.removeAll("");
    return found;
}

// A row for each, in the column "python".
inline void addPythons() {
    QTest::addColumn<QString>("python");
    for (const QString& python : allPythons())
        QTest::newRow(qPrintable(runProgram(python, {"-V"}).out.trimmed() + " in " + python)) << python;
}

// The last of them that has the module. Skips the test if none has.
inline QString anyPythonWith(const QString& module) {
    const QStringList pythons = allPythons();
    for (auto python = pythons.crbegin(); python != pythons.crend(); ++python)
        if (runProgram(*python, {"-c", "import sys, importlib.util as u; assert u.find_spec(sys.argv[1])", module})
                .status == 0)
            return *python;
    return pythonWith(module);
}

} // namespace warplight::test
