#pragma once

#include "engine/gdb/connection.h"

namespace warplight {

// Has an idle debugger read the symbols of a program's large libraries, which for PyTorch takes seven seconds. gdb
// shares what it has read among all its uses of a file of one name, so an attach then finds that work done.
class SymbolPreloader {
public:
    explicit SymbolPreloader(Connection& gdb) : gdb_(gdb) {}

    // Takes the agent's list, as engine/protocol/late_debugger.h has it.
    void expect(const QByteArray& libraries);
    // Starts on the next library, unless the debugger is busy. It does not wait.
    void advance();
    // After the attach, which has given the debugger the same libraries as the program's own.
    void unload();

private:
    struct Library {
        QString path;
        quint64 bias = 0;
    };

    Connection& gdb_;
    QList<Library> waiting_;
    QStringList loaded_;
};

} // namespace warplight
